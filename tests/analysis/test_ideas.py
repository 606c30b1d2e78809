"""Each sentence of an idea is checked on its own terms: against the cards as they lie, and against the solver."""

import random
import re
from collections import Counter

import pytest

import ddz
from ddz._i18n.language import Language
from ddz._policy.budget import Budget
from ddz.analysis import IDEAS, idea_title, main_idea
from ddz.analysis._errors import Fault, Merit
from ddz.analysis._faults import contrasts, faults
from ddz.analysis._ideas import ideas_for_better, ideas_from_seat
from ddz.analysis._merits import merits
from ddz.analysis._outlook import Outlook
from support.late_games import late_game
from support.minimax import endgames
from support.positions import leads

PUZZLE = ddz.Position("RAQQJJT999844", "B22AAT886633")
SOLVER = ddz.Solver()
WITH_KICKERS = ("triple_single", "triple_pair", "plane_singles", "plane_pairs", "four_singles", "four_pairs")


class Check:
    """A method for each sentence, named after it, says whether it is true of `move` in the real position."""

    def __init__(self, position, move):
        self.position, self.move, self.seat = position, move, position.turn
        self.hand, self.rest = position.hands[self.seat], position.hands[self.seat] - move
        others = [seat for seat in range(len(position.hands)) if seat != self.seat]
        self.foes = [position.hands[seat] for seat in others if not position.same_side(seat, self.seat)]
        self.partners = [position.hands[seat] for seat in others if position.same_side(seat, self.seat)]
        self.others, self.bombs_count = self.foes + self.partners, True

    def sentence(self, message):
        """Returns its reason and those inside it."""
        reasons, values = [message.reason], dict(message.values)
        self.bombs_count &= message.reason != Merit.BUT_FOR_BOMBS
        if fact := values.pop("fact", None):
            reasons += self.sentence(fact)
        assert getattr(self, message.reason.name.lower())(**values), (self.position, self.move, str(message))
        return reasons

    def plays(self, hands, last=None):
        moves = (play for hand in hands for play in ddz.legal_moves(hand, last=last, rules=self.position.rules))
        return [play for play in moves if play != ddz.PASS]

    def answers(self, play):
        found = self.plays(self.foes, play)
        return [each for each in found if self.bombs_count or each.kind not in ("bomb", "rocket")]

    def is_won(self, position):
        if position.is_over:
            return position.same_side(position.winner, self.seat)
        return (SOLVER.solve(position).outcome == "win") == position.same_side(position.turn, self.seat)

    def wins(self, move):
        return self.is_won(self.position.after(move))

    def after_replies(self, move, reply):
        """For each other seat that can make the reply if those before it pass: it, and the position before it."""
        position = self.position.after(move)
        while position.turn != self.seat:
            if reply in position.legal_moves():
                yield position.same_side(position.turn, self.seat), position
            position = position.after(ddz.PASS)

    def refutes(self, reply, move):
        turns = self.after_replies(move, reply)
        return any(not is_ours and not self.is_won(turn.after(reply)) for is_ours, turn in turns)

    def turns(self, cards):
        return len(ddz.fewest_plays(cards, rules=self.position.rules.without(*WITH_KICKERS)))

    def costs_a_turn(self, play, hand):
        return self.turns(hand - play) + self.turns(play.cards) > self.turns(hand)

    def splits_a_bomb(self, play, hand):
        bombs = [each for each in self.plays([hand]) if each.kind in ("bomb", "rocket")]
        return any(bomb not in hand - play and bomb not in play.cards for bomb in bombs)

    def is_spare(self, play, hand):
        return play in hand and not set(play.cards) & set(hand - play) and not self.costs_a_turn(play, hand)

    def follows_nothing(self, play):
        return not any(each.kind == play.kind and each.rank < play.rank for each in self.plays(self.others))

    def is_partners(self, last):
        return last == self.position.last and self.position.same_side(self.position.last_by, self.seat)

    def is_their_run(self, plays):
        is_safe = not any(self.plays([self.rest, *self.partners], play) for play in plays[:-1])
        return is_safe and total(plays) in self.foes and not self.wins(self.move)

    def loses_with_every(self, kind, tops):
        own = [play for play in self.position.legal_moves() if play.kind == kind]
        are_higher = all(top in self.answers(play) for top in tops for play in own)
        return own and self.move.kind != kind and are_higher and not any(map(self.wins, own))

    # Merits

    def but_for_bombs(self):
        return True

    def goes_out(self, move):
        return move.cards == self.hand

    def runs(self, plays):
        return self.weak_last(plays[:-1], plays[-1]) and not self.answers(plays[-1])

    def weak_last(self, tops, last):
        is_whole = total([*tops, last]) == self.hand
        return is_whole and tops[0] == self.move and not any(map(self.answers, tops)) and self.wins(self.move)

    def leaves_trick(self, last):
        return self.move == ddz.PASS and self.is_partners(last)

    def must_not_overtake(self, last):
        return self.leaves_trick(last) and not any(map(self.wins, self.plays([self.hand], last)))

    def pass_keeps_whole(self, last, play, groups):
        all_break = all(self.costs_a_turn(each, self.hand) for each in self.plays([self.hand], last))
        return all_break and all(group in self.hand and group not in self.hand - play for group in groups)

    def keeps_guard(self, guard, threat):
        return Check(self.position, guard).spends_guard(guard, threat)

    def saves_top(self, last, top):
        self.bombs_count = top.kind in ("bomb", "rocket")
        cheapest = self.plays([self.hand], last)[0]
        is_its_bomb = self.bombs_count and top in self.hand and top not in self.hand - cheapest
        return (top == cheapest or is_its_bomb) and not self.splits_a_bomb(top, self.hand) and self.is_safe(cheapest)

    def is_safe(self, play):
        """From all but a bomb, unless it is one."""
        bombs = ("bomb", "rocket")
        return not any(play.kind in bombs or reply.kind not in bombs for reply in self.plays(self.foes, play))

    def no_single(self, move, low):
        return any(len(foe) == 1 for foe in self.foes) and len(move.cards) > 1 and low in self.rest

    def high_single(self, move, low):
        return any(len(foe) == 1 for foe in self.foes) and move.rank > low.rank and low in self.rest

    def feeds_one_card(self, move):
        return len(self.partners[0]) == 1 and move.cards == ddz.Hand(min(self.hand))

    def feeds_out(self, move, reply):
        return reply.cards in self.partners and reply in self.plays(self.partners, move)

    def feeds(self, move, reply):
        turn = next(turn for is_ours, turn in self.after_replies(move, reply) if is_ours)
        return self.is_won(turn.after(reply)) and not self.is_won(turn.after(ddz.PASS))

    def shuts_out(self, move, low, rides):
        instead = ddz.PASS if low == self.position.last else low
        return all(self.refutes(ride, instead) and ride not in self.answers(move) for ride in rides)

    def blocks(self, move, low):
        assert low.rank < ddz.Rank.TEN
        return (self.seat + 1) % 3 == self.position.landlord and move.kind == low.kind and move.rank > low.rank

    def needs_kicker(self, body, kickers):
        return total([body, *kickers]) == self.move.cards and not self.wins(body)

    def free_kicker(self, body, kickers):
        are_spare = all(self.is_spare(kicker, self.hand - body) for kicker in kickers)
        return total([body, *kickers]) == self.move.cards and are_spare

    def no_such_shape(self, move):
        alike = [play for play in self.plays(self.foes) if (play.kind, play.length) == (move.kind, move.length)]
        return not alike and self.none_higher(move)

    def none_higher(self, move):
        return self.position.last is None and not self.answers(move)

    def forces_out(self, move, stoppers, freed):
        for at, foe in enumerate(self.foes):
            for reply in self.plays([foe], move):
                left = [*self.foes[:at], foe - reply, *self.foes[at + 1 :]]
                assert reply.rank in [stopper.rank for stopper in stoppers]
                assert not any(self.plays(left, play) for play in freed)
        return total(freed) in self.rest and all(map(self.answers, freed))

    def must_break(self, move, groups):
        all_break = all(self.costs_a_turn(reply, foe) for foe in self.foes for reply in self.plays([foe], move))
        return all_break and self.answers(move) and all(any(group in foe for foe in self.foes) for group in groups)

    def pairs_not_singles(self, tops):
        return self.loses_with_every("single", tops)

    def no_pairs(self, tops):
        return self.loses_with_every("pair", tops)

    def singles_not_pairs(self, tops, pair):
        higher = {play for play in self.answers(pair) if play.kind == "pair"}
        return pair in self.rest and higher == set(tops) and self.loses_with_every("pair", ())

    def splits(self, move, whole):
        return whole in self.hand and whole not in self.rest and whole not in move.cards and not self.wins(whole)

    def two_tricks(self, move, whole):
        return move.cards + move in whole.cards and whole in self.hand and not self.answers(move)

    def comes_back(self, move, top):
        replies = self.answers(move)
        takes_all = all(top in self.plays([self.rest], reply) and reply.cards not in self.foes for reply in replies)
        return top in self.rest and takes_all and not self.answers(top) and not self.splits_a_bomb(top, self.rest)

    def and_needed(self, top):
        position = self.position
        hands = [hand - top if seat == self.seat else hand for seat, hand in enumerate(position.hands)]
        same = {name: getattr(position, name) for name in ("landlord", "turn", "last", "last_by", "rules")}
        return not self.is_won(ddz.Position(*hands, **same).after(self.move))

    def spare_top(self, move, top):
        assert not self.splits_a_bomb(move, self.hand)
        assert not self.splits_a_bomb(top, self.rest)
        return top in self.rest and not self.answers(move) and not self.answers(top)

    def takes_lead(self, move):
        return not self.is_partners(self.position.last) and not self.answers(move)

    def must_take_lead(self, move):
        return self.takes_lead(move) and not self.wins(ddz.PASS)

    def stranded(self, move):
        return self.position.last is None and self.follows_nothing(move)

    def rides(self, move, last):
        return last == self.position.last and self.is_spare(move, self.hand)

    def must_ride(self, move, last):
        return self.rides(move, last) and not self.wins(ddz.PASS)

    def lowest_first(self, move, higher):
        return self.is_spare(move, self.hand) and higher in self.rest and higher.rank > move.rank

    def long_play(self, move, rest):
        return len(move.cards) >= 5 and total(rest) == self.rest and not self.costs_a_turn(move, self.hand)

    # Faults

    def pass_lets_run(self, plays):
        return self.is_their_run(plays)

    def risks_one_card(self, move):
        return any(len(foe) == 1 for foe in self.foes) and move.kind == "single"

    def lets_out(self, move, reply):
        return self.lets_run(move, reply, ())

    def lets_run(self, move, reply, rest):
        return self.refutes(reply, move) and self.is_their_run((reply, *rest))

    def overtakes(self, move, last):
        return move != ddz.PASS and self.is_partners(last) and self.wins(ddz.PASS)

    def needless_kicker(self, kickers, better):
        return better.cards + kickers == self.move.cards and self.wins(better)

    def wrong_kicker(self, move, better, kickers):
        return better.cards - kickers in move.cards and better.rank == move.rank and self.wins(better)

    def no_kicker(self, move, better, kickers):
        return move.cards + kickers == better.cards and self.wins(better)

    def breaks_winner(self, move, group, better):
        return group not in self.rest and group not in move.cards and group in better.cards and self.wins(better)

    def breaks(self, move, groups, pieces):
        are_broken = all(group in self.hand and group not in self.rest for group in groups)
        return are_broken and self.costs_a_turn(move, self.hand) and total(pieces) in self.rest

    def breaks_bomb(self, move, bomb):
        is_split = bomb in self.hand and bomb not in self.rest and bomb not in move.cards
        return bomb.kind in ("bomb", "rocket") and is_split

    def wastes_kicker(self, move, kickers):
        return kickers in ddz.Hand(str(move).partition("+")[2]) and min(kickers) >= ddz.Rank.TWO

    def should_split(self, move, part):
        return part != move and part in move.cards and self.wins(part)

    def too_low(self, move, rides, better):
        return Check(self.position, better).shuts_out(better, move, rides) and self.wins(better)

    def free_ride(self, move, reply):
        return self.refutes(reply, move) and any(self.is_spare(reply, foe) for foe in self.foes)

    def spends_top(self, top, theirs):
        return self.spends_top_unseen(top, theirs) and theirs in self.plays(self.foes)

    def spends_top_unseen(self, top, theirs):
        self.bombs_count = False
        left = [play for play in self.plays([self.rest]) if play.kind == top.kind]
        return top == self.move and not self.answers(top) and all(play.rank < theirs.rank for play in left)

    def spends_high_cards(self, spent, best, theirs):
        return self.spends_high_cards_unseen(spent, best, theirs) and theirs in self.plays(self.foes)

    def spends_high_cards_unseen(self, spent, best, theirs):
        top = next(play for play in self.plays([spent]) if play.kind == best.kind)
        left = [play for play in self.plays([self.rest]) if play.kind == best.kind]
        is_all_of_its_rank = spent in self.move.cards and max(spent) not in self.move.cards - spent
        return is_all_of_its_rank and self.is_safe(top) and best == left[-1] and best.rank < theirs.rank

    def nearly_out(self, last, better):
        leader = self.position.hands[self.position.last_by]
        return not self.is_partners(last) and len(leader) <= 5 and better in self.plays([self.hand], last)

    def leads_high(self, move, better):
        return self.position.last is None and move in self.plays([self.hand], better)

    def overpays(self, move, better):
        return better in self.plays([self.hand], self.position.last) and move in self.plays([self.hand], better)

    def high_kicker(self, move, better):
        return move.rank == better.rank and max(set(move.cards) - set(better.cards)) > min(better.cards)

    def more_plays(self, move, better, rest):
        longer = ddz.fewest_plays(self.rest, rules=self.position.rules)
        return total([better, *rest]) == self.hand and len(rest) < len(longer)

    def spends_guard(self, move, threat):
        return (
            threat in self.plays(self.foes) and self.plays([self.hand], threat) and not self.plays([self.rest], threat)
        )

    def their_shape(self, move, top):
        return top in self.answers(move) and top.kind == move.kind and not self.plays([self.rest, *self.partners], top)

    def leaves_stranded(self, move, plays):
        return total(plays) in self.rest and all(map(self.follows_nothing, plays))


def total(plays):
    return sum(plays, ddz.Hand())


def claims_checked(outlook, position, move):
    """All of them, whatever the move's outcome, and not only those that an explanation would pick."""
    claims = [*merits(outlook, move), *faults(outlook, move), *contrasts(outlook, move, position.legal_moves()[0])]
    claims += contrasts(outlook, move, position.legal_moves()[-1])
    return [reason for claim in claims for reason in Check(position, move).sentence(claim.why)]


def test_every_sentence_is_true():
    rng, made = random.Random(0), Counter()
    small = [*endgames(60, 14, "ideas"), *endgames(60, 9, "ideas")]
    for position in [PUZZLE, *small, *leads(8, (12, 11)), *leads(12, (8, 7, 7), "loose")]:
        for _ in range(5):
            if not position.is_over:
                outlook = Outlook.of_position(position, Budget(None, 1, None, SOLVER))
                for move in position.legal_moves():
                    made.update(claims_checked(outlook, position, move))
                position = position.after(rng.choice(position.legal_moves()))
    for seed in range(30):  # from a seat's view, a claim must hold for the real deal
        game, bot = (
            ddz.Game(seed=seed, landlord=seed % 3, shown={1: 2} if seed % 2 else None),
            ddz.bots.make("level1", seed),
        )
        while not game.is_over:
            view = game.view(game.turn)
            for move in list(bot.values(view))[:3]:
                made.update(claims_checked(Outlook.of_view(view), game.position(), move))
            game.step(bot.act(view))
    assert set(made) == {*Merit, *Fault} - {Fault.WINS_INSTEAD}


def test_the_readmes_puzzle():
    main, *_ = ddz.explain(PUZZLE, "8").ideas
    assert (main.reason, [str(top) for top in main.values["why"].values["tops"]]) == ("idea_break_up", ["AA", "22"])


@pytest.mark.parametrize(
    ("position", "move", "idea"),
    [
        (ddz.Position("3KK", "4A"), "KK", "idea_weak_last"),
        (ddz.Position("3KK", "A"), "3", "idea_one_card"),
        (ddz.Position("34777", "5A"), "777", "idea_free_kicker"),
        (ddz.Position("3K", "5", "2R", landlord=2), "3", "idea_feed"),
        (ddz.Position("34A", "5", "K6", landlord=1, last="Q", last_by=2), "A", "idea_let_partner"),
    ],
)
def test_a_players_word_for_it(position, move, idea):
    assert main_idea(position, move).reason == idea


def test_the_main_idea_leads_the_explanation_and_a_missed_one_is_of_a_winning_move():
    missed = 0
    for move in PUZZLE.legal_moves():
        said = ddz.explain(PUZZLE, move)
        assert main_idea(PUZZLE, move) == next(iter(said.ideas), None)
        assert len({idea.reason for idea in said.ideas} & set(IDEAS)) == len(said.ideas)
        for why in (idea.values["why"] for idea in said.ideas):
            if why.reason == Fault.WINS_INSTEAD:
                check = Check(PUZZLE, why.values["better"])
                missed += len(check.sentence(why.values["fact"]))
                assert (check.wins(check.move), said.outcome) == (True, "loss")
    assert missed


def table(hand, unseen, sizes, landlord=0, **more):
    return ddz.View.from_table(seat=0, hand=hand, landlord=landlord, unseen=unseen, hand_sizes=sizes, **more)


def whys(ideas):
    return [idea.values["why"] for idea in ideas]


def against(view, move, better):
    return whys(ideas_for_better(view, view.parse_move(move), view.parse_move(better)))


@pytest.mark.parametrize(
    ("hand", "bomb", "unseen"), [("AABR", "BR", "33456788QQQQK22"), ("JJ2222", "2222", "3345678899TQQKK")]
)
def test_an_idea_counts_on_a_bomb_only_whole_and_breaking_it_up_is_the_first_fault(hand, bomb, unseen):
    view, low, part = table(hand, unseen, (len(hand), 7, 8)), hand[0], bomb[0]
    (for_low,) = ideas_from_seat(view, [view.parse_move(low)])
    assert f"your {bomb} can take it back" in str(for_low[0])
    first, *others = against(view, part, low)
    assert (first.reason, str(first.values["bomb"])) == (Fault.BREAKS_BOMB, bomb)
    assert Fault.LEADS_HIGH not in [why.reason for why in others]


def test_a_bomb_that_the_better_move_breaks_too_is_no_reason():
    assert Fault.BREAKS_BOMB not in [why.reason for why in against(table("3BR", "45K2", (3, 2, 2)), "R", "B")]


@pytest.mark.parametrize(("last", "is_block"), [("44", True), ("KK", False)])
def test_a_block_keeps_out_low_cards(last, is_block):
    view = table("3722", "55689JQAA", (4, 5, 4), landlord=1, last=last, last_by=2)
    (ideas,) = ideas_from_seat(view, [view.parse_move("22")])
    assert ("idea_block" in [idea.reason for idea in ideas]) == is_block


def test_no_block_is_urged_against_a_move_that_wins_too():
    position = ddz.Position("3459", "68", "7T", landlord=1)
    assert Check(position, ddz.PASS).wins(position.parse_move("3"))
    assert "idea_block" not in [idea.reason for idea in ddz.explain(position, "9").ideas]
    view = table("39", "678T", (2, 2, 2), landlord=1)
    low, high = map(view.parse_move, "39")
    reasons = [[idea.reason for idea in ideas_from_seat(view, [high], sure)[0]] for sure in ([], [low])]
    assert ["idea_block" in each for each in reasons] == [True, False]


def test_a_fault_names_the_cards_that_were_spent():
    view = ddz.Game(seed=5, landlord=0, rules="standard").view(0)
    kicker, control, *_ = against(view, "222+B", "4")
    assert (kicker.reason, str(kicker.values["kickers"])) == (Fault.WASTES_KICKER, "B")
    assert (control.reason, str(control.values["spent"])) == (Fault.SPENDS_HIGH_CARDS_UNSEEN, "222")


def test_nothing_is_claimed_without_time_to_prove_it():
    assert (main_idea(PUZZLE, "8", time_limit=0), ddz.explain(PUZZLE, "8", time_limit=0).ideas) == (None, ())


def test_advice_and_hints_use_only_the_seats_view():
    """The two games differ only in which peasant has the ace."""
    games = [late_game(["3KK", *others]) for others in (["A", "56"], ["5", "6A"])]
    advised = [ddz.advise(game.view(0)).moves[0] for game in games]
    hinted = [ddz.sessions.GameSession(game).hint_ideas("KK") for game in games]
    assert [(str(each.move), each.ideas[0].reason) for each in advised] == [("KK", "idea_weak_last")] * 2
    assert hinted == [advised[0].ideas] * 2


@pytest.mark.parametrize("code", ["zh", "ru"])
def test_it_is_said_in_each_language(code):
    said = [*map(idea_title, IDEAS), *(idea for move in ("8", "QQ", "R") for idea in ddz.explain(PUZZLE, move).ideas)]
    assert not [message for message in said if re.search("[a-z]", Language(code).message(message))]


@pytest.mark.parametrize(
    ("hands", "move", "is_claimed"), [("RAQQJJT999844 B22AAT886633", "8", True), ("355TA 566TK", "3", False)]
)
def test_pairs_are_said_to_be_split_only_if_loose_cards_cannot_stop_the_singles(hands, move, is_claimed):
    explanation = ddz.explain(ddz.Position(*hands.split()), move)
    assert ("split those pairs" in str(explanation)) == is_claimed
