"""The calls on a position with open hands: solving it, following a line, and puzzles."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Annotated, Any, Literal

from ddz._policy.advice import advised_move
from ddz._policy.rule_choice import under
from ddz._policy.solving import SolveOptions
from ddz._service.context import (
    Context,
    Moves,
    PastedText,
    Seed,
    TimedRequest,
    at_move,
    offering_other_rules,
    without_file,
)
from ddz._service.errors import ServiceReason
from ddz._service.wording import MessageJson
from ddz._shapes.analysis import ExplanationJson, Ideas, MadeMoveJson, MoveJson, made_in_turn
from ddz._shapes.declaring import ABSENT, Absent, Within, copied, inline, printed, shape
from ddz._shapes.positions import GivenPositionJson, PositionJson, RulesJson, SolvedJson
from ddz._solver.solutions import Outcome, Progress, Solution
from ddz.analysis._explain import explain
from ddz.analysis._ideas import idea_title, main_idea
from ddz.analysis._rules_note import rules_note
from ddz.puzzles._attempts import needs_three_players
from ddz.puzzles._generate import generate
from ddz.puzzles._read import read
from ddz.sessions._play_along import PlayAlong
from ddz_core.base.enums import Kind
from ddz_core.base.errors import ArgumentError, DdzError, IllegalPlayError, Message, PositionError
from ddz_core.game.errors import PositionReason
from ddz_core.game.position import Position
from ddz_core.plays.hand import Hand
from ddz_core.plays.play import Play
from ddz_core.plays.rules import Rules

# A position in our own fields, letters and kinds is taken as it stands. Any other object needs the reader of files.
Row = Annotated[dict[str, object], "A position as a row of a JSON Lines file has it, in any of its names and forms."]
AnyPosition = GivenPositionJson | Row
Notes = Annotated[Sequence[MessageJson] | Absent, "Only if there are any, as for a key of a row that is not read."]

_THIRD_SEAT = 2


def _position_of(context: Context, given: AnyPosition) -> tuple[Position, list[Message]]:
    if isinstance(given, GivenPositionJson) and set(given.rules.ban) <= set(Kind):
        return offering_other_rules(given.rules.to_rules(), given.under), []
    return offering_other_rules(Rules(), partial(_read_one, context, printed(given)))


def _if_any(context: Context, notes: Sequence[Message]) -> Notes:
    return context.wording.messages(notes) or ABSENT


def _read_one(context: Context, text: str, rules: Rules, **stand_ins: Any) -> tuple[Position, list[Message]]:
    """The one position of a text, and the reader's notes."""
    notes: list[Message] = []
    try:
        puzzles = list(islice(read(PastedText(context, text), rules=rules, on_note=notes.append, **stand_ins), 2))
    except DdzError as error:
        raise type(error)(without_file(error.message)) from None
    if len(puzzles) != 1:
        raise PositionError((ServiceReason.SEVERAL_POSITIONS if puzzles else ServiceReason.NO_POSITION)())
    return puzzles[0].position, list(map(without_file, notes))


@shape
class TextRequest:
    text: str


@shape
class CardsAnswer:
    cards: Hand


def read_cards(_context: Context, request: TextRequest) -> CardsAnswer:
    """Cards in any notation, as our letters."""
    return CardsAnswer(cards=Hand(request.text))


@shape
class ReadRequest(TextRequest):
    """The rules and the other fields stand in where the text is silent. A seat that it has no hand for doesn't."""

    landlord: int | None = None
    turn: int | None = None
    last: str | None = None
    last_by: int | None = None
    rules: RulesJson = inline()


@shape
class ReadAnswer:
    position: PositionJson
    notes: Sequence[MessageJson]


def read_position(context: Context, request: ReadRequest) -> ReadAnswer:
    """One position, from text in any form that a file of puzzles may have.

    If three hands name no landlord, the first is taken for it.
    """
    stand_ins = {name: getattr(request, name) for name in ("landlord", "turn", "last", "last_by")}
    position, notes = offering_other_rules(request.rules.to_rules(), partial(_pasted, context, request.text, stand_ins))
    return ReadAnswer(position=PositionJson.of(position), notes=context.wording.messages(notes))


def _pasted(context: Context, text: str, stand_ins: dict[str, object], rules: Rules) -> tuple[Position, list[Message]]:
    """How many hands the text has shows only in the reader's refusal."""
    try:
        return _read_one(context, text, rules, **stand_ins)
    except DdzError as error:
        if error.reason == PositionReason.LANDLORD_NEEDED:
            position, notes = _read_one(context, text, rules, **stand_ins | {"landlord": 0})
            return position, [ServiceReason.FIRST_IS_LANDLORD(), *notes]
        if error.reason == "out_of_range" and _THIRD_SEAT in stand_ins.values():
            return _read_one(
                context, text, rules, **{name: each for name, each in stand_ins.items() if each != _THIRD_SEAT}
            )
        raise


@shape
class SolveRequest(TimedRequest):
    position: AnyPosition = inline()
    all: Annotated[bool, "Solve every legal move."] = False
    shortest: bool = False
    best_score: bool = False


@shape
class SolveAnswer:
    solved: SolvedJson = inline()
    notes: Notes


def solve(context: Context, request: SolveRequest) -> SolveAnswer:
    """Who wins with open hands, as `ddz solve --json` prints it."""
    position, notes = _position_of(context, request.position)
    options = SolveOptions(
        time_limit=context.time_limit, every_move=request.all, shortest=request.shortest, best_score=request.best_score
    )
    result = options.solve(context.solver, position, context.report)
    return SolveAnswer(solved=SolvedJson.of(result), notes=_if_any(context, notes))


@shape
class HintRequest(TimedRequest):
    position: AnyPosition
    best_score: bool = False
    ideas: Annotated[bool, "Find the idea behind the move too."] = False


@shape
class HintAnswer:
    outcome: Outcome
    best: MoveJson | None
    doublings: int | None
    chance: Annotated[float | None, "That the side to move wins: 1 or 0 if that is proved, and else an estimate."]
    likely_move: Annotated[Play | None, "The best move if the outcome is proved, and else the one that looks best."]
    ideas: Ideas
    idea_title: Annotated[MessageJson | None, "Of the main idea. It doesn't give the move away."]
    notes: Notes


def hint(context: Context, request: HintRequest) -> HintAnswer:
    """The move to show a person: the quickest win or the longest defence, if a short search finds that."""
    position, notes = _position_of(context, request.position)
    best = _advised(context, position, best_score=request.best_score)
    idea = None
    if request.ideas and best.outcome == Outcome.WIN and best.move is not None:
        idea = main_idea(position, best.move, time_limit=context.time_limit, solver=context.solver)
    return copied(
        HintAnswer,
        best,
        best=None if best.move is None else MoveJson.of(best.move),
        ideas=[] if idea is None else [context.wording.sentence(idea)],
        idea_title=None if idea is None else context.wording.message(idea_title(idea.reason)),
        notes=_if_any(context, notes),
    )


def _advised(context: Context, position: Position, *, best_score: bool = False) -> Solution:
    return advised_move(
        position, best_score=best_score, time_limit=context.time_limit, progress=context.report, solver=context.solver
    )


@shape
class ExplainRequest(TimedRequest):
    position: AnyPosition
    move: str


@shape
class ExplainAnswer:
    explanation: ExplanationJson = inline()
    notes: Notes


def explain_move(context: Context, request: ExplainRequest) -> ExplainAnswer:
    """Why a move wins or loses."""
    position, notes = _position_of(context, request.position)
    move = offering_other_rules(position.rules, lambda rules: under(position, rules).parse_move(request.move))
    found = explain(position, move, time_limit=context.time_limit, progress=context.report, solver=context.solver)
    explanation = ExplanationJson.of(found, context.wording.sentence)
    return ExplainAnswer(explanation=explanation, notes=_if_any(context, notes))


@shape
class LineJson:
    """Moves that were made from a position, and the position after them."""

    start: PositionJson
    moves: Sequence[MadeMoveJson]
    position: PositionJson
    to_beat: MoveJson | None
    legal: Sequence[MoveJson]
    winner: int | None
    sides: Annotated[Sequence[Literal["landlord", "peasants"]], "By seat."]

    @staticmethod
    def of(line: PlayAlong) -> "LineJson":
        position = line.position
        return LineJson(
            start=PositionJson.of(line.start),
            moves=made_in_turn(line.start, line.moves),
            position=PositionJson.of(position),
            to_beat=None if position.last is None else MoveJson.of(position.last),
            legal=[] if position.is_over else list(map(MoveJson.of, position.legal_moves())),
            winner=position.winner,
            sides=["landlord" if seat == position.landlord else "peasants" for seat in range(len(position.hands))],
        )


@shape
class LineRequest:
    position: AnyPosition
    moves: Moves = ()
    drop_misfits: Annotated[bool, "Stop at the first move that can't be made, and don't refuse it."] = False


@shape
class LineAnswer:
    line: LineJson = inline()
    dropped: Sequence[str]
    notes: Sequence[MessageJson]


def follow(context: Context, request: LineRequest) -> LineAnswer:
    """The position after some moves, and its legal moves."""
    start, notes = _position_of(context, request.position)
    line = offering_other_rules(
        start.rules, lambda rules: _followed(under(start, rules), request.moves, drop_misfits=request.drop_misfits)
    )
    if note := rules_note(start):  # a link or a browser's storage may say `house` though nobody chose it
        notes.append(note)
    dropped = request.moves[len(line.moves) :]
    return LineAnswer(line=LineJson.of(line), dropped=dropped, notes=context.wording.messages(notes))


def _followed(start: Position, moves: Sequence[str], *, drop_misfits: bool = False) -> PlayAlong:
    line = PlayAlong(start)
    try:
        for number, move in enumerate(moves, 1):
            with at_move(number):
                line.step(move)
    except IllegalPlayError:
        if not drop_misfits:
            raise
    return line


@shape
class PuzzleRequest(TimedRequest):
    level: Annotated[int | None, Within(1, 5), "It may be left out with an `idea`."] = None
    cards: Annotated[int, "The most in a hand."] = 10
    players: Annotated[int | None, "By default two, or three for an idea that needs them."] = None
    idea: Annotated[str | None, "One that the route `ideas` lists."] = None
    seed: Seed = 0
    rules: RulesJson = inline()


@shape
class PuzzleAnswer:
    position: PositionJson
    ideas: Annotated[Sequence[str], "The names of those behind its first move, the main one first."]


def puzzle(context: Context, request: PuzzleRequest) -> PuzzleAnswer:
    """The puzzle of a seed.

    Its first move wins under every preset, so nobody is marked wrong for playing by their own table's rules.
    """
    if request.level is None and request.idea is None:
        raise ArgumentError(ServiceReason.MISSING_FIELD(field="level"))
    usual_players = 3 if request.idea is not None and needs_three_players(request.idea) else 2
    started = perf_counter()

    def report(_made: int) -> None:
        context.report(Progress(seconds=perf_counter() - started, nodes=0, moves_done=0, moves_total=0))

    puzzles = generate(
        1,
        level=request.level,
        cards=request.cards,
        players=usual_players if request.players is None else request.players,
        idea=request.idea,
        seed=request.seed,
        rules=request.rules.to_rules(),
        any_rules=True,
        time_limit=context.time_limit,
        progress=report,
    )
    for found in puzzles:
        return PuzzleAnswer(position=PositionJson.of(found.position), ideas=found.grade.ideas if found.grade else ())
    raise context.out_of_time()


@shape
class AttemptRequest:
    position: AnyPosition
    moves: Moves = ()
    move: str


@shape
class AttemptAnswer:
    outcome: Outcome
    line: Annotated[LineJson, "As it was, if the move loses."]
    notes: Notes


def attempt(context: Context, request: AttemptRequest) -> AttemptAnswer:
    """Judges the next move of the seat that moved first. If it keeps the win, the solver answers for the others."""
    start, notes = _position_of(context, request.position)
    line = offering_other_rules(start.rules, lambda rules: _attempted(under(start, rules), request))
    outcome = Outcome.WIN
    while not (position := line.position).is_over and position.turn != line.seat:
        reply = _advised(context, position)
        if reply.move is None:
            raise context.out_of_time()
        if (reply.outcome == Outcome.WIN) != position.same_side(position.turn, line.seat):
            outcome = Outcome.LOSS
            line.undo()
            break
        line.step(reply.move)
    return AttemptAnswer(outcome=outcome, line=LineJson.of(line), notes=_if_any(context, notes))


def _attempted(start: Position, request: AttemptRequest) -> PlayAlong:
    line = _followed(start, request.moves)
    if line.position.turn != line.seat and not line.position.is_over:
        raise IllegalPlayError(ServiceReason.NOT_YOUR_TURN())
    line.step(request.move)
    return line
