"""A review in a player's words. The terminal and the page share them."""

import re
from collections.abc import Iterator, Sequence

from tilewright.engine.player_wording import for_players
from tilewright.engine.state import Event, State, Value
from tilewright.engine.transcript import Answer
from tilewright.language.types import Type
from tilewright.reviewing.chances import PLAYOUTS
from tilewright.reviewing.history import Line
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.luck import Luck
from tilewright.reviewing.report import Review
from tilewright.simulation.plain_words import capitalised, points_counted
from tilewright.translation import N_, Catalogue, listed

_ = Catalogue("verdicts").gettext
ngettext = Catalogue("verdicts").ngettext

# In standard deviations. Half of all games lie within the first, and nine in ten within the second.
_ORDINARY, _RARE = 0.67, 1.64
_SIDE_OF_A_SQUARE = re.compile(r"(?<=[0-9]):(?:[NESW]{1,3}|[a-z][\w-]*)(?::[0-9]+)?\b")

LUCK_NOTE = N_("What the draws in each player's turns were worth, against average ones, had they all been played well.")
MISTAKES_NOTE = N_(
    "A move is judged only by what its player could know then. Its cost is the lead that it gave up on average,"
    " over many ways that the draws could have gone, as a bot reckons it. Playing the game out confirmed each of these."
)


def notes() -> dict[str, str]:
    chances = _(
        "Bots finished the game {times} times from each of these points. A figure can be out by 10 in 100 by chance,"
        " and people play otherwise than bots.",
        times=PLAYOUTS,
    )
    return {"chances": chances, "luck": _(LUCK_NOTE), "mistakes": _(MISTAKES_NOTE)}


def spaced(name: str) -> str:
    return re.sub("[-_]", " ", name)


def source_name(rule: str) -> str:
    return capitalised(spaced(rule))


def points_by_source(review: Review) -> dict[str, list[int]]:
    vocabulary = review.setup.program.vocabulary
    sources = review.points_by_rule().items()
    names = [source_name(vocabulary.called(rule)) for rule, _points in sources]
    # Two rules that are called alike keep their own names.
    return {
        name if names.count(name) == 1 else rule: list(points)
        for name, (rule, points) in zip(names, sources, strict=True)
    }


def reason(event: Event) -> str:
    """A square is enough to find a feature by, so its side is left out."""
    return _SIDE_OF_A_SQUARE.sub("", event.why).replace("`", "") or spaced(event.rule)


def points(number: float) -> str:
    return points_counted(round(number))


def chances(review: Review, turn: int) -> list[str]:
    """That the bots never won from there does not show that it cannot be done."""
    is_over = review.finished and turn == len(review.history.turns)
    extremes = {} if is_over else {"0%": "<1%", "100%": ">99%"}
    figures = (f"{share:.0%}" for share in review.chances[turn])
    return [extremes.get(figure, figure) for figure in figures]


def result(review: Review) -> str:
    outcome = review.outcome
    scores = _scores(review, outcome.scores)
    if not review.finished:
        return ngettext(
            "The game is not over. After {n:,} turn: {scores}. If it ended here: {final}.",
            "The game is not over. After {n:,} turns: {scores}. If it ended here: {final}.",
            len(review.history.turns),
            scores=scores,
            final=_scores(review, outcome.final),
        )
    winners = [review.names[seat] for seat in outcome.match.state.winners]
    verdict = ngettext("{names} wins.", "{names} share the win.", len(winners), names=listed(winners))
    return f"{verdict if winners else _('Nobody wins.')} {_('Final scores: {scores}.', scores=scores)}"


def _scores(review: Review, scores: Sequence[int]) -> str:
    return ", ".join(
        _("{score} for {name}", score=score, name=name) for name, score in zip(review.names, scores, strict=True)
    )


def headlines(review: Review) -> list[str]:
    if review.mistakes:
        worst = mistake_heading(review, review.mistakes[0])
        return [result(review), _("The costliest clear mistake: {mistake}", mistake=worst)]
    is_judged = review.study and review.history.turns
    return [result(review), *([_("No move was found to be a clear mistake.")] if is_judged else [])]


def caveats(review: Review) -> Iterator[str]:
    if review.study is None:
        yield _("Chances, luck and mistakes need the native engine, which cannot play this game here.")
        return
    if review.guessed:
        called = review.setup.program.vocabulary.called
        yield _(
            "The record does not list the draws from {bags},"
            " so those that no move shows are guesses. They are left out of the luck, and the rest is less sure.",
            bags=listed(_("the {bag}", bag=spaced(called(name))) for name in review.guessed),
        )
    if any(action.is_secret for action in review.setup.program.actions.values()):
        yield _(
            "The bots can see choices that are made in secret. So such a choice and the rest of its turn are not"
            " judged, and later turns are judged as if it had been shown."
        )
    if not review.study.chances:
        yield _("A rule failed in most of the games that the bots played on from this one. `verify` can show where.")


def luck_in_words(luck: Luck) -> str:
    whole = round(luck.points)
    if not whole:
        return _("ordinary, worth the same as average draws")
    if abs(luck.points) <= _ORDINARY * luck.usual:
        verdict = _("ordinary")
    elif abs(luck.points) > _RARE * luck.usual:
        verdict = _("very lucky") if whole > 0 else _("very unlucky")
    else:
        verdict = _("lucky") if whole > 0 else _("unlucky")
    if whole > 0:
        return _("{luck}, worth about {points} more than average draws", luck=verdict, points=points(whole))
    return _("{luck}, worth about {points} less than average draws", luck=verdict, points=points(-whole))


def mistake_heading(review: Review, loss: Loss) -> str:
    return _(
        "{name} gave up about {points} in turn {turn}.",
        name=review.names[loss.play.player],
        points=points(loss.points),
        turn=loss.play.line,
    )


def contrast(review: Review, loss: Loss) -> tuple[str, str]:
    """What was played, and what was better. Each tells only the play, and not the turn's moves before it."""
    earlier = loss.play.first - review.history.turns[loss.play.line - 1].answers.start
    played = moves_in_words(review, review.played(loss), loss.play.player, earlier)
    better = moves_in_words(review, loss.better, loss.play.player, earlier)
    if played == better:
        return played, f"{better} {_('It differs as the picture shows.')}"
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
        return capitalised(_("{move}, and nothing more.", move=parts[0]))
    return capitalised(f"{'; '.join(parts) or _('pass')}.")


def _move(answer: Answer, after: State) -> str:
    """The picture shows which tile it is, and how it lies."""
    program = after.setup.program
    arguments = program.actions[answer.action or ""].moves.arguments
    name = program.vocabulary.called(answer.action or "")
    # A translated name is a whole phrase, which already says that a tile is laid.
    is_a_phrase = name != answer.action
    words: list[str] = []
    goes_somewhere = sum(argument.type.name == "square" for argument in arguments) > 1
    places = iter((N_("from {square}"), N_("to {square}")) if goes_somewhere else ())
    for value, argument in zip(answer.move, arguments, strict=True):
        if argument.type.name == "square":
            words.append(_(next(places, N_("at {square}")), square=str(value)))
        elif argument.type.name != "rotation" and not (is_a_phrase and argument.type.name == "tile"):
            words.append(_argument(value, argument.type, after, is_first=not words))
    return " ".join([spaced(name), *words])


def _argument(value: Value, type: Type, after: State, *, is_first: bool) -> str:
    called = after.setup.program.vocabulary.called
    match type.name:
        case _ if value is None:
            return for_players(after, value, type)
        case "tile":
            return _("a tile")
        case "point":
            return _("at the top left corner of {square}", square=str(value))
        case "feature" | "segment":
            thing = spaced(called(after.board.features[after.board.feature_of[value]].terrain))
            return _("the {thing}", thing=thing) if is_first else _("on the {thing}", thing=thing)
        case "symbol" | "kind":
            thing = spaced(called(value))
            return _("the {thing}", thing=thing) if is_first else _("with the {thing}", thing=thing)
    return for_players(after, value, type) if is_first else f"({for_players(after, value, type)})"
