"""A game as one seat sees it, and the advice for that seat. Until the game is over, only its view is given here."""

from collections import Counter

import ddz
from ddz._i18n.language import Language
from ddz.analysis import AdvisedMove, GameAdvice
from ddz.cli.terminal.layout import aligned, padded, percent, sentence_lines, width
from ddz.cli.terminal.screen import BAD, DOUBTFUL, GOOD, Screen


def who(language: Language, view: ddz.View, seat: int) -> str:
    """By role, once there are roles."""
    if view.landlord is None:
        return (language.say("you"), language.say("the player after you"), language.say("the player before you"))[
            (seat - view.seat) % 3
        ]
    role, whose = language.role(seat, view.landlord), _whose(language, view, seat)
    return language.say("{who} ({role})", who=whose, role=role) if whose else role


def _whose(language: Language, view: ddz.View, seat: int) -> str:
    if seat == view.seat:
        return language.say("you")
    return "" if view.landlord in (None, seat, view.seat) else language.say("your partner")


def offered(view: ddz.View) -> ddz.Bid | None:
    """What a pass would now decline; None once cards are played."""
    if view.phase == ddz.Phase.DOUBLING:
        return ddz.DOUBLE
    return _offered_after(view, len(view.bids)) if view.phase == ddz.Phase.BIDDING else None


def _offered_after(view: ddz.View, bids: int) -> ddz.Bid:
    if view.rules.bidding != "rob":
        return ddz.Bid(3)
    return ddz.ROB if ddz.CALL in view.bids[:bids] else ddz.CALL


def show_move(screen: Screen, before: ddz.View, move: ddz.Play | ddz.Bid, after: ddz.View) -> None:
    """The move between two views, and what it settled."""
    language = screen.language
    screen.say("{who}: {move}", who=who(language, before, before.turn), move=language.move(move, offered(before)))
    if before.landlord is None and after.landlord is not None and after.kitty:
        kitty, landlord = language.cards(after.kitty), who(language, before, after.landlord)
        if after.landlord == after.seat:
            screen.say("You are the landlord. The kitty: {kitty}", kitty=kitty)
        else:
            screen.say("The landlord is {who}. The kitty: {kitty}", who=landlord, kitty=kitty)
    elif after.landlord is None and not after.bids:
        screen.say("All pass, so the cards are dealt again.")


def show_recent(screen: Screen, view: ddz.View) -> None:
    """The last round of bids, doubles or moves, for a game that is taken up again."""
    language = screen.language
    if view.landlord is None:
        said = [(view.bidders[at], language.move(bid, _offered_after(view, at))) for at, bid in enumerate(view.bids)]
    else:
        said = [(view.landlord + 1 + at, language.move(bid, ddz.DOUBLE)) for at, bid in enumerate(view.doubles)]
        said += [(view.turn - len(view.moves) + at, language.cards(move)) for at, move in enumerate(view.moves)]
    for seat, move in said[-3:]:
        screen.say("{who}: {move}", who=who(language, view, seat % 3), move=move)


def _doublers(language: Language, view: ddz.View) -> str:
    """In the order of their doubles, which starts after the landlord."""
    said = [(who(language, view, ((view.landlord or 0) + 1 + at) % 3), bid) for at, bid in enumerate(view.doubles)]
    return language.items(
        name if bid == ddz.DOUBLE else language.labelled(name, language.move(bid))
        for name, bid in said
        if bid != ddz.PASS
    )


def _show_open_hands(screen: Screen, view: ddz.View) -> None:
    language = screen.language
    for seat in (view.seat + 1) % 3, (view.seat + 2) % 3:
        if seat in view.shown and (hand := view.known.get(seat)):
            role = (
                language.say("seat {seat}", seat=seat) if view.landlord is None else language.role(seat, view.landlord)
            )
            screen.cards(hand, role, language.say("shown"))


def show_table(screen: Screen, view: ddz.View) -> None:
    language = screen.language
    screen.write()
    _show_open_hands(screen, view)
    if view.landlord is None:
        return screen.cards(view.hand, "", language.say("you"), stress=True)
    kitty = view.kitty and language.say(
        "{stake}; the kitty was {kitty}", stake=view.stake, kitty=language.cards(view.kitty)
    )
    screen.entry(language.say("stake"), kitty or str(view.stake))
    if any(view.doubled):
        screen.entry(language.say("doubled"), _doublers(language, view))
    for seat in ((view.seat + 1) % 3, (view.seat + 2) % 3):
        facts = [language.say("cards left: {count}", count=view.hand_sizes[seat]), _whose(language, view, seat)]
        screen.entry(language.role(seat, view.landlord), language.items(filter(None, facts)))
    screen.tally(view.unseen, language.say("still out"), language.say("how many"))
    if view.last is not None and view.last_by is not None:
        screen.cards(view.last, language.say("to beat"), f"({language.role(view.last_by, view.landlord)})")
    screen.cards(view.hand, language.role(view.seat, view.landlord), language.say("you"), stress=True)


def show_result(screen: Screen, has_won: bool) -> None:
    if has_won:
        screen.say("You have won.", style=GOOD)
    else:
        screen.say("You have lost.", style=BAD)


def show_end(screen: Screen, game: ddz.Game, you: int) -> None:
    language, view = screen.language, game.view(you)
    screen.write()
    if game.landlord is None:
        return screen.say("All pass, so nobody scores.")
    seats = [(you + offset) % 3 for offset in range(3)]
    for seat in seats:
        if game.hands[seat]:
            screen.cards(game.hands[seat], language.role(seat, game.landlord), _whose(language, view, seat))
    show_result(screen, game.scores[you] > 0)
    spring = language.say(", and a spring") if game.spring else ""
    if game.shown:
        spring += language.say(", and times {times} for a shown hand", times=max(game.shown.values()))
    screen.say(
        "The stake is {stake}: bid {bid}, bombs {bombs}{spring}.",
        stake=game.stake,
        bid=game.bid,
        bombs=game.bombs,
        spring=spring,
    )
    if any(game.doubled):
        screen.say(
            "Doubled: {who}. A peasant's stake is doubled for their own double, and again for the landlord's.",
            who=_doublers(language, view),
        )
    if ddz.SUPER_DOUBLE in game.doubles:
        screen.say("A super double counts as two doubles.")
    screen.say(
        "Scores: {scores}",
        scores=language.items(f"{who(language, view, seat)} {game.scores[seat]:+}" for seat in seats),
    )


def show_view(screen: Screen, advice: GameAdvice) -> None:
    language, view = screen.language, advice.view
    if view.landlord is not None:
        _show_hidden_hands(screen, advice)
    else:
        screen.tally(view.unseen, language.say("still out"), language.say("how many"))
    if view.last is not None and view.last_by is not None:
        screen.cards(view.last, language.say("to beat"), f"({language.role(view.last_by, view.landlord or 0)})")
    role = "" if view.landlord is None else language.role(view.seat, view.landlord)
    screen.cards(view.hand, role, language.say("you"), stress=True)


def _show_hidden_hands(screen: Screen, advice: GameAdvice) -> None:
    """A column for each rank that is still out. It folds where the terminal is too narrow."""
    language, view, counts = screen.language, advice.view, Counter(advice.unseen)
    labels = [language.say("still out"), language.say("how many")]
    labels += [f"{language.role(other.seat, view.landlord or 0)}, %" for other in advice.others]
    columns = [
        [language.face(rank), str(count), *(_share(other.chances[rank]) for other in advice.others)]
        for rank, count in counts.items()
    ]
    margin = max(map(width, labels)) + 1
    rows = start = [padded(label, margin) for label in labels]
    for column in columns:
        wide = max(3, *map(width, column)) + 1
        if rows != start and width(rows[0]) + wide > screen.columns:
            screen.write("\n".join(rows))
            rows = start
        rows = [row + " " * (wide - width(cell)) + cell for row, cell in zip(rows, column, strict=True)]
    screen.write("\n".join(rows))
    screen.say("(% is the chance that they hold at least one)")
    for other in advice.others:
        screen.write(
            language.say_count(
                "{who}: {count} card; a bomb or the rocket {chance}%",
                "{who}: {count} cards; a bomb or the rocket {chance}%",
                other.size,
                who=who(language, view, other.seat),
                chance=_share(other.bomb),
            )
        )


def _share(chance: float) -> str:
    """Of the sampled deals."""
    return percent(chance, chance in (0, 1))


def show_chances(screen: Screen, advice: GameAdvice, top: int) -> None:
    language = screen.language
    rows = [[language.say("move"), language.say("chance to win"), language.say("points"), ""]]
    for each in dict.fromkeys([*advice.moves[:top], _best_sure_win(advice) or advice.moves[0]]):
        chance = f"{percent(each.chance, bool(each.is_sure))}%"
        rows.append([named(language, advice.view, each.move), chance, f"{each.points:+.1f}", _proof(language, each)])
    screen.write("\n".join(aligned(rows)))


def _best_sure_win(advice: GameAdvice) -> AdvisedMove | None:
    """For points, it may be far down."""
    return next((each for each in advice.moves if each.is_sure), None)


def show_advice(screen: Screen, advice: GameAdvice, top: int) -> None:
    language, best, sure = screen.language, advice.moves[0], _best_sure_win(advice)
    show_chances(screen, advice, top)
    screen.write()
    move = named(language, advice.view, best.move)
    if best.is_sure:
        screen.say(
            "Best: {move}. It wins against every possible deal of the unseen cards, if you keep to sure wins.",
            move=move,
            style=GOOD,
        )
    elif sure is not None:
        screen.say(
            "Best for points: {move}. But {sure} wins against every possible deal of the unseen cards.",
            move=move,
            sure=named(language, advice.view, sure.move),
            style=GOOD,
        )
    elif best.is_sure_if_partner_passes:
        screen.say(
            "Best: {move}. However the unseen cards lie, it wins if your partner passes whenever they may.",
            move=move,
            style=GOOD,
        )
    else:
        screen.say("Best: {move}.", move=move, style=GOOD)
    for idea in best.ideas[:1]:
        screen.write("\n".join(sentence_lines(idea, language, screen.columns)))
    if advice.is_cut_short and sure is None:
        screen.say("The search for a sure win reached its limit, so there may be one.", style=DOUBTFUL)


def named(language: Language, view: ddz.View, move: ddz.Play | ddz.Bid) -> str:
    return language.move(move, offered(view))


def _proof(language: Language, move: AdvisedMove) -> str:
    if move.is_sure:
        return language.say("sure win")
    return language.say("sure if your partner passes") if move.is_sure_if_partner_passes else ""
