"""The other engines, on the same inputs in their own forms. Each skips its benchmark if it isn't installed."""

import random
import warnings
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

import pytest

import ddz
from benchmarks.workloads import games as ours
from benchmarks.workloads.inputs import Turn, Workload, deals, played_cards
from ddz.compat.douzero import to_cards


def peer(module: str) -> ModuleType:
    with warnings.catch_warnings(action="ignore"):
        return pytest.importorskip(module)


def _over(call: Callable[[Any], object], inputs: list[Any]) -> Workload:
    def run() -> None:
        for each in inputs:
            call(each)

    return Workload(len(inputs), run)


def openspiel_moves(turns: list[Turn]) -> Workload:
    game = peer("pyspiel").load_game("dou_dizhu")
    states = [_openspiel_state(game, turn) for turn in turns]
    return _over(type(states[0]).legal_actions, states)


def _openspiel_state(game: Any, turn: Turn) -> Any:
    state = game.new_initial_state()
    state.apply_action(0)  # the first card is face up, so seat 0 bids first
    for dealt in zip(*turn.deal, strict=False):  # what is left of the landlord's hand is the kitty
        for rank in dealt:
            cards = range(51 + rank, 103, 13) if rank < ddz.Rank.BLACK_JOKER else [90 + rank]
            state.apply_action(min(set(cards).intersection(state.legal_actions())))
    state.apply_action(3)  # a bid of 3
    for move in turn.moves:
        state.apply_action(next(each for each in state.legal_actions() if _openspiel_cards(state, each) == move.cards))
    return state


def _openspiel_cards(state: Any, action: int) -> ddz.Hand:
    return ddz.Hand(state.action_to_string(action).replace("Pass", "").replace("(BWJ)", "B").replace("(CJ)", "R"))


def openspiel_steps(games: int = 50) -> Workload:
    """The same loop as `games.game_steps`. Each game is a copy of a state that is dealt and bid already."""
    game = peer("pyspiel").load_game("dou_dizhu")
    starts = [_openspiel_state(game, Turn(deal, (), deal[0], None)) for deal in deals(games)]

    def run() -> int:
        pick, steps = random.Random(0).random, 0
        for start in starts:
            state = start.clone()
            while not state.is_terminal():
                moves = state.legal_actions()
                state.apply_action(moves[int(pick() * len(moves))])
                steps += 1
        return steps

    return ours.counted(run)


def douzero_steps() -> Workload:
    return ours.douzero_steps(peer("douzero.env.env").Env)


def rlcard_steps(name: str) -> Workload:
    """Of "doudizhu", or of our "ddz-doudizhu"."""
    rlcard = peer("rlcard")
    peer("ddz.compat.rlcard")
    return ours.rlcard_steps(rlcard.make(name))


def douzero_moves(turns: list[Turn]) -> Workload:
    game_env = peer("douzero.env.game").GameEnv
    games = [game_env(players=None) for _ in turns]
    for game, turn in zip(games, turns, strict=True):
        game.acting_player_position = "landlord"
        game.info_sets["landlord"].player_hand_cards = to_cards(turn.hand)
        game.card_play_action_seq = [] if turn.last is None else [to_cards(turn.last.cards)]
    return _over(game_env.get_legal_card_play_actions, games)


def douzero_classify() -> Workload:
    return _over(peer("douzero.env.move_detector").get_move_type, [to_cards(cards) for cards in played_cards()])


def rlcard_leads(turns: list[Turn]) -> Workload:
    judger = peer("rlcard.games.doudizhu.judger").DoudizhuJudger
    return _over(judger.playable_cards_from_hand, [str(turn.hand) for turn in turns])


def rlcard_replies(turns: list[Turn]) -> Workload:
    replies, card = peer("rlcard.games.doudizhu.utils").get_gt_cards, peer("rlcard.games.base").Card
    cards = {letter: card("S", letter) for letter in "3456789TJQKA2"} | {"B": card("BJ", ""), "R": card("RJ", "")}
    players = [
        SimpleNamespace(current_hand=[cards[letter] for letter in str(turn.hand)], played_cards=str(turn.last.cards))
        for turn in turns
    ]
    return _over(lambda player: replies(player, player), players)
