"""The other engines, on the same inputs in their own forms. Each skips its benchmark if it isn't installed."""

import warnings
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

import pytest

import ddz
from workloads import Turn, Workload, played_cards

_DOUZERO_CARDS = [*range(3, 15), 17, 20, 30]


def _peer(module: str) -> ModuleType:
    with warnings.catch_warnings(action="ignore"):
        return pytest.importorskip(module)


def _over(call: Callable[[Any], object], inputs: list[Any]) -> Workload:
    def run() -> None:
        for each in inputs:
            call(each)

    return Workload(len(inputs), run)


def openspiel_moves(turns: list[Turn]) -> Workload:
    game = _peer("pyspiel").load_game("dou_dizhu")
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


def _douzero_cards(hand: ddz.Hand) -> list[int]:
    return [_DOUZERO_CARDS[rank] for rank in hand]


def douzero_moves(turns: list[Turn]) -> Workload:
    game_env = _peer("douzero.env.game").GameEnv
    games = [game_env(players=None) for _ in turns]
    for game, turn in zip(games, turns, strict=True):
        game.acting_player_position = "landlord"
        game.info_sets["landlord"].player_hand_cards = _douzero_cards(turn.hand)
        game.card_play_action_seq = [] if turn.last is None else [_douzero_cards(turn.last.cards)]
    return _over(game_env.get_legal_card_play_actions, games)


def douzero_classify() -> Workload:
    return _over(_peer("douzero.env.move_detector").get_move_type, [_douzero_cards(cards) for cards in played_cards()])


def rlcard_leads(turns: list[Turn]) -> Workload:
    judger = _peer("rlcard.games.doudizhu.judger").DoudizhuJudger
    return _over(judger.playable_cards_from_hand, [str(turn.hand) for turn in turns])


def rlcard_replies(turns: list[Turn]) -> Workload:
    replies, card = _peer("rlcard.games.doudizhu.utils").get_gt_cards, _peer("rlcard.games.base").Card
    cards = {letter: card("S", letter) for letter in "3456789TJQKA2"} | {"B": card("BJ", ""), "R": card("RJ", "")}
    players = [
        SimpleNamespace(current_hand=[cards[letter] for letter in str(turn.hand)], played_cards=str(turn.last.cards))
        for turn in turns
    ]
    return _over(lambda player: replies(player, player), players)
