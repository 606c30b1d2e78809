"""Seeded random taps against a plain model of what was entered, while replies are late, out of order or lost."""

import random
from urllib.parse import parse_qsl

import pytest

import ddz
from ddz.sessions import GameSession
from support.browsing import saved_game, storage_with
from support.serving import wait_until

STEPS = 40

# Playwright's own taps would take ten times as long. Each is drawn before the next, as a finger's is.
_TAP = """async (selectors) => {
    for (const selector of selectors) {
        const target = document.querySelector(selector);
        if (!target || target.ariaDisabled === "true") throw new Error(`nothing to tap: ${selector}`);
        target.click();
        await Promise.resolve();
    }
}"""
_SHOWN = """() => [...document.querySelectorAll(".panel:not(.why) > .history td > :not(.later) > :first-child")]
    .map((move) => move.textContent)"""
_SIGNS = {"pass": "Pass", "B": "Black joker", "R": "Red joker", "BR": "Rocket"}


def tap(person, *selectors):
    person.page.evaluate(_TAP, selectors)


def play(person, cards):
    """Whoever is to move plays these cards, or passes."""
    if cards == "pass":
        return person.press("Pass")
    if person.page.locator(".deck").count():
        return tap(person, *(f'[data-rank="{rank}"]' for rank in cards), ".actions .primary")
    person.page.keyboard.press("Escape")
    raising = (f'.hand [aria-pressed="false"]:has([href="#card-{rank}"])' for rank in cards)
    return tap(person, *raising, ".actions .primary")


def disturb(person, screen, chance):
    """One thing that the network or the person does between moves."""
    what = chance.choices(["answer", "fail", "leave", "reload"], [12, 3, 2, 0.5])[0]
    if what in ("answer", "fail"):
        person.page.evaluate("([at, fails]) => network.release(at, fails)", [chance.randrange(99), what == "fail"])
        person.page.evaluate("dispatchEvent(new Event('online'))")
    elif what == "leave":
        tap(person, f'header a[href^="#/{"advise" if screen == "solve" else "solve"}"]')
        person.page.evaluate("at => network.release(at)", chance.randrange(99))
        tap(person, f'header a[href^="#/{screen}"]')
    else:
        assert person.stored  # it is all written
        person.reload()


def some_move(chance, hand, legal):
    """Mostly a legal one, as bare cards."""
    if legal and chance.random() < 0.9:
        move = chance.choice(sorted(legal, key=lambda move: len(move.cards))[:8])
        return "pass" if move == ddz.PASS else str(move.cards)
    return str(ddz.Hand("".join(chance.sample(str(hand).replace("R", ""), 2))))


def followed(start, moves):
    """The position after the legal moves, and the index of the first that isn't."""
    for at, move in enumerate(moves):
        try:
            start = start.after(move)
        except ddz.DdzError:
            return start, at
    return start, None


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("screen", ["solve", "advise"])
def test_where_every_move_is_entered(arrive, screen, seed):
    chance, game = random.Random(seed), ddz.Game(seed=seed, landlord=1, rules="standard")
    hands = [str(hand) for hand in game.hands]
    position = game.position()
    cards = f"hands={'-'.join(hands)}&turn=1" if screen == "solve" else f"hand={hands[0]}"
    person = arrive()
    person.visit("#/play")
    person.hold()
    for route in "hint", "advise":  # searches would only cost time here
        person.answer(route, 429, reason="server_busy", message="busy")
    person.visit(f"#/{screen}?v=1&{cards}&landlord=1&rules=standard")
    person.page.wait_for_selector(".hand, .deck")
    moves, undone = [], []

    for _ in range(STEPS):
        now, refused = followed(position, moves)
        seat = (1 + len(moves)) % 3
        hand = ddz.Hand(hands[seat]) - ddz.Hand("".join(moves[(seat - 1) % 3 :: 3]).replace("pass", ""))
        what = chance.choices(["move", "undo", "redo", "disturb"], [6, 1 if refused is None else 4, 1, 6])[0]
        if what == "move" and len(hand) > 6:
            move = some_move(chance, hand, now.legal_moves() if refused is None else [])
            play(person, move)
            moves.append(move)
            undone = undone[1:]
        elif what == "undo" and moves:
            tap(person, '[aria-label="Undo"]')
            undone.insert(0, moves.pop())
        elif what == "redo" and undone:
            tap(person, '[aria-label="Redo"]')
            moves.append(undone.pop(0))
        elif what == "disturb":
            disturb(person, screen, chance)
        shown = [sorted(text.replace("+", "")) for text in person.page.evaluate(_SHOWN)]
        assert shown == [sorted(_SIGNS.get(move, move.replace("T", "10"))) for move in moves]
        assert dict(parse_qsl(person.stored[f"place/{screen}"])).get("moves", "") == "-".join(moves)

    person.hold("hint", "advise")
    person.page.evaluate("Promise.all([...network.held].map(() => network.release(0)))")
    person.page.evaluate("dispatchEvent(new Event('online'))")
    person.page.wait_for_selector(".checking", state="detached")
    marked = person.page.locator(".history td > *").evaluate_all("all => all.map(it => !!it.querySelector('.refused'))")
    refused = followed(position if screen == "solve" else game.view(0), moves)[1]
    assert (marked.index(True) if True in marked else None) == refused
    assert person.moves == "-".join(moves)


@pytest.mark.parametrize("seed", range(2))
def test_against_the_bots(arrive, seed):
    chance = random.Random(seed)
    saved = saved_game(ddz.Game(seed=seed, landlord=0, rules="standard"))
    model = GameSession.from_json(saved["record"])
    person = arrive(stored=storage_with(saved))
    person.visit("#/play?v=1&game=1")
    person.sees("Your lead")
    person.hold()

    for _ in range(STEPS):
        can_move = person.page.locator('[aria-label="Hint"][aria-disabled="false"]').count()
        what = chance.choices(["move", "hint", "disturb"], [5, 1, 5])[0] if can_move else "disturb"
        if what == "move" and len(model.view.hand) > 3:
            legal = model.view.legal_moves()
            move = some_move(chance, model.view.hand, legal)
            play(person, move)
            if move == "pass" or any(str(each.cards) == move for each in legal):
                model.step(move)
                assert person.page.locator(".hand button").count() == len(model.view.hand)
            while model.is_bots_turn:
                model.step_bot()
        elif what == "hint":
            person.answer("game/hint", 429, reason="server_busy", message="busy")
            tap(person, '[aria-label="Hint"]')
        else:
            disturb(person, "play", chance)

    person.heal()
    wait_until(lambda: ddz.Game.from_json(person.games[0]["record"]) == model.game)
    assert len(person.games) == 1
    assert len(model.game.moves) > 6


@pytest.mark.parametrize("seed", range(2))
def test_in_a_puzzle(arrive, seed):
    chance, ours, theirs = random.Random(seed), "448999TJJQQAR", "336688TAA22B"
    start = ddz.Position(ours, theirs, rules="standard")
    person = arrive()
    person.visit(f"#/practice?v=1&puzzle=1-1&hands={ours}-{theirs}&rules=standard")
    person.hold("line", "puzzle/attempt", "explain")
    right, has_erred, is_won = [], False, False

    while not is_won:
        if person.page.get_by_role("button", name="Try again").count():
            person.press("Try again")
        elif not person.page.locator(".seat:last-child .hand").count() or chance.random() < 0.3:
            disturb(person, "practice", chance)
        else:
            moves = person.moves.replace("_", "+").split("-") if person.moves else []
            now, _ = followed(start, moves)
            assert [now.hands[0]] == [ddz.Hand(ours) - ddz.Hand("".join(right))]
            outcomes = {move: each.outcome for move, each in ddz.analyze(now).items()}
            errs = seed == 1 and "loss" in outcomes.values() and chance.random() < 0.4
            move = chance.choice([move for move in outcomes if (outcomes[move] == "loss") == errs])
            play(person, "pass" if move == ddz.PASS else str(move.cards))
            right += [] if errs else [str(move.cards)]
            has_erred, is_won = has_erred or errs, not errs and now.after(move).is_over

    tap(person, 'header a[href^="#/solve"]')
    person.heal()
    wait_until(lambda: not any(key.startswith("attempt/") for key in person.stored))
    assert person.stored["puzzle/1-1"]["mark"] == ("helped" if has_erred else "solved")
