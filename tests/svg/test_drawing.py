import subprocess
import sys
from xml.etree import ElementTree

import pytest

import ddz

SVG = "{http://www.w3.org/2000/svg}"


def drawn(document: str) -> list[str]:
    """The letters of each row of cards. Whatever the document refers to must be in it."""
    root = ElementTree.fromstring(document)
    ids = {f"#{each.get('id')}" for each in root.iter()}
    rows: dict[str | None, str] = {}
    for use in root.iter(f"{SVG}use"):
        assert use.get("href") in ids
        if use.attrib["href"].startswith("#card-"):
            rows[use.get("y")] = rows.get(use.get("y"), "") + use.attrib["href"][-1]
    return list(rows.values())


def test_the_sprite_has_every_card_and_suits_a_strict_content_security_policy():
    root = ElementTree.fromstring(ddz.svg.sprite())
    symbols = {each.get("id"): each.get("viewBox") for each in root.iter(f"{SVG}symbol")}
    assert symbols == {f"card-{name}": "0 0 60 84" for name in [*"3456789TJQKA2BR", "back"]}
    assert "style" not in ddz.svg.sprite()
    assert not list(root.iter(f"{SVG}text"))  # so no font can change a card
    assert len(ddz.svg.sprite()) < 8000


@pytest.mark.parametrize(("cards", "rows"), [("3 10 大王 3", ["RT33"]), (ddz.classify("9994"), ["9994"]), ("", [])])
def test_a_hand_is_drawn_from_its_highest_card(cards, rows):
    assert drawn(ddz.svg.hand(cards)) == rows


def test_the_play_to_beat_lies_beside_the_hand_that_made_it():
    position = ddz.Position("3KK", "45", "6B", landlord=1, turn=2, last="777+9", last_by=1)
    assert drawn(ddz.svg.position(position)) == ["KK3", "547779", "B6"]
    texts = ElementTree.fromstring(ddz.svg.position(position)).iter(f"{SVG}text")
    assert [(each.text, each.get("font-weight")) for each in texts] == [
        ("0 peasant", "normal"),
        ("1 landlord", "normal"),
        ("2 peasant", "bold"),
    ]


def test_a_finished_position_is_drawn():
    assert drawn(ddz.svg.position(ddz.Position("3", "45").after("3"))) == ["3", "54"]


def test_labels_stay_text():
    document = ddz.svg.position(ddz.Position("3", "4"), labels=['<script>"&', "农民\x00"])
    assert [each.text for each in ElementTree.fromstring(document).iter(f"{SVG}text")] == ['<script>"&', "农民 "]
    with pytest.raises(ddz.ArgumentError, match="each of the 2 seats"):
        ddz.svg.position(ddz.Position("3", "4"), labels=["one"])


def test_a_position_draws_itself_and_only_then_loads_the_drawing():
    program = "import sys, ddz; assert 'ddz.svg' not in sys.modules; print(ddz.Position('3KK', '4A')._repr_svg_())"
    assert drawn(subprocess.check_output([sys.executable, "-c", program], text=True)) == ["KK3", "A4"]
