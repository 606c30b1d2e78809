"""Sessions of a person who hasn't named the rules. A move may settle them, and the game goes on under those.

A question is answered by a dict of rules and answers. It has one item if the open rule sets agree. If it has more, a
dialogue asks which the person plays by, and anything else shows them all.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, TypeVar

from ddz._notation.moves import split_moves
from ddz._policy.rule_choice import Result, RuleChoice, as_preset, dealt_under, one_if_alike, other_rules, under
from ddz._solver.solutions import Outcome, Solution
from ddz.analysis._advise import AdvisedMove, GameAdvice
from ddz.analysis._explain import Explanation
from ddz.analysis._reviewed import Review
from ddz.analysis._seat_view import Cards, History, labelled_moves, read_view
from ddz.sessions._advisor import Advisor
from ddz.sessions._game import GameSession
from ddz.sessions._play_along import PlayAlong
from ddz.sessions._saves import Save
from ddz_core.base.enums import Phase
from ddz_core.base.errors import DdzError
from ddz_core.game.bid import DOUBLE, Bid
from ddz_core.game.game import Game, View
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

# The bot's chances come from sampled deals. Two that are this close don't tell which move is the better.
NOISE = 0.05

Session = TypeVar("Session", PlayAlong, Advisor, GameSession)


class OpenRules(Generic[Session]):
    """A `session`, and the rule sets that fit its moves. If the move that settled them is undone, they are open again.

    The session is replaced whenever its rules change, so a caller keeps only this.
    """

    def __init__(self, session: Session, choice: RuleChoice) -> None:
        self.session: Session = session
        self._named = choice
        self.session = next(iter(self._sessions(choice).values()))

    @property
    def choice(self) -> RuleChoice:
        return self._named.among(self._sessions(self._named))

    def settle(self, rules: Rules) -> None:
        """Raises, and changes nothing, if they refuse a move that has been made."""
        self.session = self.session.with_rules(rules)
        self._named = self._named.among([rules])

    def name(self, preset: str) -> None:
        """Settles on a preset's kickers, also in place of rules that were settled."""
        self.settle(as_preset(self.choice.rules, preset))

    def parse_move(self, text: str) -> Play | Bid:
        """The move that was typed. The session is then under rules that allow it, and the caller makes it there."""
        is_before_play = isinstance(state := _state(self.session), View) and state.has_history and not state.moves
        if is_before_play and (shown := self._named.after_bids([text])) != self._named:
            with suppress(DdzError):
                return self._parse_under(shown, text)
        return self._parse_under(self._named, text)

    def rules_shown_by(self, text: str) -> Rules | None:
        """If this is a move that just one of the open rule sets allows, that set."""
        with suppress(DdzError):
            if len(readings := self._readings(self._named, text)) == 1:
                return next(iter(readings))
        return None

    def switch_for(self, text: str) -> Rules | None:
        """For a play that was refused: the other of `house` and `standard`, if that allows it and the game so far."""
        if (rules := other_rules(self.choice.rules)) is not None:
            with suppress(DdzError):
                _state(self._under(rules)).parse_move(text)
                return rules
        return None

    def legal_moves(self) -> dict[Rules, list[Play] | list[Play | Bid]]:
        return one_if_alike({rules: _state(each).legal_moves() for rules, each in self._sessions(self._named).items()})

    def forced_move(self) -> Play | None:
        """The play, if it is the only move under every open rule set."""
        match list(self.legal_moves().values()):
            case [[Play() as only]]:
                return only
        return None

    def answers(
        self, ask: Callable[[Session], Result], key: Callable[[Result], object] = lambda answer: answer
    ) -> dict[Rules, Result]:
        """What `ask` gives under the open rule sets, which agree if `key` makes the same of their answers."""
        sessions = self._sessions(self._named)
        if not self._named.among(sessions).differ_on(_hands_in_question(self.session)):
            return {rules: ask(sessions[rules]) for rules in list(sessions)[:1]}
        return one_if_alike({rules: ask(session) for rules, session in sessions.items()}, key)

    def _parse_under(self, choice: RuleChoice, text: str) -> Play | Bid:
        rules, move = next(iter(self._readings(choice, text).items()))
        self.session, self._named = self._under(rules), choice
        return move

    def _readings(self, choice: RuleChoice, text: str) -> dict[Rules, Play | Bid]:
        sessions = self._sessions(choice)
        return choice.among(sessions).attempt(lambda rules: _state(sessions[rules]).parse_move(text))

    def _sessions(self, choice: RuleChoice) -> dict[Rules, Session]:
        return choice.attempt(self._under)

    def _under(self, rules: Rules) -> Session:
        return self.session if rules == _state(self.session).rules else self.session.with_rules(rules)


class OpenGame(OpenRules[GameSession]):
    """A game against bots. Only the person settles its rules: no bot's move does."""

    def step_bot(self) -> Play | Bid | None:
        """None, with no move made, if the bot has chosen a play that not all the open rule sets allow."""
        before, choice = self.session.game, self.choice
        move = self.session.step_bot()
        if self.choice == choice:
            return move
        self.session = self.session._with_game(before)
        return None

    def hints(self) -> dict[Rules, Play | Bid]:
        """A hint is a guess either way, so a second is sought only if the person's own plays depend on the rules."""
        if self.choice.differ_on([self.session.view.hand]):
            return self.answers(GameSession.hint)
        return {self.session.view.rules: self.session.hint()}

    def start_round_for(self, text: str) -> bool:
        """Whether the text is a call, a rob or a double that changes the rules, and it isn't too late for that.

        If so, the game goes back to the start of that round, unless all that was said in it still fits.
        """
        shown, view = self._named.after_bids([text]), self.session.view
        rules = view.rules.replace(
            bidding=shown.rules.bidding, doubling=shown.rules.doubling, super_double=shown.rules.super_double
        )
        has_played = view.landlord is not None and len(view.moves) > (view.seat - view.landlord) % 3
        is_late = has_played or (rules.bidding != view.rules.bidding and view.phase != Phase.BIDDING)
        if shown == self._named or is_late:
            return False
        game = dealt_under(self.session.game, rules)
        if rules.bidding == view.rules.bidding or not any(isinstance(bid, Bid) for bid in view.bids):
            for move in (*view.bids, *view.doubles):
                game.step(move)
        self.session, self._named = self.session._with_game(game), shown
        return True

    def to_json(self) -> str:
        """The session's record, which also says if the rules are still open."""
        return Save.from_json(self.session.to_json()).with_open_rules(not self.choice.is_settled).record


def game_elsewhere(choice: RuleChoice, hand: Cards, seat: int, history: History) -> OpenRules[Advisor]:
    """One seat's game so far. Its bids and plays settle what they can of the rules, which `history` doesn't give."""
    for moves in history.bids, history.doubles, labelled_moves(history.moves)[0]:
        choice = choice.after_bids(split_moves(moves) if isinstance(moves, str) else moves)
    if history.doubles:
        choice = choice.after_bids([DOUBLE])
    return OpenRules(Advisor(choice.first(lambda rules: read_view(hand, seat, replace(history, rules=rules)))), choice)


def table_elsewhere(choice: RuleChoice, **table: Any) -> OpenRules[Advisor]:
    """The same from the arguments of `View.from_table`, of which the play to beat may settle the rules."""
    return OpenRules(Advisor(choice.first(lambda rules: View.from_table(**table, rules=rules))), choice)


def advice_under(
    game: OpenRules[Advisor], ask: Callable[[Advisor], GameAdvice], shown: int, *, for_points: bool
) -> dict[Rules, GameAdvice]:
    """The rule sets agree if the first one's advice holds under the other. `shown` is how many moves are shown."""
    answers = game.answers(ask, key=id)
    (rules, first), *others = answers.items()
    return {rules: first} if all(_holds(first, other, shown, for_points) for _, other in others) else answers


def _holds(advice: GameAdvice, other: GameAdvice, shown: int, for_points: bool) -> bool:
    """Whether both allow and prove the same of the moves that are shown, and the best is as good under the other."""
    ours, theirs = ({each.move: _proofs(each) for each in which.moves} for which in (advice, other))
    sure = [each for each in (*advice.moves, *other.moves) if each.is_sure]
    listed = [each.move for each in (*advice.moves[:shown], *other.moves[:shown], *sure[:1])]
    if any(ours.get(move) != theirs.get(move) for move in listed):
        return False
    if not listed:
        return True
    best, same = other.moves[0], next(each for each in other.moves if each.move == advice.move)
    if for_points or advice.view.phase != Phase.PLAYING:
        swing = 4 * max(advice.view.stake, 1)  # from a landlord's loss to a landlord's win
        return best.points - same.points <= NOISE * swing
    return best.chance - same.chance <= NOISE


def _proofs(move: AdvisedMove) -> tuple[bool, bool]:
    return bool(move.is_sure), bool(move.is_sure_if_partner_passes)


def reviews_under(game: Game, choice: RuleChoice, review: Callable[[Game], Review]) -> dict[Rules, Review]:
    """The reviews under the candidates that allow the game. A second is made only if it could differ."""
    games = choice.attempt(lambda rules: under(game, rules))
    first_hands = [hand + played for hand, played in zip(game.hands, game.played, strict=True)]
    needed = list(games) if choice.among(games).differ_on(first_hands) else list(games)[:1]
    return one_if_alike({rules: review(games[rules]) for rules in needed}, _verdicts)


def _verdicts(review: Review) -> object:
    """All that a review says, but for its estimates."""
    return review.favoured, tuple(
        (each.after, each.mistake, each.better, each.doublings_lost, each.best, each.advised, gist(each.explanation))
        for each in review.moves
    )


def winning_moves(solutions: dict[Play, Solution]) -> object:
    """What a list of the moves that win, or may win, says of them."""
    return {move: (each.outcome, each.doublings) for move, each in solutions.items() if each.outcome != Outcome.LOSS}


def gist(explanation: Explanation | None) -> object:
    """All of an explanation but its position, which has the rules in it."""
    return explanation and [value for name, value in vars(explanation).items() if name != "position"]


def _state(session: PlayAlong | Advisor | GameSession) -> Position | View:
    return session.position if isinstance(session, PlayAlong) else session.view


def _hands_in_question(session: PlayAlong | Advisor | GameSession) -> tuple[Hand, ...]:
    """Those whose plays an answer may rest on. The unseen cards stand for the hidden hands."""
    if not isinstance(session, PlayAlong):
        return session.view.hand, session.view.unseen
    hands = session.position.hands
    if not session.moves:
        return hands
    return *hands, hands[(session.position.turn - 1) % len(hands)] + session.moves[-1]  # which may be a mistake
