import io
import random
from pathlib import Path

import pytest

import ddz
from ddz._i18n.language import Language
from ddz.sessions import read_game
from support.games import after, finished

EXAMPLE = Path(__file__).parents[2] / "docs/game.txt"
L, N, P = "333444555666777889TJ", "3456789TTJJQQKKAA", "899TJQQKKAA2222BR"
HANDS = f"landlord: {L}\nnext: {N}\nprevious: {P}\n"
PLANE = "333444555666777"
MOVES = f"{PLANE}, pass, pass, 88, KK"
GAME = after(MOVES, hands=[L, N, P], landlord=0)


def read(text, **options):
    return read_game(io.StringIO(text), **options)


def from_landlord(game):
    dealt = [hand + played for hand, played in zip(game.hands, game.played, strict=True)]
    return dealt[game.landlord :] + dealt[: game.landlord], game.moves


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_manuals_example(tmp_path, encoding, newline):
    (tmp_path / "f").write_text(EXAMPLE.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    assert read_game(tmp_path / "f") == GAME


@pytest.mark.parametrize(
    "head",
    [
        f"上家：{P}\n地主：{L}\n下家：{N}",
        f"地主：{L} 下家：{N} 上家：{P}",
        f"地主 {L}\n地主下家 {N}\n地主上家 {P}",
        f"地主{L}\n农民甲{N}\n农民乙{P}",
        f"地主（20张）：{L}\n农民：{N}（17张）\n农民：{P}",
        f"地主手牌：\n{L}\n\n下家手牌：\n{N}\n\n上家手牌：\n{P}",
        f"【地主】{L}\n【下家】{N}\n【上家】{P}",
        f"我：{N}\n上家（地主）：{L}\n下家：{P}",
        f"我：{N}\n上家：{L[:-3]}\n下家：{P}\n地主：上家",
        f"周五的一局\n日期：2024-05-06\n\n地主(张三)：{L}\n下家(李四)：{N}\n上家(王五)：{P}\n叫分：3\n出牌记录：",
        f"землевладелец: {L}\nкрестьянин 2: {P}\nкрестьянин 1: {N}\nХоды",
        f"Помещик — {L}\nСледующий — {N}\nПредыдущий — {P}",
        f"seat 2: {P}\nseat 0: {L}\nseat 1: {N}",
        f"0: {P}\n1: {L}\n2: {N}",
        f"Player 1: {N}\nPlayer 2: {P}\nPlayer 3: {L[:-3]}\nLandlord: Player 3",
        f"landlord: 1\nP0: {P}\nP1: {L[:-3]}\nP2: {N}",
        f"seat 0  landlord  {L}\nseat 1  peasant (next)  {N}\nseat 2  peasant (previous)  {P}",
        f"Ann: {P}\nBob (landlord): {L[:-3]}\nCy: {N}",
        f"# A game\n- **Landlord**: {' '.join(L)}\n- **Next**: {','.join(N)}\n- **Previous**: {P}\n---\n## Moves",
        f"1. landlord: {L}\n2. next: {N}\n3. previous: {P}",
        f"| landlord | {L} |\n|---|---|\n| next | {N} |\n| previous | {P} |",
        f"landlord,{L}\nnext,{N}\nprevious,{P}\nplayer,move",
        f"{L}\n{N}\n{P}",
        f"{HANDS}kitty: ?",
        f"{HANDS}next: bid 1\nprevious: pass\nlandlord: bid 3",
        f"{HANDS}叫地主，不抢，不抢",
    ],
)
def test_ways_to_write_the_hands(head):
    assert from_landlord(read(f"{head}\n{MOVES}")) == from_landlord(GAME)


@pytest.mark.parametrize("hand", [L, L[:-3]])
@pytest.mark.parametrize(
    "text",
    [
        "landlord: {0}\nnext: {1}\nprevious: {2}\nkitty: 9TJ\n{3}",
        "底牌 9 10 J\n地主 {0}\n下家 {1}\n上家 {2}\n{3}",
        "地主：{0}（底牌：9TJ）\n下家：{1}\n上家：{2}\n{3}",
        "landlord: {0} (9TJ)\nnext: {1}\nprevious: {2}\n{3}",
        "landlord: {0}\nnext: {1}\nprevious: {2}\nПрикуп:\n9 10 В\n{3}",
        "landlord: {0}\nnext: {1}\nprevious: {2}\n{3}\nkitty = 9TJ",
    ],
)
def test_the_kitty(text, hand):
    assert read(text.format(hand, N, P, MOVES)) == after(MOVES, hands=[L, N, P], landlord=0, kitty="9TJ")


@pytest.mark.parametrize(
    "moves",
    [
        f"{PLANE}，不要，不要，对8，对K。",
        f"{PLANE}、过、过、88、KK",
        f"Moves: {PLANE}; pass; pass;\n88, KK,",
        f"{PLANE} pass pass 88 KK",
        f"{PLANE} -> p -> p -> 88 -> KK",
        f"1. {PLANE}\n2. pass\n3. pass\n4. 88\n5. KK",
        f"1、{PLANE}\n2、不要\n3、不要\n4、88\n5、KK",
        f"1 {PLANE}\n2 pass\n3 pass\n4 88\n5 KK",
        f"1) {PLANE}, pass, pass\n2) 88, KK",
        f"1. {PLANE} pass pass 2. 88 KK",
        f"第一轮：{PLANE}，都不要\n第二轮\n88，KK",
        f"{PLANE}\npass pass\n8,8\nK,K",
        f"[{','.join(PLANE)}], pass, pass, [8,8], [K, K]",
        f"地主：{PLANE}\n下家：不要\n上家：要不起\n地主：对8\n下家：对K",
        f"地主：{PLANE}，下家：不要，上家：不要，地主：对8，下家：对K",
        f"地主：{PLANE} 下家：不要 上家：不要\n地主：8 8 下家：K K",
        f"地主出{PLANE}（飞机）\n下家不要\n上家不出\n地主对8！\n下家出 对K",
        f"地主 {PLANE} 下家 过 上家 过 地主 88 下家 KK",
        f"Landlord plays {PLANE}\nNext passes\nPrevious passed\nLandlord - 88?!\npeasant KK  # at last",
        f"землевладелец {PLANE}\nкрестьянин 1 пас\nкрестьянин 2: пас\nземлевладелец 8 8\nкрестьянин 1 К К",
        f"landlord: {PLANE}\nlandlord: 88\nnext: KK",
        f"1\tlandlord\t{PLANE}\n2\tnext\tpass\n3\tprevious\tpass\n4\tlandlord\t88\n5\tnext\tKK",
        f"| landlord | next | previous |\n|-|-|-|\n| {PLANE} | - | - |\n| 88 | KK | |",
        f"{MOVES}\nResult: not finished",
    ],
)
def test_ways_to_write_the_moves(moves):
    assert read(HANDS + moves) == GAME


@pytest.mark.parametrize(
    ("labels", "code"), [("012", "en"), ("123", "ru"), ("ABC", "en"), (("玩家1", "玩家2", "玩家3"), "zh")]
)
def test_whole_games_read_back(labels, code):
    language, rng = Language(code), random.Random(0)
    for seed in range(3):
        rules = rng.choice(ddz.PRESETS)
        game = finished(seed, landlord=seed % 3, rules=rules)
        names = [language.role(seat, game.landlord) for seat in range(3)] if seed == 1 else labels
        head = [f"{names[seat]}: {language.cards(game.hands[seat] + game.played[seat])}" for seat in range(3)]
        for form in "{move}", "{name}: {move}", "{number}. {name}: {move}", "{number}. {move}":
            moves = [
                form.format(number=at + 1, name=names[(game.landlord + at) % 3], move=language.cards(move))
                for at, move in enumerate(game.moves)
            ]
            for between in "\n", ", ", "，":
                found = read("\n".join([*head, between.join(moves), "The end"]), rules=rules)
                assert (found.moves, found.scores) == (game.moves, game.scores)


def test_commas_in_a_straight():
    head = f"landlord: {N}9TJ\nnext: {L[:-3]}\nprevious: {P}\n"
    assert [str(move) for move in read(head + "3,4,5,6,7\npass").moves] == ["34567", "pass"]
    assert [str(move) for move in read(head + "3,4,8,9").moves] == ["3", "4", "8", "9"]


def test_a_card_is_not_taken_for_the_next_number():
    assert [str(move) for move in read(HANDS + "1. 3 3, 10 10, 2 2").moves] == ["33", "TT", "22"]


def test_circled_numbers():
    assert read(HANDS + f"①{PLANE}\n② pass\n③不要\n④、88\n⑤KK") == GAME


def test_passes_on_the_last_play_are_passed_over():
    assert read(HANDS + f"{PLANE}+889TJ\npass\npass", rules="standard").winner == 0


@pytest.mark.parametrize(("move", "is_hinted"), [("88", True), ("BR", True), ("77", False)])
def test_a_move_that_fits_after_passes_asks_for_them(move, is_hinted):
    with pytest.raises(ddz.IllegalPlayError) as caught:
        read(HANDS + f"{PLANE}\n{move}")
    assert str(caught.value).endswith("is a pass missing?") == is_hinted


def test_moves_above_the_hands():
    assert read(f"moves: {MOVES}\n{HANDS}") == GAME


def test_rules():
    assert read(HANDS + "333444555+9TJ", rules="standard").rules == ddz.Rules.named("standard")
    assert read("rules: standard\n" + HANDS).rules == ddz.Rules.named("standard")
    assert read(HANDS + MOVES, rules=ddz.Rules(doubling=True)).moves == GAME.moves


@pytest.mark.parametrize(
    ("text", "line_number", "reason"),
    [
        (HANDS + "88\n\n77", 6, "too_weak"),
        (HANDS + "88, 99", 4, "not_held"),
        (HANDS + "88, TT,\npass, 34, pass", 5, "not_a_play"),
        (HANDS + "3\n4 8", 5, "not_a_play"),
        (HANDS + "3 4", 4, "not_a_play"),
        (HANDS + "333444555+9TJ", 4, "not_a_play"),
        (HANDS + "pass", 4, "leader_passed"),
        (HANDS + "3\nwhat\n8", 5, "unreadable_cards"),
        (HANDS + "3\n4\nlandlord: 9", 6, "written_out_of_turn"),
        (HANDS + "landlord: 3\nprevious: pass", 5, "written_out_of_turn"),
        (HANDS + "next: 3", 4, "written_out_of_turn"),
        (HANDS + "3\nZed: 4", 5, "written_unknown_player"),
        (HANDS + f"{PLANE}, p, p, 88, p, p, 9, p, p, T, p, p, J\nQ", 5, "game_over"),
        (HANDS + "kitty: 9TQ", 4, "kitty_not_held"),
        (HANDS + "kitty: 9T", 4, "kitty_size"),
        (HANDS.replace(N, N[1:]), 2, "written_hand_size"),
        (HANDS.replace(N, "34"), 2, "written_hand_size"),
        (HANDS.replace(N, N + "x?"), 2, "unreadable_cards"),
        (HANDS.replace(N, "2" + N[1:]), 3, "too_many_of_a_rank"),
        (HANDS.replace("previous", "next"), 3, "written_two_hands"),
        (f"landlord: {N}\nnext: {L}\nprevious: {P}", 2, "written_peasant_has_20"),
        (f"landlord: {L}\nnext: {N}\n{PLANE}", None, "written_few_hands"),
        (f"landlord: {L}\nnext: {N}\nlandlord: {PLANE}", None, "written_few_hands"),
        (f"A: {L[:-3]}\nB: {N}\nC: {P}", None, "written_no_landlord"),
        ("hello", None, "written_no_hands"),
        ("3\n" * 40_000, None, "written_too_long"),
        ("", None, "file_empty"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_is_refused_with_its_line(text, line_number, reason):
    with pytest.raises(ddz.DdzError) as caught:
        read(text)
    assert (caught.value.values.get("line_number"), caught.value.reason) == (line_number, reason)


def test_a_record_is_read_too():
    assert read(GAME.to_json(), rules="loose") == GAME
    with pytest.raises(ddz.RecordError, match="several games"):
        read(f"{GAME.to_json()}\n" * 2)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        *(
            (text, "3 pass 8")
            for text in ("3\n（不要）\n8", "3,,8", "地主,下家,上家\n3,,8", "3\n下家（不要）\n上家（8）")
        ),
        *((text, "3 pass 8") for text in ("地主: [3]\n下家: []\n上家: [8]", "player,move\n地主,3\n下家,\n上家,8")),
        *((text, "3 4 8") for text in ("3 // 4 // 8", "3,,\n4,,\n8,,", "3\n4 // fine\n8\n未完待续", "[3] [4] [8]")),
        *((text, "444+6") for text in ("444（带6）", "444 (with 6)", "444+6 (三带一)", "444+6（6444）")),
        *((text, "3 pass 8") for text in ("3\n[]\n8", "3\n/\n8", "地主：3\n下家：（放弃）\n8", "3（剩余19）\n过\n8")),
        *((text, "4 5") for text in ("叫牌：\n地主：3\n下家：过\n出牌：\n地主：4\n下家：5", "底分\n3\n4\n5")),
        ("地主 下家 上家\n3 4 8\n9 T J", "3 4 8 9 T J"),
        ("对子：33\n农民都不要\n4", "33 pass pass 4"),
        ("地主,上家,下家\n3,pass,9", "3 9 pass"),
        ("上家,地主,下家\n,3,4\n8,9,T", "3 4 8 9 T"),
        ("回合\t地主\t下家\t上家\n1\t3\t\t8\n2\t\t9", "3 pass 8 pass 9"),
        ("3,4,8\n9,,\nT,J,Q", "3 4 8 9 pass pass T J Q"),
        ("等待地主出牌\n地主出牌：3（理由：先走小牌）\n好牌！\n等待下家出牌\n下家出牌：pass", "3 pass"),
    ],
)
def test_no_part_of_a_move_is_dropped(text, moves):
    assert " ".join(map(str, read(HANDS + text).moves)) == moves


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((HANDS + text, "unread_aside") for text in ("444(6)", "88（留着对7）", "3\n下家：不要 4")),
        *((text, "other_variant") for text in ("癞子：7\n" + HANDS, HANDS + "3\n4（癞子）")),
        *((HANDS + text, "unread_aside") for text in ("3（没人要）\n4", "3\n4（撤回）", "333（三带一）")),
        (HANDS + "3\n（超时）\n8", "unreadable_cards"),
        (HANDS + "3\n?\n8", "unreadable_cards"),
        ("农民先出\n" + HANDS, "written_landlord_leads"),
        ("rules: loose\nrules: pagat\n" + HANDS, "written_said_twice"),
        ("ban: bomb\nban: rocket\n" + HANDS + "3\npass\n2222", "not_a_play"),
    ],
)
def test_what_is_not_understood_is_refused(text, reason):
    with pytest.raises(ddz.DdzError) as caught:
        read(text)
    assert reason in caught.value.reason


def test_two_legal_readings_are_refused():
    head = "地主：33445566778899TTJJQQ\n下家：344556677899TJKKK\n上家：38TJQQKAAAA2222BR\n"
    assert len(read(head + "3,4,8").moves) == 3
    with pytest.raises(ddz.NotationError, match="could go on 66, 77, 88 or 667788") as caught:
        read(head.replace("38TJ", "388J").replace("899TJK", "99TTJK") + "66,77,88")
    assert (caught.value.reason, caught.value.line_number) == ("written_two_readings", 4)
