"""Other programs' games, and the bids, doubles and shown hands of written ones."""

import io
import json

import pytest

import ddz
from ddz.compat.douzero import POSITIONS, to_cards
from ddz.sessions._game_files import games_in
from support import DATA, table
from support.games import finished

L, N, P = "33344455566677788", "3456789TTJJQQKKAA", "899TJQQKKAA2222BR"
HANDS = f"地主：{L}\n下家：{N}\n上家：{P}\n"
MATCH = json.loads((DATA / "games/botzone-match.json").read_text())
HISTORY = json.loads((DATA / "games/douzero-history.jsonl").read_text())


def read(content, **options):
    text = content if isinstance(content, str) else json.dumps(content)
    return ddz.sessions.read_game(io.StringIO(text), **options)


def cards_of(moves):
    return [ddz.Hand(move) for move in moves]


def refusal(content):
    with pytest.raises(ddz.DdzError) as caught:
        read(content)
    return caught.value


@pytest.mark.parametrize("case", table("games/expected.tsv"), ids=lambda case: case["command"].split()[1])
def test_games_from_elsewhere(case):
    game = ddz.sessions.read_game(DATA / "games" / case["command"].split()[1], rules="standard")
    assert cards_of(game.moves) == [ddz.Hand(each.replace("pass", "")) for each in case["wanted"].split()[1:]]


def botzone_match(game):
    """Of the site's second game, with what a download has beside the moves."""
    free = list(range(54))

    def ids(cards, among):
        picked = ddz.Hand(cards).pick_ids(among)
        among[:] = [card for card in among if card not in picked]
        return picked

    record = json.loads(game.to_json())
    allocation = [ids(hand, free) for hand in record["hands"]]
    held = [hand + free * (seat == game.landlord) for seat, hand in enumerate(allocation)]
    turns = [(seat, getattr(bid, "value", 0)) for seat, bid in enumerate(game.bids)]
    for at, move in enumerate(game.moves):
        turns.append((seat := (game.landlord + at) % 3, ids(move, held[seat])))
    log = []
    for seat, response in turns:
        log.append({"output": {"command": "request", "content": {str(seat): {"bid": []}}, "display": {}}})
        log.append({str(seat): {"verdict": "OK", "response": response, "debug": "x" * 2000, "time": 12}})
    initdata = json.dumps({"allocation": allocation, "publiccard": free})
    return {"initdata": initdata, "log": log, "players": [{"name": name} for name in ("a", "b", "c")]}


@pytest.mark.parametrize("indent", [None, 1])
def test_a_match_of_botzones_second_game(indent):
    games = [game for seed in range(6) if not (game := finished(seed, rules="pagat")).redeals]
    assert games
    for game in games:
        found = read(json.dumps(botzone_match(game), indent=indent))
        assert (found.bids, found.moves, found.scores) == (game.bids, game.moves, game.scores)


def test_a_botzone_log_alone_and_one_that_ends_in_a_forfeit():
    assert read(MATCH["log"]) == read(MATCH)
    log = [*MATCH["log"][:3], {"1": {"verdict": "TLE"}}, {"output": {"command": "finish", "display": {}}}]
    assert read(MATCH | {"log": log}).moves == read(MATCH).moves[:1]


@pytest.mark.parametrize(
    "change",
    [
        lambda history: history,
        lambda history: history | {"action_history": [move for _, move in history["action_history"]]},
        lambda history: (
            history | {"action_history": [{"position": who, "action": move} for who, move in history["action_history"]]}
        ),
        lambda history: (
            history["initial_hands"]
            | {"three_landlord_cards": history["bottom_cards"], "card_play_action_seq": history["action_history"]}
        ),
        lambda history: history | {"winner": "landlord", "game_id": 7, "bomb_num": 0},
        repr,
    ],
)
def test_a_douzero_history(change):
    for seed in range(3):
        game = finished(seed, landlord=0, rules="standard")
        hands = [to_cards(hand + played) for hand, played in zip(game.hands, game.played, strict=True)]
        history = {
            "initial_hands": dict(sorted(zip(POSITIONS, hands, strict=True), reverse=True)),
            "bottom_cards": to_cards(game.kitty),
            "action_history": [[POSITIONS[at % 3], to_cards(move)] for at, move in enumerate(game.moves)],
        }
        found = read(change(history))
        assert (cards_of(found.moves), found.kitty, found.winner) == (cards_of(game.moves), game.kitty, game.winner)


def test_a_log_that_is_not_understood_is_refused():
    moves = HISTORY["action_history"]
    assert refusal(HISTORY | {"action_history": [moves[0], ["landlord_down", [3]]]}).number == 2
    assert refusal(HISTORY | {"action_history": [moves[0], moves[2]]}).reason == "written_out_of_turn"
    assert refusal(HISTORY | {"action_history": [5]}).reason == "log_bad_part"
    assert refusal(HISTORY | {"laizi": 7}).reason == "other_variant"
    assert refusal({"log": MATCH["log"][2:]}).reason == "log_without_deal"
    assert refusal([MATCH, HISTORY]).reason == "several_games"


def test_a_file_of_many_games(cli, tmp_path):
    (tmp_path / "f").write_text("\n".join(map(json.dumps, [MATCH, HISTORY | {"action_history": [5]}, HISTORY])))
    status, out, err = cli(f"review {tmp_path / 'f'} --json --time-limit 0")
    assert ([json.loads(line)["game"] for line in out.splitlines()], status, "game 2" in err) == ([1, 3], 2, True)


@pytest.mark.parametrize(
    ("said", "bids", "bid"),
    [
        ("下家：1分\n上家：不叫\n地主：3分", "bid 1, pass, bid 3", 3),
        ("叫分：1，0，2", "bid 1, pass, bid 2", 2),
        ("地主：1分，下家：2分，上家：不叫，地主：3分", "bid 1, bid 2, pass, bid 3", 3),
        ("地主：叫地主\n下家：抢地主\n上家：不抢\n地主：抢地主", "call, rob, pass, rob", 4),
        ("地主：3分\n下家：不叫", "bid 3", 3),
        *((said, "", 2) for said in ("叫分：2", "地主：2分", "上家：叫地主\n地主：抢地主")),
    ],
)
def test_the_bids_are_kept_or_else_their_result(said, bids, bid):
    for text in f"{HANDS}{said}\n3", f"{said}\n{HANDS}3":
        game = read(text)
        assert (", ".join(map(str, game.bids)), game.bid, game.landlord, len(game.moves)) == (bids, bid, 0, 1)
    without_kitty = read(f"{HANDS.replace(L, L + '9TJ')}{said}\n3")
    assert (without_kitty.bids, without_kitty.bid) == ((), bid)


@pytest.mark.parametrize(
    ("said", "doubles"),
    [
        ("地主：加倍\n下家：超级加倍", "super double, pass, double"),
        ("叫地主，不抢，不抢，不加倍，加倍，不加倍", "pass, double, pass"),
        ("农民：加倍\n农民：不加倍\n地主：不加倍", "double, pass, pass"),
    ],
)
def test_the_doubles_are_kept(said, doubles):
    assert ", ".join(map(str, read(f"{HANDS}{said}\n3").doubles)) == doubles


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *((HANDS + said, {0: 2}) for said in ("地主：明牌", "地主明牌", "明牌：地主", "landlord: open hand")),
        *((HANDS + said, {1: 5}) for said in ("下家：明牌 x5", "下家明牌（5倍）", "明牌：下家 ×5")),
        (HANDS.replace(P, P + "（明牌×3）"), {2: 3}),
        ("明牌场\n" + HANDS, {}),
    ],
)
def test_a_shown_hand(text, shown):
    assert read(f"{text}\n3").shown == shown


def test_an_unshuffled_deck():
    assert not read(f"不洗牌场\n{HANDS}3").rules.shuffle


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("下家：3分", "written_bids_dont_fit"),
        ("地主：叫地主\n下家：3分", "written_bids_dont_fit"),
        ("加倍", "written_whose_double"),
        ("下家：加倍\n下家：加倍", "written_whose_double"),
        ("农民：明牌", "written_unknown_player"),
        ("地主：明牌 KK", "unread_line"),
    ],
)
def test_bids_that_cannot_be_are_refused(said, reason):
    assert refusal(f"{HANDS}{said}\n3").reason == reason


def test_the_lines_of_a_helper_for_an_app():
    lines = [
        "开始对局",
        "出牌: 3 | 得分: 0.1234 | 剩余手牌: 3344455566677788 9TJ",
        *["等待下家出牌"] * 2000,
        "等待动画",
        "下家出牌： ",
        "等待上家出牌......上家出牌： 8",
        "等待玩家出牌",
        "出牌：9，胜率：55.3%",
    ]
    game = read(HANDS.replace("地主", "我（地主）") + "\n".join(lines))
    assert list(map(str, game.moves)) == ["3", "pass", "8", "9"]


def test_a_stored_record_keeps_who_played():
    (written,) = games_in(io.StringIO(f"小明（地主）：{L}\n我：{N}\n老王：{P}\n底牌：9TJ\n333"))
    record = written.record_of(written.read(ddz.Rules()))
    assert json.loads(record) == json.loads((DATA / "games/record-with-names-1.json").read_text())
    (stored,) = games_in(DATA / "games/record-with-names-1.json")
    assert (stored.names, stored.me, [*map(str, stored.read(ddz.Rules()).moves)]) == (
        ("小明", "我", "老王"),
        1,
        ["333"],
    )


@pytest.mark.parametrize(
    "line", ["等待下家加倍", "等待下家超级加倍…", "等待上家抢地主", "等待下家明牌", "等待叫分", "不洗牌：否"]
)
def test_a_line_that_changes_nothing(line):
    for text in f"{HANDS}{line}\n3", f"{line}\n{HANDS}3":
        assert read(text) == read(f"{HANDS}3")


@pytest.mark.parametrize("line", ["不洗牌", "不洗牌：是", "unshuffled: yes"])
def test_an_unshuffled_deck_above_or_below_the_hands(line):
    assert not any(read(text).rules.shuffle for text in (f"{HANDS}{line}\n3", f"{line}\n{HANDS}3"))


@pytest.mark.parametrize(
    "lines", ["下家：加倍（超级）\n3", "下家：加倍（取消）\n3", "农民：加倍\n3", "3\n下家：明牌", "不洗牌：也许\n3"]
)
def test_an_unclear_word_on_the_stake_is_refused(lines):
    assert refusal(HANDS + lines).line_number == 4 + lines.startswith("3")


def test_the_review_tells_of_a_forfeit(cli, tmp_path):
    log = [*MATCH["log"][:3], {"1": {"verdict": "TLE"}}, {"output": {"command": "finish", "display": {}}}]
    (tmp_path / "f").write_text(json.dumps(MATCH | {"log": log, "players": ["Ann", "Bo", "Cy"]}))
    assert "Bo forfeited" in cli(f"review {tmp_path / 'f'} --time-limit 0").out


def test_a_bad_game_is_refused_in_its_own_language(cli, tmp_path):
    (tmp_path / "f").write_text(f"{HANDS}3\n下家：明牌", encoding="utf-8")
    assert "明牌只能" in cli(f"review {tmp_path / 'f'}").err
