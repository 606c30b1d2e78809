"""Every kind of statement is checked against plain minimax, or against the legal moves."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import ddz
from ddz._i18n.language import Language
from ddz.analysis._errors import Why
from support import DATA
from support.games import after
from support.minimax import endgames, truth_of
from support.positions import leads

PUZZLE = ddz.Position("RAQQJJT999844", "B22AAT886633")
JUDGE = ddz.Solver()


def statements(explanation):
    found = [explanation.reason, *explanation.remarks]
    while found:
        message = found.pop()
        if message.reason in (Why.BOTH, Why.AT_THE_END):
            found += message.values.values()
        else:
            yield message


def seat_of(position, who):
    offset = {"player_landlord": 0, "player_peasant": 1, "player_next": 1, "player_previous": 2}[who.reason]
    assert (who.reason == "player_peasant") == (len(position.hands) == 2 and offset > 0)
    return (position.landlord + offset) % len(position.hands)


def total(plays):
    return sum((play.cards for play in plays), ddz.Hand())


def is_unbeatable(position, seat, play):
    foes = [hand for other, hand in enumerate(position.hands) if not position.same_side(seat, other)]
    return all(ddz.legal_moves(hand, last=play, rules=position.rules) == [ddz.PASS] for hand in foes)


@cache
def plan_wins(position, seat, plan):
    """That seat makes only these plays. Each is used up as its cards are."""
    if position.is_over:
        return position.same_side(position.winner, seat)
    results = []
    for move in position.legal_moves():
        left = list(plan)
        if position.turn == seat and move != ddz.PASS:
            if move not in left:
                continue
            left.remove(move)
        results.append((position.after(move), seat, tuple(left)))
    return (any if position.same_side(position.turn, seat) else all)(plan_wins(*each) for each in results)


class Check:
    """`wins(position, seat)` is the judge."""

    def __init__(self, explanation, wins):
        self.said, self.start, self.wins = explanation, explanation.position, wins
        self.mover, self.positions = self.start.turn, [self.start]
        for move in explanation.line:
            self.positions.append(self.positions[-1].after(move))
        self.end = self.positions[-1]

    def whole(self):
        said, won = self.said, self.wins(self.positions[1], self.mover)
        assert (said.outcome, said.line[0]) == ("win" if won else "loss", said.move)
        assert all(self.wins(each, self.mover) == won for each in self.positions[1:])
        assert self.start.same_side(said.winner, self.mover) == won
        if won:
            assert total(said.plan) == self.start.hands[said.winner]
            assert (said.refutation, said.better) == (None, None)
        else:
            assert said.line[(said.refuted_by - self.mover) % len(self.start.hands)] == said.refutation
            assert not self.start.same_side(said.refuted_by, self.mover)
            assert (said.better is not None) == self.wins(self.start, self.mover)
        for each in statements(said):
            values = dict(each.values)
            if "who" in values:
                values["who"] = seat_of(self.start, values["who"])
            getattr(self, each.reason.name.lower())(**values)
            yield each.reason

    def _runs(self, who, tops, play, leads=None):
        position = self.positions[-2]
        assert (position.turn, self.said.line[-1], self.said.winner) == (who, (*tops, play)[0], who)
        assert leads in (None, position.last is None)
        for top in tops:
            assert is_unbeatable(position, who, top)
            position = position.after(top)
            while position.turn != who:
                position = position.after(ddz.PASS)
        assert position.after(play).winner == who

    def goes_out(self, who, play):
        self._runs(who, (), play)

    def takes_and_goes_out(self, who, top, play):
        self._runs(who, (top,), play, leads=False)

    def takes_and_runs(self, who, top, tops, play):
        self._runs(who, (top, *tops), play, leads=False)

    def keeps_and_runs(self, who, tops, play):
        self._runs(who, tops, play, leads=True)

    def one_card_left(self, who, play):
        assert (self.end.hands[who], len(play.cards)) == (play.cards, 1)

    def lower_singles(self, who, plays):
        assert (who, len(plays) > 1) == (self.mover, True)
        assert total(plays) in self.end.hands[who]
        assert all(play.kind == "single" and play.rank < max(self.end.hands[self.said.winner]) for play in plays)

    def has_lead(self, who, plays):
        assert (self.end.turn, self.end.last, self.end.hands[who]) == (who, None, total(plays))

    def has_control(self, who, plays, tops):
        self.has_lead(who, plays)
        assert 2 * sum(play in tops for play in plays) + 1 >= len(plays)
        assert all(top in plays and is_unbeatable(self.end, who, top) for top in tops)

    def left_with(self, who, plays):
        assert (who, self.end.hands[who]) == (self.mover, total(plays))

    def never_plays(self, who, play):
        self.left_with(who, [play])
        assert self.end.is_over or is_unbeatable(self.end, self.said.winner, self.said.line[-1])

    def low_singles(self, who, plays):
        self.left_with(who, plays)
        assert all(play.kind == "single" and play.rank <= ddz.Rank.TEN for play in plays)

    def two_low_singles(self, who, plays):
        self.low_singles(who, plays)
        assert len(plays) == 2

    def all_lose(self):
        assert not self.wins(self.start, self.mover)

    def better(self, better):
        assert better == self.said.better
        assert self.wins(self.start.after(better), self.mover)

    def better_keeps_entry(self, better, play):
        self.better(better)
        assert play in self.start.after(better).hands[self.mover]
        assert play not in self.positions[1].hands[self.mover]

    def better_keeps_whole(self, better, play):
        self.better(better)
        assert play in self.start.after(better).hands[self.mover]
        assert play not in self.positions[1].hands[self.mover]
        assert play not in self.said.move.cards

    def better_is_broken_up(self, better, move):
        self.better(better)
        assert (move, better in self.positions[1].hands[self.mover]) == (self.said.move, False)
        assert better not in move.cards

    def better_splits(self, better, play):
        self.better(better)
        assert (play.cards in self.said.move.cards, len(play.cards) > 1) == (True, True)

    def breaks_up(self, who, plays):
        assert (who, total(plays) in self.start.hands[who]) == (self.said.winner, True)
        assert not any(play.cards in each.cards for play in plays for each in self.said.plan)

    def plan(self, who, plays):
        made = [move for each, move in zip(self.positions, self.said.line) if each.turn == who and move != ddz.PASS]  # noqa: B905
        assert (who, plays, list(plays[: len(made)])) == (self.said.winner, self.said.plan, made)
        assert all(is_unbeatable(self.end, who, play) for play in plays[len(made) - 1 : -1])

    def sure_plan(self, who, plays):
        self.plan(who, plays)
        assert plan_wins(self.positions[1], who, plays[who == self.mover and self.said.move != ddz.PASS :])

    def regains(self, who, plays):
        players, line = len(self.start.hands), self.said.line
        taken = [
            move
            for at, (each, move) in enumerate(zip(self.positions[:-1], line, strict=True))
            if each.turn == who and each.last and not each.same_side(who, each.last_by) and move != ddz.PASS
            if set(line[at + 1 : at + players]) <= {ddz.PASS} and not self.positions[at + 1].is_over
        ]
        assert list(plays) == taken

    def feeds(self, play, reply):
        at = next(at for at, move in enumerate(self.said.line) if at and move != ddz.PASS)
        assert (play, reply, self.positions[at].last) == (self.said.move, self.said.line[at], play)
        assert self.positions[at].turn == self.said.winner != self.mover
        assert self.start.last is None

    def leaves_lead(self):
        assert self.said.move == ddz.PASS
        assert self.start.same_side(self.mover, self.start.last_by)

    def waits(self):
        assert [move for move in self.start.legal_moves() if self.wins(self.start.after(move), self.mover)] == [
            ddz.PASS
        ]


def by_solver(position, seat):
    if position.is_over:
        return position.same_side(position.winner, seat)
    return (JUDGE.solve(position).outcome == "win") == position.same_side(position.turn, seat)


def along(position, rng):
    """It, and the positions of the next few random moves."""
    for _ in range(4):
        if not position.is_over:
            yield position
            position = position.after(rng.choice(position.legal_moves()))


def test_every_kind_of_statement_is_true():
    rng, known, made, solver = random.Random(0), {}, Counter(), ddz.Solver()

    def by_minimax(position, seat):
        return truth_of(position, known).landlord_wins == (seat == position.landlord)

    cases = [(root, by_minimax) for root in endgames(42, 11, "explain")]
    cases += [(root, by_solver) for root in [PUZZLE, *leads(6, (12, 11)), *leads(6, (8, 7, 7), "loose")]]
    for root, judge in cases:
        for position in along(root, rng):
            moves = position.legal_moves()
            for move in {*rng.sample(moves, min(len(moves), 3)), moves[-1]}:
                made.update(Check(ddz.explain(position, move, solver=solver), judge).whole())
    for position, move in (PUZZLE, "QQ"), (ddz.Position("456789TK2", "5JJQQKA2B"), "4"):
        made.update(Check(ddz.explain(position, move), by_solver).whole())
    assert set(made) | {Why.HAS_LEAD} == set(Why) - {Why.UNKNOWN, Why.NO_TIME, Why.BOTH, Why.AT_THE_END}


def test_a_players_reason():
    said = ddz.explain(ddz.Position("34KK", "522"), "KK")
    assert (said.outcome, str(said.refutation), said.refuted_by) == ("loss", "22", 1)
    assert str(said.reason) == (
        "the peasant takes the lead with 22, which can't be beaten, and goes out with 5; "
        "the landlord is left with two low singles: 3, 4"
    )


def test_a_plan_names_the_sets_that_it_breaks_up_and_how_it_ends():
    said = ddz.explain(ddz.Position("3KK", "4Q"), "3")
    assert [str(each) for each in said.remarks] == [
        "in this plan the landlord breaks up KK",
        "at the end, the landlord takes the lead with K, which can't be beaten, and goes out with K",
    ]


def test_a_line_doesnt_stop_while_the_loser_seems_to_have_chances():
    position = ddz.Position("5567TJABR", "3778JQKAA")
    said = ddz.explain(position, "A")
    assert Why.HAS_LEAD not in set(Check(said, by_solver).whole())
    assert "R" in map(str, said.line)


@pytest.mark.parametrize("code", ["zh", "ru"])
def test_it_is_said_in_each_language(code):
    text = Language(code).message(ddz.explain(ddz.Position("34KK", "522"), "KK").reason)
    assert "2 2" in text
    assert not set(text) & set("abcdefghijklmnopqrstuvwxyz")


def test_a_limit_gives_no_claim():
    said = ddz.explain(PUZZLE, "QQ", time_limit=0)
    assert (said.outcome, said.reason.reason, said.is_cut_short) == ("unknown", "why_unknown", True)
    assert (said.line, said.refutation, said.better, said.plan, said.remarks) == ((), None, None, (), ())


def test_progress_can_stop_it():
    with pytest.raises(ZeroDivisionError):
        ddz.explain(PUZZLE, "QQ", progress=lambda _: 1 / 0)


def test_it_takes_a_game():
    game = after("bid 3, 333444555666777+89, pass, pass")
    assert ddz.explain(game, "BR") == ddz.explain(game.position(), ddz.classify("BR"))


@pytest.mark.parametrize(("move", "reason"), [("KK", "not_held"), ("pass", "leader_passed"), ("48", "not_a_play")])
def test_a_move_that_cant_be_made(move, reason):
    with pytest.raises(ddz.IllegalPlayError) as caught:
        ddz.explain(PUZZLE, move)
    assert caught.value.reason == reason


def test_it_is_a_value():
    values = [ddz.explain(ddz.Position("34KK", "522"), "KK"), ddz.explain(ddz.Position("3KK", "4A"), "KK")]
    frozen = pickle.loads((DATA / "explanations-1.pickle").read_bytes())
    for said, stored in zip(values, frozen, strict=True):
        assert {eval(repr(said)), pickle.loads(pickle.dumps(said))} == {said}
        assert stored == replace(said, ideas=())
        with pytest.raises(AttributeError):
            said.outcome = "win"
