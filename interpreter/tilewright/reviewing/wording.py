"""A review in a player's words. The terminal and the page share them."""

import re
from collections.abc import Iterator, Sequence

from tilewright.engine.state import Event, State, Value
from tilewright.engine.transcript import Answer
from tilewright.engine.wording import in_words
from tilewright.language.types import Type
from tilewright.reading.limits import PLAYERS
from tilewright.reading.words import counted, listed
from tilewright.reviewing.chances import PLAYOUTS
from tilewright.reviewing.history import Line
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.luck import Luck
from tilewright.reviewing.report import Review

# In standard deviations. Half of all games lie within the first, and nine in ten within the second.
_ORDINARY, _RARE = 0.67, 1.64
_SIDE_OF_A_SQUARE = re.compile(r"(?<=[0-9]):(?:[NESW]{1,3}|[a-z][\w-]*)(?::[0-9]+)?\b")

CHANCES_NOTE = (
    f"Bots finished the game {PLAYOUTS} times from each of these points. A figure can be out by 10 in 100 by chance,"
    " and people play otherwise than bots."
)
LUCK_NOTE = "What the draws in each player's turns were worth, against average ones, had they all been played well."
MISTAKES_NOTE = (
    "A move is judged only by what its player could know then. Its cost is the lead that it gave up on average,"
    " over many ways that the draws could have gone, as a bot reckons it. Playing the game out confirmed each of these."
)


def spaced(name: str) -> str:
    return re.sub("[-_]", " ", name)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def source_name(rule: str) -> str:
    return capitalised(spaced(rule))


def reason(event: Event) -> str:
    """A square is enough to find a feature by, so its side is left out."""
    return _SIDE_OF_A_SQUARE.sub("", event.why).replace("`", "") or spaced(event.rule)


def points(number: float) -> str:
    return counted(round(number), "point")


def chances(review: Review, turn: int) -> list[str]:
    """That the bots never won from there does not show that it cannot be done."""
    is_over = review.finished and turn == len(review.history.turns)
    extremes = {} if is_over else {"0%": "<1%", "100%": ">99%"}
    figures = (f"{share:.0%}" for share in review.chances[turn])
    return [extremes.get(figure, figure) for figure in figures]


def result(review: Review) -> str:
    outcome = review.outcome
    if not review.finished:
        turns = counted(len(review.history.turns), "turn")
        if_over = f"If it ended here: {_scores(review, outcome.final)}."
        return f"The game is not over. After {turns}: {_scores(review, outcome.scores)}. {if_over}"
    winners = [review.names[seat] for seat in outcome.match.state.winners]
    verdict = f"{listed(winners, most=PLAYERS) or 'Nobody'} {'share the win' if len(winners) > 1 else 'wins'}"
    return f"{verdict}. Final scores: {_scores(review, outcome.scores)}."


def _scores(review: Review, scores: Sequence[int]) -> str:
    return ", ".join(f"{score} for {name}" for name, score in zip(review.names, scores, strict=True))


def headlines(review: Review) -> list[str]:
    if review.mistakes:
        return [result(review), f"The costliest clear mistake: {mistake_heading(review, review.mistakes[0])}"]
    is_judged = review.study and review.history.turns
    return [result(review), *(["No move was found to be a clear mistake."] if is_judged else [])]


def caveats(review: Review) -> Iterator[str]:
    if review.study is None:
        yield "Chances, luck and mistakes need the native engine, which cannot play this game here."
        return
    if review.guessed:
        yield (
            f"The record does not list the draws from {listed(f'the {spaced(name)}' for name in review.guessed)},"
            " so those that no move shows are guesses. They are left out of the luck, and the rest is less sure."
        )
    if any(action.is_secret for action in review.setup.program.actions.values()):
        yield (
            "The bots can see choices that are made in secret. So such a choice and the rest of its turn are not"
            " judged, and later turns are judged as if it had been shown."
        )
    if not review.study.chances:
        yield "A rule failed in most of the games that the bots played on from this one. `verify` can show where."


def luck_in_words(luck: Luck) -> str:
    whole = round(luck.points)
    if abs(luck.points) <= _ORDINARY * luck.usual or not whole:
        verdict = "ordinary"
    else:
        verdict = ("very " if abs(luck.points) > _RARE * luck.usual else "") + ("lucky" if whole > 0 else "unlucky")
    if not whole:
        return f"{verdict}, worth the same as average draws"
    return f"{verdict}, worth about {points(abs(whole))} {'more' if whole > 0 else 'less'} than average draws"


def mistake_heading(review: Review, loss: Loss) -> str:
    return f"{review.names[loss.play.player]} gave up about {points(loss.points)} in turn {loss.play.line}."


def contrast(review: Review, loss: Loss) -> tuple[str, str]:
    """What was played, and what was better. Each tells only the play, and not the turn's moves before it."""
    earlier = loss.play.first - review.history.turns[loss.play.line - 1].answers.start
    played = moves_in_words(review, review.played(loss), loss.play.player, earlier)
    better = moves_in_words(review, loss.better, loss.play.player, earlier)
    if played == better:
        return played, f"{better} It differs as the picture shows."
    return played, better


def moves_in_words(review: Review, line: Line, player: int, start: int = 0) -> str:
    """From the answer `start` on. Where the moves pass to another player, it has their name."""
    answers = line.answers[start:]
    parts = []
    last_mover = player
    for answer in answers:
        mover = answer.decision.player
        if answer.action:
            parts.append((f"{review.names[mover]}: " if mover != last_mover else "") + _move(answer, line.after))
            last_mover = mover
    if len(parts) == 1 and any(answer.decision.player == player and not answer.action for answer in answers):
        return capitalised(f"{parts[0]}, and nothing more.")
    return capitalised(f"{'; '.join(parts) or 'pass'}.")


def _move(answer: Answer, after: State) -> str:
    """The picture shows which tile it is, and how it lies."""
    arguments = after.setup.program.actions[answer.action or ""].moves.arguments
    words = [spaced(answer.action or "")]
    goes_somewhere = sum(argument.type.name == "square" for argument in arguments) > 1
    prepositions = iter(("from", "to") if goes_somewhere else ())
    for value, argument in zip(answer.move, arguments, strict=True):
        if argument.type.name == "square":
            words.append(f"{next(prepositions, 'at')} {value}")
        elif argument.type.name != "rotation":
            words.append(_argument(value, argument.type, after, is_first=len(words) == 1))
    return " ".join(words)


def _argument(value: Value, type: Type, after: State, *, is_first: bool) -> str:
    match type.name:
        case _ if value is None:
            return in_words(after, value, type)
        case "tile":
            return "a tile"
        case "point":
            return f"at the top left corner of {value}"
        case "feature" | "segment":
            terrain = after.board.features[after.board.feature_of[value]].terrain
            return f"{'' if is_first else 'on '}the {spaced(terrain)}"
        case "symbol" | "kind":
            return f"{'' if is_first else 'with '}the {spaced(value)}"
    return in_words(after, value, type) if is_first else f"({in_words(after, value, type)})"
