"""What `ddz advise` shows."""

from collections import Counter

import ddz
from ddz._i18n.language import Language
from ddz.analysis import AdvisedMove, GameAdvice
from ddz.cli.play.display import offered, who
from ddz.cli.terminal.layout import aligned, padded, percent, width
from ddz.cli.terminal.screen import GOOD, Screen


def show_view(screen: Screen, advice: GameAdvice) -> None:
    language, view = screen.language, advice.view
    if view.landlord is not None:
        _show_hidden_hands(screen, advice)
    else:
        screen.tally(view.unseen, language.say("still out"), language.say("how many"))
    if view.last is not None and view.last_by is not None:
        screen.cards(view.last, language.say("to beat"), f"({language.role(view.last_by, view.landlord or 0)})")
    role = "" if view.landlord is None else language.role(view.seat, view.landlord)
    screen.cards(view.hand, role, language.say("you"), stress=True)


def _show_hidden_hands(screen: Screen, advice: GameAdvice) -> None:
    """A column for each rank that is still out. It folds where the terminal is too narrow."""
    language, view, counts = screen.language, advice.view, Counter(advice.unseen)
    labels = [language.say("still out"), language.say("how many")]
    labels += [f"{language.role(other.seat, view.landlord or 0)}, %" for other in advice.others]
    columns = [
        [language.face(rank), str(count), *(_share(other.chances[rank]) for other in advice.others)]
        for rank, count in counts.items()
    ]
    margin = max(map(width, labels)) + 1
    rows = start = [padded(label, margin) for label in labels]
    for column in columns:
        wide = max(3, *map(width, column)) + 1
        if rows != start and width(rows[0]) + wide > screen.columns:
            screen.write("\n".join(rows))
            rows = start
        rows = [row + " " * (wide - width(cell)) + cell for row, cell in zip(rows, column, strict=True)]
    screen.write("\n".join(rows))
    screen.say("(% is the chance that they hold at least one)")
    for other in advice.others:
        screen.write(
            language.say_count(
                "{who}: {count} card; a bomb or the rocket {chance}%",
                "{who}: {count} cards; a bomb or the rocket {chance}%",
                other.size,
                who=who(language, view, other.seat),
                chance=_share(other.bomb),
            )
        )


def _share(chance: float) -> str:
    """Of the sampled deals."""
    return percent(chance, chance in (0, 1))


def show_advice(screen: Screen, advice: GameAdvice, top: int) -> None:
    language, best = screen.language, advice.moves[0]
    rows = [[language.say("move"), language.say("chance to win"), language.say("points"), ""]]
    sure = next((each for each in advice.moves if each.is_sure), None)  # for points, it may be far down
    for each in dict.fromkeys([*advice.moves[:top], sure or best]):
        chance = f"{percent(each.chance, bool(each.is_sure))}%"
        rows.append([named(language, advice.view, each.move), chance, f"{each.points:+.1f}", _proof(language, each)])
    screen.write()
    screen.write("\n".join(aligned(rows)))
    screen.write()
    move = named(language, advice.view, best.move)
    if best.is_sure:
        screen.say(
            "Best: {move}. It wins against every possible deal of the unseen cards, if you keep to sure wins.",
            move=move,
            style=GOOD,
        )
    elif sure is not None:
        screen.say(
            "Best for points: {move}. But {sure} wins against every possible deal of the unseen cards.",
            move=move,
            sure=named(language, advice.view, sure.move),
            style=GOOD,
        )
    elif best.is_sure_if_partner_passes:
        screen.say(
            "Best: {move}. However the unseen cards lie, it wins if your partner passes whenever they may.",
            move=move,
            style=GOOD,
        )
    else:
        screen.say("Best: {move}.", move=move, style=GOOD)


def named(language: Language, view: ddz.View, move: ddz.Play | ddz.Bid) -> str:
    return language.move(move, offered(view))


def _proof(language: Language, move: AdvisedMove) -> str:
    if move.is_sure:
        return language.say("sure win")
    return language.say("sure if your partner passes") if move.is_sure_if_partner_passes else ""
