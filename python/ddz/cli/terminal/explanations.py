"""Why a move wins or loses, as `ddz solve`, the play-along and the review show it."""

import ddz
from ddz._i18n.language import Language
from ddz.analysis import Explanation
from ddz.analysis._why_reasons import player
from ddz.cli.terminal.layout import aligned, wrapped
from ddz_core.base.errors import Message

_NO_BREAK = "\u00a0"  # keeps the cards of a play on one line


def verdict(explanation: Explanation, language: Language) -> str:
    move = language.cards(explanation.move)
    if explanation.outcome == ddz.Outcome.UNKNOWN:
        return language.say("There was no time to see whether {move} wins.", move=move)
    return language.say(
        "Why {move} wins:" if explanation.outcome == ddz.Outcome.WIN else "Why {move} loses:", move=move
    )


def explanation_lines(explanation: Explanation, language: Language, columns: int) -> list[str]:
    """Indented: the refutation, the line with a column for each player, and the reason."""

    def prose(text: str) -> list[str]:
        return [line.replace(_NO_BREAK, " ") for line in wrapped(text, max(columns - 2, 20))]

    def unbroken(_name: str, value: object) -> object:
        return language.cards(value).replace(" ", _NO_BREAK) if isinstance(value, ddz.Play) else value

    def sentence(message: Message) -> list[str]:
        text = language.message(message, shown=unbroken)
        return prose(language.say("{sentence}.", sentence=text[0].upper() + text[1:]))

    lines = []
    if explanation.refutation is not None and explanation.refuted_by is not None:
        lines += prose(_refutation(explanation.position, explanation.refutation, explanation.refuted_by, language))
    if len(explanation.line) > 2:
        lines += [f"  {row}" for row in _table(explanation, language)]
    if explanation.outcome != ddz.Outcome.UNKNOWN:
        lines += sentence(explanation.reason)
    lines += [line for remark in explanation.remarks for line in sentence(remark)]
    return [f"  {line}" for line in lines]


def _refutation(position: ddz.Position, reply: ddz.Play, seat: int, language: Language) -> str:
    who = language.message(player(position, seat))
    if reply != ddz.PASS:
        return language.say("The refutation: {who} plays {play}.", who=who, play=language.as_object(reply))
    if len(position.hands) == 3 and seat != position.landlord:
        return language.say("The refutation: the peasants just pass.")
    return language.say("The refutation: {who} just passes.", who=who)


def _table(explanation: Explanation, language: Language) -> list[str]:
    position, cells = explanation.position, [language.cards(move) for move in explanation.line]
    players = len(position.hands)
    roles = [language.role((position.turn + step) % players, position.landlord, players) for step in range(players)]
    cells += [""] * (-len(cells) % players)
    return aligned([roles, *(cells[at : at + players] for at in range(0, len(cells), players))])
