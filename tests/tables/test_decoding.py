import gzip

import pytest

import ddz
from ddz._tables.files import SAMPLE_BYTES
from support.puzzle_files import positions, read

TABLE = "name,hands,landlord,turn,last,last_by\n{},{} 45,,,,\nb,34K 56 3,1,0,Q,2\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "typed", "hand", "encoding"),
    [
        *(("第一关", "3大王", "3R", encoding) for encoding in ("utf-8", "utf-8-sig", "gb18030", "utf-32")),
        *(("Уровень №1", "3ДД", "3QQ", encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1251")),
        ("a", "3小王", "3B", "gb18030"),
        ("a", "王炸", "BR", "gb18030"),
        ("残局入门", "3", "3", "gb18030"),
        ("игра", "3", "3", "cp1251"),
        ("a", "3-Чёрный джокер", "3B", "cp1251"),
    ],
)
def test_encodings_and_line_ends(name, typed, hand, encoding, end):
    first, second = read(TABLE.format(name, typed).replace("\n", end).encode(encoding)).puzzles
    assert (first.name, first.position, second.line_number) == (name, ddz.Position(hand, "45"), 3)


@pytest.mark.parametrize(("name", "encoding"), [("café", "cp1252"), ("ИГРА", "cp1251"), ("第一關", "big5")])
def test_any_other_encoding_can_be_named(name, encoding):
    assert read(TABLE.format(name, "3").encode(encoding), encoding=encoding).puzzles[0].name == name


def test_a_title_in_an_encoding_that_is_not_ours_is_not_passed_over():
    puzzles, errors, _ = read("3 4\ufffd\n\ufffd\ufffd\n地主:3\n农民:4")
    assert (puzzles, len(errors) > 0) == ([], True)


def test_past_a_sample_of_ascii_only_utf_8_is_read():
    content = ("#" * 999 + "\n") * (SAMPLE_BYTES // 1000) + "大王 3\n4 5\n"
    assert positions(content.encode()) == positions(content.encode("gb18030"), encoding="gb18030")
    with pytest.raises(ddz.ArgumentError) as raised:
        read(content.encode("gb18030"))
    assert (raised.value.reason, raised.value.encoding) == ("undecodable", "utf-8")


@pytest.mark.parametrize(
    "content", [b"PK\3\4\x14\0", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", gzip.compress(b"3 4", mtime=0)]
)
def test_what_is_not_text_is_refused(content):
    with pytest.raises(ddz.ArgumentError) as raised:
        read(content)
    assert raised.value.reason in ("not_text", "undecodable")
