import json
import subprocess
import sys
from pathlib import Path

import pytest

import ddz
from ddz.botzone import RULES, Program
from ddz.sessions import GameSession
from support.games import after
from support.systems import command_line, is_running, soon

pytestmark = pytest.mark.skipif(sys.platform not in ("linux", "win32"), reason="can't tell if a process runs")
kills_its_group = pytest.mark.skipif(sys.platform == "win32", reason="on Windows only the program itself is killed")

SCRIPT = Path(__file__).parents[1] / "support" / "botzone_program.py"
LEAD = after("", landlord=0, rules="pagat").view(0)


class Log:
    def __init__(self, path):
        self.path = path
        path.touch()

    def command(self, *mode):
        return command_line([sys.executable, "-I", "-S", str(SCRIPT), str(self.path), *mode])

    def entries(self, kind):
        return [each for each in map(json.loads, self.path.read_text().splitlines()) if isinstance(each, kind)]

    def all_ended(self):
        return soon(lambda: not any(map(is_running, self.entries(int))))


@pytest.fixture
def log(tmp_path):
    log = Log(tmp_path / "a log")
    yield log
    assert log.all_ended()


def play(program, game, seat, turns):
    """The others pass where they may."""
    while turns:
        turns -= game.turn == seat
        moves = game.legal_moves()
        game.step(program.act(game.view(seat)) if game.turn == seat else ddz.PASS if ddz.PASS in moves else moves[0])


@pytest.mark.parametrize(("mode", "processes"), [("once", 3), ("styled", 3), ("linger", 3), ("keep", 1)])
def test_a_process_a_turn_or_kept_running(log, mode, processes):
    game = ddz.Game(seed=1, rules="pagat")
    with Program(log.command(mode)) as program:
        play(program, game, 0, turns=3)
    assert (len(log.entries(int)), game.landlord, game.hand_sizes[0]) == (processes, 0, 18)
    first, *_, last = log.entries(dict)
    assert (first["requests"][0]["bid"], first["responses"]) == ([], [])
    assert last == {"history": [[], []]} if mode == "keep" else (last["data"], last["responses"][0]) == (2, 1)


def test_it_is_told_its_limits_and_only_the_last_turns_data(log):
    with Program(log.command("forgetful"), time_limit=90) as program:
        play(program, ddz.Game(seed=1, landlord=0, rules="pagat"), 0, turns=3)
    told = [
        [line.get(name) for name in ("data", "globaldata", "time_limit", "memory_limit")] for line in log.entries(dict)
    ]
    assert told == [[None, None, 90, 256], [1, "kept", 90, 256], [None, "kept", 90, 256]]


def test_a_bid_is_read_as_the_judge_reads_it(log):
    def bid(response):
        return Program(log.command("say", f'{{"response": {response}}}')).act(after("", rules="pagat").view(0))

    assert [*map(bid, ['"1"', "1.0", '"0"', "true"])] == [ddz.Bid(1), ddz.Bid(1), ddz.PASS, ddz.Bid(1)]
    for response in '"one"', '"4"', "[1]", "null", "NaN", "1e999":
        with pytest.raises(ddz.arena.BotError, match="from 0 to 3"):
            bid(response)


@pytest.mark.parametrize("game", [1, 2])
def test_it_is_asked_what_a_judge_would_ask(log, game):
    """No id is in two places."""
    ours = ddz.Game(seed=2, landlord=0 if game == 1 else None, rules=RULES)
    with Program(log.command("keep")) as program:
        while not ours.is_over:
            ours.step((program if ours.turn == 0 else ddz.bots.make("greedy")).act(ours.view(ours.turn)))
    first, *later = log.entries(dict)
    sent = first["requests"] + later
    start = sent[game - 1]
    assert set(start) == {"own", "publiccard", "history", *(["landlord", "pos", "finalbid"] if game == 2 else [])}
    others = [card for request in sent for move in request.get("history", []) for card in move]
    assert len({*others, *start["own"]}) == len(others) + len(start["own"])
    assert len(start["own"]) == (20 if game == 1 else 17)


def test_a_move_taken_back_starts_it_again(log):
    game = ddz.Game(seed=1, landlord=0, rules="pagat")
    with Program(log.command("keep")) as program:
        play(program, game, 0, turns=2)
        move = game.undo()
        assert program.act(game.view(0)).cards in game.hands[0]
    assert (len(log.entries(int)), len(log.entries(dict)[-1]["responses"]), move.kind) == (2, 1, "single")


def test_a_program_of_one_game_plays_the_other(log):
    with Program(log.command("once"), game=2) as program:
        program.act(after("8", landlord=2, rules="pagat").view(0))
    bid, start = log.entries(dict)[0]["requests"]
    assert (bid["bid"], start["landlord"], start["pos"], start["finalbid"]) == ([1], 0, 1, 1)
    for game, rules in (1, RULES), (2, RULES.replace(bidding="auction")):
        view = after("", rules=rules).view(0)
        assert Program("nothing", game=game).act(view) == ddz.bots.make("greedy").act(view)


@pytest.mark.parametrize(("bidding", "lines"), [("once", 2), ("rob", 1)])
def test_under_the_apps_rules_greedy_robs_and_doubles_for_it(log, bidding, lines):
    game = ddz.Game(seed=1, rules=RULES.replace(bidding=bidding, doubling=True))
    with Program(log.command("keep")) as program:
        while len(game.moves) < 3:
            game.step((program if game.turn == 0 else ddz.bots.make("greedy")).act(game.view(game.turn)))
    first, *later = log.entries(dict)
    assert (len(game.doubles), 1 + len(later)) == (3, lines)
    assert [*first["requests"], *later][-1]["finalbid"] == min(game.bid, 3)


@pytest.mark.parametrize(
    ("mode", "cause"),
    [
        (["say", ""], "ended with status 3"),
        (["say", "hello\n"], "'hello' is not a JSON object"),
        (["say", '{"move": []}'], "the field 'response'"),
        (["say", '{"response": []}'], "a leader can't pass"),
        (["say", '{"response": [47]}'], "card id 47"),
        (["say", '{"response": [0, 0]}'], "different card ids"),
        (["say", '{"response": [0, 4]}'], "34"),
        (["flood", "x"], "printed more than"),
        (["flood", " \n"], "printed more than"),
    ],
)
def test_its_faults(log, mode, cause):
    with pytest.raises(ddz.arena.BotError, match=cause):
        Program(log.command(*mode)).act(LEAD)


@kills_its_group
def test_one_that_hangs_is_killed_with_what_it_started(log):
    with pytest.raises(ddz.arena.BotError, match=r"no answer within 0\.5 s"):
        Program(log.command("hang"), time_limit=0.5).act(LEAD)


@kills_its_group
def test_it_does_not_outlive_a_host_that_is_killed(log):
    code = "import ddz, sys; ddz.botzone.Program(sys.argv[1]).act(ddz.Game(rules='pagat').view(0))"
    with subprocess.Popen([sys.executable, "-c", code, log.command("hang")]) as host:
        assert soon(lambda: len(log.entries(int)) == 2)
        host.kill()


def test_no_shell_reads_the_command(log, tmp_path):
    Program(f"{log.command('once')} ; touch {tmp_path}/made $(touch {tmp_path}/made)").act(LEAD)
    assert not (tmp_path / "made").exists()
    with pytest.raises(ddz.arena.BotError, match="can't start"):
        Program(str(tmp_path / "nothing")).act(LEAD)


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows a program splits its own command line")
def test_a_quote_that_is_left_open():
    with pytest.raises(ddz.ArgumentError, match="quote"):
        Program("'open")


@pytest.mark.parametrize("response", [list(range(8)), [0, 1, 2, 3, 52, 53]], ids=["shuttle", "jokers"])
def test_greedy_replaces_a_play_that_only_the_site_has(log, response):
    view = ddz.View(seat=0, hand="33334444567899TJQKBR", landlord=0, rules="pagat")
    program = Program(log.command("say", json.dumps({"response": response})))
    with pytest.warns(RuntimeWarning, match="these rules lack"):
        move = program.act(view)
    assert (move, program.stand_in_moves) == (ddz.bots.make("greedy").act(view), 1)


def test_a_result_counts_the_moves_that_greedy_made(log, cli, tmp_path):
    """The program of the first game can't bid. A match that is resumed still knows."""
    options = {"deals": 1, "rules": "pagat", "bidding": True, "jobs": 1}
    name = f"botzone1:{log.command('keep')}"
    result = ddz.arena.run([name, "random"], save=tmp_path / "games", **options)
    bids = 0
    for line in (tmp_path / "games").read_text().splitlines():
        game, names = ddz.Game.from_json(line), json.loads(line)["arena"]["bots"]
        assert game.redeals == 0
        bids += [names[(game.first_bidder + at) % 3] for at in range(len(game.bids))].count(name)
    assert ([bot.stand_in_moves for bot in result.bots], bids > 0) == ([bids, 0], True)
    assert ddz.arena.run([name, "random"], save=tmp_path / "games", resume=True, **options) == result
    out = cli(f'arena "{name}" random --deals 1 --rules pagat --bidding --resume --save {tmp_path / "games"}').out
    assert f"Moves that greedy made for {name}: {bids} of {result.bots[0].moves}." in out
    with Program(log.command("keep"), game=1) as program:
        assert ddz.arena.run([program, "random"], **options).bots[0].stand_in_moves == bids


@pytest.mark.parametrize("options", [{}, {"bidding": True, "move_time_limit": 60}], ids=["here", "in a child"])
def test_in_the_arena(log, options):
    result = ddz.arena.run([f"botzone:{log.command('keep')}", "greedy"], deals=1, rules="pagat", jobs=1, **options)
    assert result.games == (6 if options else 2)
    assert len(log.entries(int)) >= 3


def test_the_arena_reports_its_fault_and_refuses_other_rules(log):
    bots = [f"botzone1:{log.command('say', '')}", "greedy"]
    for rules in "house", "standard", RULES.without("pair"):
        with pytest.raises(ddz.ArgumentError, match="must be pagat"):
            ddz.arena.run(bots, deals=1, rules=rules)
    assert log.entries(int) == []
    with pytest.raises(ddz.arena.BotError, match="failed: the program ended with status 3") as caught:
        ddz.arena.run(bots, deals=1, rules="pagat", jobs=1)
    assert (caught.value.seat, caught.value.view.moves) == (0, ())


def test_a_session_ends_its_programs_and_its_record_starts_none(log):
    session = GameSession.deal(seed=1, rules="pagat", bot=f"botzone:{log.command('keep')}")
    record = session.to_json()
    with pytest.raises(ddz.RecordError, match="never starts a program"):
        GameSession.from_json(record)
    assert log.entries(int) == []
    while not session.view.is_over:
        session.step_bot() if session.is_bots_turn else session.step(ddz.bots.make("greedy").act(session.view))
    assert len(log.entries(int)) == 2
    assert log.all_ended()
