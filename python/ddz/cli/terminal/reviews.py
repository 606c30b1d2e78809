"""A review on the screen: the person's summary first, then the whole game, and the other players' mistakes apart."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

import ddz
from ddz._i18n import N_, NC_
from ddz._i18n.language import Language
from ddz.analysis import Judgement, PlayerSummary, Review, ReviewedBid, ReviewedMove, Summary
from ddz.analysis._errors import Why
from ddz.cli.explanations import explanation_lines
from ddz.cli.terminal.layout import aligned, percent, sentence_lines
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen
from ddz_core.base.errors import Message, printable

_SEATS = range(3)
_SIDES = {"landlord": N_("landlord"), "peasants": N_("peasants"), "unknown": N_("unknown")}
_JUDGEMENTS = {
    Judgement.INACCURACY: ("?!", NC_("judgement", "inaccuracy"), DOUBTFUL),
    Judgement.ERROR: ("?", NC_("judgement", "error"), BAD),
    Judgement.BLUNDER: ("??", NC_("judgement", "blunder"), BAD),
}
_COULD_WIN = {
    True: N_("With all cards open and perfect play, your side wins this deal."),
    False: N_(
        "With all cards open and perfect play, your side loses this deal: you needed a slip from the other side."
    ),
    None: N_("The search reached its limit before it saw whether this deal could be won."),
}


def show_review(screen: Screen, review: Review, you: int | None = None, names: Sequence[str] | None = None) -> None:
    """`you` is the person's seat, and `names` are the players', by seat."""
    _ReviewShown(screen, review, you, names).show()


def show_players(screen: Screen, players: Iterable[PlayerSummary]) -> None:
    say = screen.language.say
    rows = [[say("player"), say("games"), say("won"), say("score"), *_accuracy_headings(screen.language)]]
    rows += [
        [printable(each.name), str(each.games), str(each.wins), f"{each.score:+}", *_accuracy_cells(each)]
        for each in players
    ]
    screen.write("\n".join(aligned(rows)))


def _accuracy_headings(language: Language) -> list[str]:
    return [language.say(text) for text in (N_("accuracy"), N_("inaccuracies"), N_("errors"), N_("blunders"))]


def _accuracy_cells(summary: Summary | PlayerSummary) -> list[str]:
    accuracy = "-" if summary.accuracy is None else f"{summary.accuracy:.0f}"
    return [accuracy, str(summary.inaccuracies), str(summary.errors), str(summary.blunders)]


class _ReviewShown:
    def __init__(self, screen: Screen, review: Review, you: int | None, names: Sequence[str] | None) -> None:
        self._screen, self._language, self._review, self._you = screen, screen.language, review, you
        self._own_names = [printable(name) for name in names] if names else [""] * len(_SEATS)
        if you is not None and not self._own_names[you]:
            self._own_names[you] = self._language.say("you")

    def show(self) -> None:
        screen, review, you = self._screen, self._review, self._you
        if review.hands is None or review.landlord is None:
            screen.say("Nobody is the landlord, so no card was played.")
            for bid in review.bids:
                self._show_bid(bid)
            return
        shown: tuple[int, ...] = ()
        if you is not None:
            shown = self._show_summary(review.summary(you))
            screen.write()
        seats = [(review.landlord + offset) % len(_SEATS) for offset in _SEATS]
        self._show_seats(seats)
        screen.write()
        for seat in seats:
            screen.cards(review.hands[seat], self._language.role(seat, review.landlord), self._own_names[seat])
        screen.write()
        self._show_moves()
        self._show_other_faults(shown)
        self._show_limits()

    def _name(self, seat: int) -> str:
        language, landlord, own = self._language, self._review.landlord, self._own_names[seat]
        if landlord is None:
            return own or language.say("seat {seat}", seat=seat)
        role = language.role(seat, landlord)
        return language.say("{who} ({role})", who=own, role=role) if own else role

    def _show_summary(self, summary: Summary) -> tuple[int, ...]:
        """Returns the indexes of the moves that it has shown."""
        screen, review = self._screen, self._review
        if summary.score is None:
            screen.say("The game is unfinished.", style="bold")
        elif summary.has_won:
            screen.say("You won. Your score: {score}.", score=f"{summary.score:+}", style=GOOD)
        else:
            screen.say("You lost. Your score: {score}.", score=f"{summary.score:+}", style=BAD)
        screen.say(_COULD_WIN[summary.could_win])
        for at in summary.marked_bids:
            self._show_bid(review.bids[at])
        screen.write()
        if summary.costliest:
            screen.say("Your costliest moves, judged by what you could see:", style="bold")
        elif summary.choices:
            screen.say("Judged by what you could see, none of your moves was clearly worse than the best.", style=GOOD)
        for at in summary.costliest:
            self._show_fault(at)
        return summary.costliest

    def _show_seats(self, seats: list[int]) -> None:
        language = self._language
        rows = [[language.say("player"), language.say("score"), *_accuracy_headings(language)]]
        for summary in map(self._review.summary, seats):
            score = "-" if summary.score is None else f"{summary.score:+}"
            rows.append([self._name(summary.seat), score, *_accuracy_cells(summary)])
        self._screen.write("\n".join(aligned(rows)))

    def _show_moves(self) -> None:
        language, review = self._language, self._review
        rows = [["", language.say("player"), language.say("move"), "", language.say("who wins then"), ""]]
        rows.append(["", "", language.say("(the start)"), "", self._who_wins(review), ""])
        styles = ["", ""]
        for number, each in enumerate(review.moves, start=1):
            if not (each.is_forced and each.move == ddz.PASS):
                mark, _, style = _JUDGEMENTS[each.judgement] if each.judgement else ("", "", "")
                made = [f"{number:3}", self._name(each.seat), language.cards(each.move), mark]
                rows.append([*made, self._who_wins(each), self._note(each)])
                styles.append(style)
        for line, style in zip(aligned(rows), styles, strict=True):
            self._screen.write(line, style)
        if len(rows) - 2 < len(review.moves):
            self._screen.say("(Forced passes are left out. Who wins is with all cards open.)")

    def _who_wins(self, then: Review | ReviewedMove) -> str:
        side = self._language.say(_SIDES[then.favoured or "unknown"])
        if then.favoured != "unknown" or then.landlord_chance is None:
            return side
        return self._language.say("{unknown} (landlord ~{chance}%)", unknown=side, chance=percent(then.landlord_chance))

    def _note(self, move: ReviewedMove) -> str:
        language = self._language
        if move.judgement:
            return self._judgement(move.judgement)
        if move.is_close:
            return language.say("a close call")
        if move.mistake and move.foreseeable is False:
            return language.say("bad luck")
        return language.say("gave up points") if move.doublings_lost else ""

    def _judgement(self, judgement: Judgement) -> str:
        return self._language.term("judgement", _JUDGEMENTS[judgement][1])

    def _show_other_faults(self, shown: tuple[int, ...]) -> None:
        """The person's in full. So are everyone's if there is no person, and otherwise each gets a line."""
        screen, review, you = self._screen, self._review, self._you
        faults = [
            at
            for at, each in enumerate(review.moves)
            if at not in shown and (each.judgement or each.mistake or each.doublings_lost)
        ]
        own = [at for at in faults if you in (None, review.moves[at].seat)]
        bids = [bid for bid in review.bids if bid.judgement and bid.seat != you]
        if own and you is not None:
            screen.write()
            screen.say("More of your moves:", style="bold")
        for bid in bids if you is None else ():
            self._show_bid(bid)
        for at in own:
            self._show_fault(at)
        others = [at for at in faults if at not in own and (review.moves[at].judgement or review.moves[at].mistake)]
        if you is not None and (others or bids):
            screen.write()
            screen.say("The other players' mistakes:", style="bold")
            for bid in bids:
                screen.write(self._bid_line(bid))
            for at in others:
                screen.write(self._by_chances(at) or self._by_open_cards(at))

    def _show_bid(self, bid: ReviewedBid) -> None:
        if bid.judgement:
            self._screen.write()
            self._screen.write(self._bid_line(bid), _JUDGEMENTS[bid.judgement][2])

    def _bid_line(self, bid: ReviewedBid) -> str:
        assert bid.judgement is not None
        assert bid.preferred is not None
        return self._language.say(
            "Before the play, {who}: {move} ({judgement}) is worth {points} points on average; "
            "{preferred} is worth {preferred_points}.",
            who=self._name(bid.seat),
            move=self._language.move(bid.move, bid.declines),
            judgement=self._judgement(bid.judgement),
            points=f"{bid.played_points:+.1f}",
            preferred=self._language.move(bid.preferred, bid.declines),
            preferred_points=f"{bid.preferred_points:+.1f}",
        )

    def _show_fault(self, at: int) -> None:
        screen, language, fault = self._screen, self._language, self._review.moves[at]
        position, by_chances, by_open_cards = fault.position, self._by_chances(at), self._by_open_cards(at)
        screen.write()
        style = _JUDGEMENTS[fault.judgement][2] if fault.judgement else DOUBTFUL
        screen.write(by_chances or by_open_cards, style)
        for seat in [(position.turn + offset) % len(_SEATS) for offset in _SEATS]:
            screen.entry(f"  {language.role(seat, position.landlord)}", language.cards(position.hands[seat]))
        if position.last is not None:
            screen.entry("  " + language.say("to beat"), language.cards(position.last))
        for idea in fault.ideas[:2] if fault.judgement else ():
            self._indented(idea)
        if by_chances and fault.mistake and fault.better is not None:
            text = N_("With all cards open, it turned a win into a loss; {better} kept it.")
            self._indented(language.say(text, better=language.cards(fault.better)))
        if (explanation := fault.explanation) is not None and not (by_chances and fault.ideas):
            remarks = tuple(each for each in explanation.remarks if each.reason != Why.BETTER)  # which is said above
            screen.write("\n".join(explanation_lines(replace(explanation, remarks=remarks), language, screen.columns)))
        if fault.mistake and not by_chances and (luck := self._luck(fault)):
            self._indented(luck)

    def _indented(self, said: Message | str) -> None:
        self._screen.write("\n".join(sentence_lines(said, self._language, self._screen.columns)))

    def _heading(self, at: int) -> dict[str, object]:
        made = self._review.moves[at]
        return {"number": at + 1, "who": self._name(made.seat), "move": self._language.cards(made.move)}

    def _by_chances(self, at: int) -> str:
        made = self._review.moves[at]
        if not made.judgement or made.preferred is None:
            return ""
        return self._language.say(
            "Move {number}, {who}: {move} ({judgement}). The chance to win is {chance}%, against "
            "{preferred_chance}% with {preferred}.",
            judgement=self._judgement(made.judgement),
            chance=percent(made.played_chance or 0),
            preferred=self._language.cards(made.preferred),
            preferred_chance=percent(made.preferred_chance or 0),
            **self._heading(at),
        )

    def _by_open_cards(self, at: int) -> str:
        language, made, fields = self._language, self._review.moves[at], self._heading(at)
        if made.doublings_lost and made.best is not None:
            return language.say_count(
                "Move {number}, {who}: {move} kept the win but gave up {count} doubling; {best} kept the best score.",
                "Move {number}, {who}: {move} kept the win but gave up {count} doublings; {best} kept the best score.",
                made.doublings_lost,
                best=language.cards(made.best),
                **fields,
            )
        if made.better is None:
            return language.say(
                "Move {number}, {who}: {move} turned a win into a loss; the search reached its limit before it found "
                "the move that kept it.",
                **fields,
            )
        return language.say(
            "Move {number}, {who}: {move} turned a win into a loss; {better} kept it.",
            better=language.cards(made.better),
            **fields,
        )

    def _luck(self, mistake: ReviewedMove) -> str | None:
        """Of a mistake with open cards that has no mark."""
        language = self._language
        if mistake.foreseeable is None or mistake.chance is None:
            return None
        fields = {"move": language.cards(mistake.move), "chance": percent(mistake.chance)}
        if mistake.advised is None:
            return language.say(
                "Bad luck: from that seat the bot gives {move} {chance}%, and no winning move looks clearly better.",
                **fields,
            )
        if mistake.advised_chance == 1:
            return language.say(
                "It could be seen: from that seat {advised} was a sure win.", advised=language.cards(mistake.advised)
            )
        return language.say("From that seat it was a close call, too close for the bot to tell.")

    def _show_limits(self) -> None:
        screen, review = self._screen, self._review
        if review.unscored:
            screen.write()
            screen.say(
                "The search reached its limit before it saw whether these moves gave up points: {numbers}.",
                numbers=_runs(review.unscored, self._language),
                style=DOUBTFUL,
            )
        if review.unjudged:
            screen.write()
            return screen.say(
                "The search reached its limit, so with open cards these moves are not judged: {numbers}. "
                "--time-limit gives it longer.",
                numbers=_runs(review.unjudged, self._language),
                style=DOUBTFUL,
            )
        if not any(each.mistake for each in review.moves):
            screen.write()
            screen.say("With open cards, no move turned a win into a loss.")
        if "unknown" in (review.favoured, *(each.favoured for each in review.moves)):
            screen.say("The search reached its limit, so the outcome is unknown.", style=DOUBTFUL)


def _runs(indexes: tuple[int, ...], language: Language) -> str:
    """The numbers of those moves, as in "1-4, 7"."""
    numbers = [index + 1 for index in indexes]
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return language.items(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
