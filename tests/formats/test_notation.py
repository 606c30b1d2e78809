import pytest
from hypothesis import given
from hypothesis import strategies as st

import ddz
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
        ("3-5-7", "357"),
        ("3" + " " * 999, "3"),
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
        ("A - 10", "write TJQKA"),
        ("joker 3", "the black one .* or the red one"),
        ("王3", "the black one .* or the red one"),
        ("[33, 4]", "'33' is not"),
        ("[王炸]", "must be one card"),
        ("[3, 4", "is not a card"),
        ("333+", r"at most one \+"),
        ("333+4+5", r"at most one \+"),
        ("pass", "is a pass"),
        ("3" + " " * 1000, "1,001 characters"),
        ("3" * 1001, "1,001 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ddz.NotationError, match=cause):
        ddz.Hand(text)


@pytest.mark.parametrize("text", ["pass", "PASS", " p ", "过", "不要", "要不起", "不出", "пас", "Пас", "'ｐａｓｓ'"])
def test_words_for_the_pass(text):
    assert ddz.classify(text) == ddz.PASS


@given(st.permutations(DECK), st.integers(3, 54), st.sampled_from(["", " ", ",", "-", "、", " - "]))
def test_any_order_case_and_separator(deck, size, separator):
    text = separator.join(deck[:size])
    assert str(ddz.Hand(text)) == str(ddz.Hand(text.lower())) == in_order(deck[:size])


@given(st.text("34TJBR+", max_size=7))
def test_the_compiled_reader_agrees_with_the_full_one(text):
    def read(text):
        try:
            return ddz.Hand(text), ddz.readings(text)
        except ddz.NotationError:
            return None

    assert read(text) == read(text + " ")


@given(st.text(st.one_of(st.characters(), st.sampled_from("310OTJBВТ王大+-[], ")), max_size=8))
def test_any_text_is_refused_or_reads_back(text):
    try:
        hand = ddz.Hand(text)
    except ddz.NotationError:
        return
    assert ddz.Hand(str(hand)) == hand
