import doctest
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

import ddz

PUZZLE = "RAQQJJT999844 B22AAT886633"


@pytest.fixture
def play(cli):
    """The output that follows the start, and each line typed."""

    def run(arguments, *typed):
        status, out, _ = cli(f"solve {arguments} --interactive", *typed)
        assert status == 0
        return re.split(r"^> .*\n", out, flags=re.MULTILINE)

    return run


def rows(screen):
    """Each row of cards, run together."""
    return [re.sub("[│ ]", "", row) for row in re.findall("│.*│", screen)]


def test_the_manual_shows_a_real_session(cli):
    page = (Path(__file__).parents[2] / "docs/solving.md").read_text(encoding="utf-8")
    arguments, shown = re.findall(r"```text\n\$ ddz ([^\n]*--interactive)\n(.*?)```", page, re.DOTALL)[0]
    out = cli(arguments, *re.findall(r"^> ?(.*)", shown, re.MULTILINE)).out.replace("> \n", ">\n")
    assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS | doctest.DONT_ACCEPT_BLANKLINE), out


def test_a_game_to_its_end_and_the_next_level(play):
    screens = play("3R 4", "", "", "", "new", "K", "3", "", "", "", "k", "quit")
    assert "You win: play R." in screens[0]
    assert rows(screens[1]) == ["3", "4", "R"]
    assert "What did the peasant play (Enter for pass)?" in screens[1]
    assert "You have won." in screens[3]
    assert "You win: play K." in screens[9]
    assert "You have won." in screens[10]


def test_another_move_than_the_advised_one_and_back(play):
    screens = play(PUZZLE, "4", "2", "undo", "u", "undo", "8", "T", "restart")
    assert "lost against best play" in screens[1]
    assert "To hold out longest: " in screens[2]
    assert screens[3] == screens[1]
    assert screens[4] == screens[8] == screens[0][screens[0].index("\nlandlord") :]
    assert screens[5].startswith("No move has been made.")
    assert "You win, whatever comes now." in screens[6]


def test_a_lost_position_gets_the_longest_defence(play):
    screens = play("55J 7JKK", "")
    assert "This position is lost against best play.\nTo hold out longest: play J." in screens[0]
    assert rows(screens[1]) == ["55", "7JKK", "J"]


def test_all_winning_moves(play):
    assert play("3KK2 4AA 55B --landlord 1 --last 6 --last-by 1", "moves")[1].startswith(
        "Winning moves for the previous player: K 2\n"
    )
    assert play("34 5", "moves")[1].startswith("No move wins for the landlord.")


@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        ("5?", "Can't read '5?': '?' is not a card."),
        ("3" * 5000, "at most 1,000"),
        ("\x1b[2J", "Can't read '\\x1b[2J'"),
        ("B B", "Can't read 'B B': it has the black joker twice"),
        ("hlep", "Can't read 'hlep'. Did you mean help?"),
        ("Restrat", "Did you mean restart?"),
        ("pas", "Did you mean pass?"),
        ("отмна", "Did you mean отмена?"),
        ("qq", "QQ is not in the hand 3345KK."),
        ("34", "34 is not a play: two cards must be a pair or both jokers."),
        ("33", "33 doesn't beat 44: its rank must be higher."),
        ("K", "K doesn't beat 44: it is a single"),
    ],
)
def test_a_bad_move_is_explained_and_asked_again(play, typed, explanation):
    screens = play("3345KK 678 --last 44", typed, "kk")
    assert explanation in " ".join(screens[1].split())
    assert "Your move" in screens[1]
    assert rows(screens[2]) == ["3345", "678", "KK"]


def test_enter_without_an_offered_move_says_what_to_type(play):
    screens = play("3R 55", "3", "", "5", "p", "")
    assert screens[2].startswith("Type the cards of the play, pass or help.")
    assert "(Enter for 5)" in screens[4]


def test_a_command_that_ends_an_edit_says_that_nothing_changed(play):
    screens = play("3R 4", "edit", "5R", "undo")
    assert screens[3].startswith("The hands are left as they were.")
    assert rows(screens[3]) == ["3R", "4"]


def test_hint_lists_the_winning_moves(play):
    assert play("3R 4", "hint")[1].startswith("Winning moves for the landlord: R")


def test_the_questions_about_a_level_name_their_commands(play):
    screens = play("", "34", "restrt", "5", "", "peasnt")
    assert screens[0].startswith("Commands: back, restart, rules, help, quit\n")
    assert "Did you mean restart?" in screens[2]
    assert "Did you mean peasant?" in screens[5]


def test_a_leader_may_not_pass(play):
    assert "pass is not allowed" in play("34 5", "p")[1]


def test_the_partner_may_play_otherwise(play):
    screens = play("34 5A 6 --landlord 2", "3", "5", "6")
    assert "You win with this move from your partner: A." in screens[1]
    assert "What did the next player play" not in screens[1]
    assert "What did the previous player play (Enter for A)?" in screens[1]
    assert "lost against best play" in screens[2]
    assert "You have lost." in screens[3]
    assert "seat" not in "".join(screens)


def test_a_corrected_hand_keeps_the_moves_that_still_fit(play):
    screens = play("345B 67R", "3", "6", "edit", "345R", "", "", "67B", "edit", "", "78B")
    assert "That can't be: the hands have the red joker twice" in screens[5]
    assert rows(screens[7]) == ["45R", "7B", "6"]
    assert "6 no longer fits" in screens[10]
    assert rows(screens[10]) == ["45R", "78B", "3"]


def test_it_asks_for_a_level(play):
    typed = ["3456789TJQKA" * 2, "3 3 10", "333", "44", "5 6", "", "2", "1", "3-7", "9", "landlord"]
    screens = play("", *typed)
    assert "a hand has 24 cards" in screens[1]
    assert "5 cards of rank 3" in screens[3]
    assert "Type one of: 1, 2, 3" in screens[6]
    assert "could be two cards" in screens[9]
    assert rows(screens[-2]) == ["33T", "44", "56", "9"]
    assert re.search(
        r"previous .*\nyou .*\nto move .*\nlandlord .*\n.*\n.*\nnext .*\nyour partner .*\npassed", screens[-2]
    )


def test_the_other_side_may_start(play):
    assert "What did the peasant play?" in play("", "3R", "45", "", "2", "")[-2]


def test_flags_answer_questions_unless_they_are_impossible(play):
    assert rows(play("--last 5", "3R", "46", "")[-2]) == ["3R", "46", "5"]
    screens = play("--turn 2", "3R", "46", "", "3R", "46", "", "", "")
    assert "That can't be" in screens[3]
    assert rows(screens[-2]) == ["3R", "46"]


def test_it_goes_on_in_the_language_of_the_cards(play):
    screens = play("", "3 大王", "4", "", "", "", "过", "提示", "大王", "撤销", "退出")
    assert "必胜：出 大王。" in screens[5]
    assert "不能“不要”" in screens[6]
    assert "地主必胜的出法：大王" in screens[7]
    assert screens[5].endswith(screens[9])
    assert "Your move" in play("3R 45 --lang en", "大王", "不要")[2]


@pytest.mark.parametrize("lang", ["en", "ru", "zh"])
def test_it_fits_80_columns_without_colour(play, lang):
    arguments = f"3445566778899TTJQKBR 333 2222 --landlord 0 --lang {lang} --time-limit 0"
    out = "".join(play(arguments, "help", "moves", "3456", "445566778899TT", "edit", "", "", ""))
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "\x1b" not in out


def test_at_a_limit_the_game_goes_on_from_an_estimate(play):
    screens = play(f"{PUZZLE} --time-limit 0", "")
    guess = ddz.solve(ddz.Position(*PUZZLE.split()), time_limit=0)
    assert f"the outcome is unknown. Your chance is about {guess.chance:.0%}." in " ".join(screens[0].split())
    assert f"Unproved, but it looks best to play {guess.likely_move}.\nYour move (Enter for" in screens[0]
    assert rows(screens[1])[-1] == str(guess.likely_move)


def test_it_asks_for_the_rules_and_the_bans(play):
    screens = play("", "standrad", "Standard", "bombs", "三带二, bomb", "44455", "6662", "", "", "")
    assert "Did you mean standard?" in screens[1]
    assert "a banned kind must be one of" in screens[3]
    assert "Rules: standard without triple_pair, bomb" in screens[9]
    assert "lost against best play" in screens[9]


def test_it_goes_back_a_question_at_a_time(play):
    typed = ["3R", "4", "5", "back", "back", "66", "", "2", "back", "1", ""]
    screens = play("", *typed)
    assert (screens[4], screens[5], screens[9]) == (screens[2], screens[1], screens[7])
    assert rows(screens[-2]) == ["3R", "66"]


def test_rules_from_flags_are_asked_only_on_the_way_back(play):
    screens = play("--ban bomb", "back", "-", "3R", "4", "", "", "", "rules")
    assert "Your cards:" in screens[0]
    assert "Enter keeps bomb" in screens[1]
    assert re.search(r"Rules: house\n(?s:.*)bomb +7777", screens[8])


def test_a_move_that_throws_the_win_away_says_so_and_asks_nothing_more(play):
    screens = play("3KK 4A", "3", "A", "undo", "undo", "KK")
    assert "3 throws the win away.\n  Keep control: 3 gives up the lead for good." in screens[1]
    assert "The refutation: the peasant plays A." in screens[1]
    assert "Type undo to take it back." in screens[1]
    assert rows(screens[2]) == ["KK", "4", "A"]
    assert [at for at, screen in enumerate(screens) if "throws" in screen] == [1, 3]


def test_no_win_is_thrown_away_by_the_other_side_or_in_a_lost_position(play):
    assert not any("throws" in screen for screen in play("34 5A", "3", "pass", "4"))


@pytest.mark.parametrize("word", ["why", "为什么", "почему"])
def test_why_explains_the_advised_move(play, word):
    screens = play("3KK 4A", word, "", word)
    assert screens[1].startswith("Why KK wins:\n  The weak card last: they can't beat KK")
    assert screens[3].startswith("No move is advised now.")
