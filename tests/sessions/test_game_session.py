import json
import pickle

import pytest

import ddz
from ddz.sessions import GameSession
from support import DATA, fresh_python

SAVED = (DATA / "play-1.json").read_text()


def advance(session):
    if session.is_bots_turn:
        before = session.game
        before.step(session.step_bot())
        assert before == session.game
    else:
        session.step(session.view.legal_moves()[-1])


def reason_of(call, *arguments):
    with pytest.raises(ddz.DdzError) as refusal:
        call(*arguments)
    return refusal.value.reason


@pytest.mark.parametrize("bot", ["random", "greedy", "search:20"])
def test_one_that_is_rebuilt_for_each_move_plays_the_same_game(bot):
    kept = GameSession.deal(seed=4, bot=bot)
    record = kept.to_json()
    while not kept.view.is_over:
        rebuilt = GameSession.from_json(record)
        advance(kept)
        advance(rebuilt)
        record = rebuilt.to_json()
        assert record == kept.to_json()
    assert {reason_of(kept.step_bot), reason_of(kept.hint), reason_of(kept.step, "3")} == {"session_over"}


def test_nobody_moves_for_another():
    session = GameSession.deal(seed=3, bot="greedy")
    assert reason_of(session.step_bot) == "persons_turn"
    session.step("pass")
    assert reason_of(session.step, "pass") == reason_of(session.hint) == "bots_turn"


def test_it_shares_its_game_with_nobody():
    game = ddz.Game(seed=3)
    session = GameSession(game)
    game.step("bid 1")
    session.game.step("bid 2")
    assert session.game == ddz.Game(seed=3)


def test_taking_back_undoes_the_bots_moves_too():
    session = GameSession.from_json(SAVED)
    assert list(map(str, session.take_back())) == ["77", "88", "pass"]
    assert (session.take_back(), session.take_back(), session.game) == ((ddz.Bid(3),), (), ddz.Game(seed=3))


def test_a_hint_does_not_depend_on_the_hidden_cards():
    view = GameSession.from_json(SAVED).view
    (hint,) = {GameSession(view.sample(seed=seed)).hint() for seed in range(3)}
    assert hint in view.legal_moves()


def test_a_third_pass_is_returned_though_the_cards_are_dealt_again(module_of):
    module_of("def act(view):\n    return 'pass'")
    session = GameSession.deal(seed=3, bot="mine:act")
    session.step("pass")
    assert (session.step_bot(), session.step_bot(), session.game.redeals) == (ddz.PASS, ddz.PASS, 1)


def test_a_record_never_chooses_code(module_of):
    module_of("raise RuntimeError")
    record = SAVED.replace("greedy", "mine:act")
    assert reason_of(GameSession.from_json, record) == "saved_bot_is_code"
    assert GameSession.from_json(record, bot="greedy").to_json() == SAVED.strip()


@pytest.mark.parametrize("form", [str, "\ufeff{}".format, str.encode, lambda text: text.encode("utf-8-sig")])
def test_other_fields_are_kept(form):
    record = json.loads(SAVED) | {"note": "好牌"}
    assert json.loads(GameSession.from_json(form(json.dumps(record))).to_json()) == record


def test_in_a_plain_record_the_person_takes_the_seat_to_move():
    session = GameSession.from_json(ddz.Game(seed=3, first_bidder=2).to_json())
    assert (session.seat, session.bot) == (2, "level5")


def test_it_is_rebuilt_from_its_pickles():
    session = GameSession.from_json(SAVED)
    assert pickle.loads(pickle.dumps(session)).to_json() == SAVED.strip()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)[2].to_json(), 'click' in sys.modules)"
    assert fresh_python(code, (DATA / "sessions-1.pickle").read_bytes()).strip() == f"{SAVED.strip()} False"
