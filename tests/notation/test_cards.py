import pytest
from hypothesis import given
from hypothesis import strategies as st

import ddz
from ddz_core.plays.hand import with_own_joker
from support import table
from support.reference import DECK, in_order

CASES = [(row["text"], row["hand"]) for row in table("notation.tsv")]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *(case for case in CASES if case[1] != "error"),
        ("", ""),
        ("[]", ""),
        ("\ufeff“3” ‘4’", "34"),
        ("1O 100", "TTT"),
        ("777+4", "4777"),
        ("[3 3 4]", "334"),
        ("('black joker', 'RJ')", "BR"),
        ("3-3-3+bj", "333B"),
        ("ＢＪ，３", "3B"),
        ("BJ3", "3JB"),
        ("че\u0308рный джокер", "B"),
        ("В BJ", "JB"),
        ("J-A", "JA"),
        *(("10 TO A", "TJQKA"), ("3to7", "34567"), ("33 to 55", "334455"), ("9TO", "9TT"), ("Xx2", "2BR")),
        *(("SJ RJ", "BR"), ("S4 SJ RJ", "4JR"), ("(BWJ)3", "3B"), ("33-44", "3344"), ("333-444", "333444")),
        ("3-5-7", "357"),
        ("3" + " " * 999, "3"),
        *(("20", "T2"), ("33 20", "33T2"), ("[20]", "B"), ("[11]", "J"), ("[17, 17]", "22"), ("♠11 ♥12", "JQ")),
        *(("17 30", "2R"), ("[2, 16, 17]", "2BR"), ("【3，13】", "3K")),
        *(("CJ SJ", "JJ"), ("4d 5D", "45"), ("4d X", "4BR"), ("3s-7h", "37"), ("[S4, H10]", "4T"), ("S4 BJ RJ", "4BR")),
        *(("['x', 'X']", "BR"), ("Joker JOKER", "BR"), ("В zZ", "JBR"), ("little_joker", "B"), ("雙王", "BR")),
        *(("对66", "66"), ("一对 6 6", "66"), ("对K5", "5KK"), ("对三", "33"), ("对10", "TT"), ("单大王", "R")),
        *(("炸弹3", "3333"), ("对子：33", "33"), ("火箭BR", "BR"), ("王炸 大王 小王", "BR"), ("对2 2张3", "3322")),
        *(
            ("十到尖", "TJQKA"),
            ("8到4", "45678"),
            ("В到7", "789TJ"),
            ("顺子3-7", "34567"),
            ("顺子34567 对K", "34567KK"),
        ),
        *((text, "334455") for text in ("连对3到5", "对3到对5", "对3到5", "33到55", "連對334455")),
    ],
)
def test_reads(text, cards):
    assert str(ddz.Hand(text)) == cards


@pytest.mark.parametrize("text", [text for text, hand in CASES if hand == "error"])
def test_refuses(text):
    with pytest.raises(ddz.NotationError):
        ddz.Hand(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("33?", r"'\?' is not a card"),
        ("3А", "CYRILLIC CAPITAL LETTER A"),
        ("3\ud800", "U\\+D800"),
        ("3\0", "is not a card"),
        ("3 1", "lone 1"),
        ("33333", "5 cards of rank 3"),
        ("3" * 17, "17 cards of rank 3"),
        ("XY", "black joker twice"),
        ("RJ", r"red joker \(write R\), or a joker and a jack \(write JR\)"),
        ("333+BJ", "black joker"),
        ("王炸 BJ", "black joker"),
        ("Д-К-T", "a ten, or the Cyrillic Т, an ace"),
        ("Туз B", "the black joker, or the Cyrillic В, a jack"),
        ("3-7", r"two cards \(write 37\) or a straight \(write 34567\)"),
        ("33-66", r"just those cards \(write 3366\) or a chain \(write 33445566\)"),
        ("3x2", "could be a joker"),
        ("33 SJ", "black joker"),
        ("S4 SJ BJ", "jack of spades"),
        ("3 to 5", "is no chain"),
        ("A - 10", "write TJQKA"),
        ("joker 3", "the black one .* or the red one"),
        ("王3", "the black one .* or the red one"),
        ("[33, 4]", "'33' is not"),
        ("[王炸]", "must be one card"),
        ("[3, 4", "is not a card"),
        ("333+", "cards on both sides"),
        ("333++4", "cards on both sides"),
        ("888带", "cards on both sides"),
        ("5,20", r"joker, as DouZero numbers it \(write B\), or two cards \(write 2T\)"),
        ("3 3 3+30", "write R.*write 3T"),
        ("[17]", r"a two, as DouZero numbers it \(write 2\), or the red joker"),
        ("[2, 14, 15]", "beside a 2"),
        ("[16, 20]", "black joker twice"),
        ("[3, 18]", "'18' is not"),
        ("11", "lone 1"),
        ("3 11 K", "lone 1"),
        ("S4", "'S' is not a card"),
        ("S4 5", "'S' is not a card"),
        ("S4 BJ CJ", "jack of clubs"),
        ("w", "without a colour"),
        ("王王", "without a colour"),
        ("3鬼", "without a colour"),
        ("xx", "black joker twice"),
        ("Bob", "black joker twice"),
        ("bj BJ", "black joker twice"),
        ("王炸王炸", "black joker twice"),
        ("对大王", "red joker twice"),
        *((text, "isn't clear which cards") for text in ("对34", "对3-7", "炸弹33", "三张357", "对6 5 6")),
        *((text, "is no chain") for text in ("3到5", "J到2", "33到7", "对3到对4")),
        *((text, "of that kind") for text in ("连对345", "三带一33344", "三带二", "顺子33344")),
        ("三个T带В", "Latin T"),
        ("3..", "is not a card"),
        ("pass", "is a pass"),
        ("3" + " " * 1000, "1,001 characters"),
        ("3" * 1001, "1,001 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ddz.NotationError, match=cause):
        ddz.Hand(text)


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        "PASS",
        " p ",
        "过",
        "不要",
        "要不起",
        "不出",
        "不叫",
        "不抢",
        "不加倍",
        "过。",
        "пас",
        "Пас",
        "'ｐａｓｓ'",
    ],
)
def test_words_for_the_pass(text):
    assert ddz.classify(text) == ddz.PASS


@pytest.mark.parametrize(
    ("text", "play"),
    [
        *((text, "888+5") for text in ("888带5", "5带888", "三个八带五", "3个8带一张5", "三带一 8885", "8 8 8 带 5")),
        *((text, "888+55") for text in ("888帶對5", "三个8带一对5", "3个8带2个5", "三带二88855")),
        *((text, "3333+45") for text in ("3333+4+5", "4+5+3333", "四个3带4带5", "四带二333345")),
        ("11 11 11+3", "JJJ+3"),
        ("3 3 3带13", "333+K"),
        ("SA HA DA+C3", "AAA+3"),
        ("飞机333444555666", "333444555666"),
        ("飞机带单333444555666", "444555666+333"),
        ("333444555带666", "333444555+666"),
    ],
)
def test_a_play_as_it_is_called(text, play):
    assert str(ddz.classify(text, rules="loose")) == play


@given(st.permutations(DECK), st.integers(3, 54), st.sampled_from(["", " ", ",", "-", "、", " - "]))
def test_any_order_case_and_separator(deck, size, separator):
    text = separator.join(deck[:size])
    assert str(ddz.Hand(text)) == str(ddz.Hand(text.lower())) == in_order(deck[:size])


@given(st.text("234TJBR+", max_size=7))
def test_the_compiled_reader_agrees_with_the_full_one(text):
    def read(text):
        try:
            return ddz.Hand(text), ddz.readings(text)
        except ddz.NotationError:
            return None

    assert read(text) == read(text + " ")


@given(st.text(st.one_of(st.characters(), st.sampled_from("310OTJBВТ王大+-[], 对个到带Sx")), max_size=8))
def test_any_text_is_refused_or_reads_back(text):
    try:
        hand = ddz.Hand(text)
    except ddz.NotationError:
        return
    assert ddz.Hand(str(hand)) == hand


@pytest.mark.parametrize(
    ("text", "hand", "move"),
    [("王", "3B", "B"), ("joker", "3R", "R"), ("三个3带王", "333R", "3 3 3+R"), ("ВВВ+Джокер", "JJJB", "J J J+B")],
)
def test_a_joker_without_a_colour_is_the_one_that_the_hand_holds(text, hand, move):
    assert with_own_joker(text, ddz.Hand(hand)) == move


@pytest.mark.parametrize(("text", "hand"), [("王", "BR"), ("王", "3"), ("小王", "3R"), ("?", "3R"), ("pass", "3R")])
def test_any_other_move_stays_as_it_is(text, hand):
    assert with_own_joker(text, ddz.Hand(hand)) == text


def test_a_position_and_a_game_take_a_joker_without_a_colour():
    assert str(ddz.Position("3B", "4R").after("王").after("joker").last) == "R"
    with pytest.raises(ddz.NotationError, match="without a colour"):
        ddz.Position("3BR", "4").after("王")
    games = (ddz.Game(seed=seed, landlord=0) for seed in range(20))
    game = next(game for game in games if "B" in game.hands[0] and "R" not in game.hands[0])
    game.step("王")
    assert str(game.last) == "B"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *(("三个三带一个四", "3334"), ("三个三带一对四", "33344"), ("三三三带一个四", "3334")),
        *(("四个四带两个五", "444455"), ("三四五六七", "34567"), ("顺子 六 七 八 九 十", "6789T"), ("十JQKA", "TJQKA")),
    ],
)
def test_numerals_as_ranks(text, cards):
    assert ddz.Hand(text) == ddz.Hand(cards)


@pytest.mark.parametrize("text", ["三", "三四", "三K", "十三 十四", "二、3KK", "三K 四Q 二A"])
def test_a_numeral_that_may_be_no_rank(text):
    with pytest.raises(ddz.NotationError, match="could be a rank, a count or a part of a number"):
        ddz.Hand(text)
