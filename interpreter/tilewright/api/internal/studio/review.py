"""A review as the Replay view shows it. Moves go by their index among all the answers of the game."""

from tilewright.api.internal import arguments
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.studio.art import Json
from tilewright.api.reviewing import _study
from tilewright.reading.documents import Document, Library
from tilewright.records.reader import read_record
from tilewright.records.replay import replay
from tilewright.reviewing import wording
from tilewright.reviewing.history import history_of
from tilewright.reviewing.judging import Loss
from tilewright.reviewing.report import Review
from tilewright.reviewing.study import guessed_bags


def reviewed(document: Document, library: Library, reporter: Reporter) -> Json:
    """With the command's default seed, so that the two agree. Raises TilewrightError."""
    record = read_record(document, library)
    outcome = replay(record, library.report)
    history = history_of(outcome.match)
    guessed = guessed_bags(history, record.inferred)
    review = Review(outcome, history, _study(history, guessed, 0, arguments.workers(None), reporter), guessed)
    return {
        "rules": record.program.origin.files,
        "headlines": wording.headlines(review),
        "caveats": list(wording.caveats(review)),
        "chances": [
            {"turn": turn, "shares": shares, "figures": wording.chances(review, turn)}
            for turn, shares in review.chances.items()
        ],
        "luck": list(map(wording.luck_in_words, review.luck)),
        "mistakes": [_mistake(review, loss) for loss in review.mistakes],
        "notes": wording.notes(),
    }


def _mistake(review: Review, loss: Loss) -> Json:
    """Both ways of playing go on from the `start` of their turn."""
    return {
        "heading": wording.mistake_heading(review, loss),
        "turn": loss.play.line,
        "start": review.history.turns[loss.play.line - 1].answers.start,
        "played": [answer.text for answer in review.played(loss).answers],
        "better": [answer.text for answer in loss.better.answers],
    }
