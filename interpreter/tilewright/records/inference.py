"""Working out a record's draws from its moves, for a game that was typed in from the table.

It knows nothing of how the rules deal. It plays with the seed's draws until a move is refused. Then it puts a tile or
token that the move names in place of an earlier draw, the latest first, and keeps the first change with which the
record gets further. A draw that an earlier move needs cannot be changed, since the record would then fail sooner.
So hands, markets and tokens that are held for long all come out alike.
"""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, TilewrightError, span_of, with_note
from tilewright.reading.words import listed
from tilewright.records.attempts import Attempt, Attempts, Draws, changed
from tilewright.records.guesses import best_guess
from tilewright.records.record import Record

# The most work, in plays of the whole record.
_MOST_PLAYS = 300
# A die or token may bear on a move that does not name it. So many of the latest are tried with every value.
_UNNAMED_DRAWS = 3
# With more tiles than this left in the bags, the game is taken to be unfinished.
_MOST_DISCARDS = 4


def with_inferred_draws(record: Record, report: Report) -> Record:
    """As it was, unless the seed's draws from the bags that it does not list make a move illegal.

    Raises TilewrightError if a move names a thing of which none can be left.
    """
    if not record.turns or all(name in record.draws for name in (*record.program.bags, *record.program.dice)):
        return record
    attempts = Attempts(record)
    seeded = attempts.play({})
    if seeded is None or Code.ILLEGAL_MOVE.label not in (each.code for each in seeded.problems):
        return record
    search = _Search(attempts)
    found = search.mended(seeded)
    if found.problems:
        if note := search.shortage(found):
            raise TilewrightError([*report.problems, with_note(found.problems[0], note)])
    else:
        found = search.with_last_tiles_discarded(found, report)
        found = best_guess(attempts, found, report)
    inferred = frozenset(bag for bag in attempts.unlisted if found.draws[bag] or seeded.draws[bag])
    return replace(record, draws=attempts.dictated(found.draws), inferred=inferred)


class _Search:
    def __init__(self, attempts: Attempts) -> None:
        self.attempts = attempts
        self.record = attempts.record
        self.program = attempts.record.program
        self.tile_bags = [bag for bag in attempts.unlisted if attempts.item_of(bag) == "tile"]
        self.discards_tried: set[tuple[str, int]] = set()

    def mended(self, attempt: Attempt) -> Attempt:
        """The attempt that gets furthest."""
        most_lines = self.attempts.allowance(_MOST_PLAYS)
        while True:
            attempt = self.without_needless_discards(attempt)
            best = attempt
            for draws in self.mends(attempt) if attempt.refused else ():
                tried = self.attempts.play(draws, attempt)
                if tried and tried.reach > best.reach:
                    best = tried
                has_moved_on = (best.reach.lines, best.reach.moves) > (attempt.reach.lines, attempt.reach.moves)
                if has_moved_on or self.attempts.lines_played > most_lines:
                    break
            if best is attempt:
                return attempt
            attempt = best

    def named(self, attempt: Attempt) -> Iterator[tuple[str, str]]:
        """Each tile and token that the refused moves name, with a bag that it may have come from."""
        contents = attempt.match.state.setup.bag_contents
        for move in attempt.refused:
            arguments = self.program.actions[move.action].moves.arguments if move.action else ()
            for thing, argument in zip(move.arguments, arguments, strict=True):
                for bag in self.attempts.unlisted:
                    if self.attempts.item_of(bag) == argument.type.name and (
                        thing in contents[bag] or not contents[bag]
                    ):
                        yield bag, thing

    def mends(self, attempt: Attempt) -> Iterator[Draws]:
        draws = attempt.draws
        setup = attempt.match.state.setup
        for bag, thing in dict.fromkeys(self.named(attempt)):
            drawn = draws[bag]
            copies = [index for index, each in enumerate(drawn) if each == thing]
            is_used_up = len(copies) >= setup.bag_contents[bag].count(thing)
            for index in reversed(range(len(drawn))):
                if index not in copies:
                    yield changed(draws, bag, {index: thing})
                    for other in reversed(copies) if is_used_up else ():
                        yield changed(draws, bag, {index: thing, other: drawn[index]})
        for bag in self.attempts.unlisted:
            for index in list(reversed(range(len(draws[bag]))))[:_UNNAMED_DRAWS] if bag not in self.tile_bags else ():
                for thing in self.attempts.others(attempt.match.state, bag, index):
                    yield changed(draws, bag, {index: thing})

    def without_needless_discards(self, attempt: Attempt) -> Attempt:
        """The seed may have drawn a tile that fits nowhere, which the players never drew."""
        for discard in attempt.match.state.discards:
            for bag in self.tile_bags:
                drawn = attempt.draws[bag]
                first = len(attempt.starts[discard.turn - 2].state.draws[bag]) if discard.turn > 1 else 0
                for index in range(first, len(drawn)):
                    if drawn[index] != discard.tile or (bag, index) in self.discards_tried:
                        continue
                    tried = self.attempts.play({**attempt.draws, bag: drawn[:index] + drawn[index + 1 :]}, attempt)
                    is_as_far = tried is not None and tried.reach >= attempt.reach
                    if tried and is_as_far and _discards(tried, discard.turn) < _discards(attempt, discard.turn):
                        return self.without_needless_discards(tried)
                    self.discards_tried.add((bag, index))
        return attempt

    def shortage(self, attempt: Attempt) -> str:
        """Why no draw could give the refused move what it names, if it is that all were used."""
        refused_at = span_of(attempt.problems[0])
        state = attempt.match.state
        for move in attempt.refused:
            for bag, thing in self.named(replace(attempt, refused=(move,))) if move.span == refused_at else ():
                copies = state.setup.bag_contents[bag].count(thing)
                is_held = any(thing in there for place, there in state.held["tile"].items() if place[0] == "pile")
                laid = sum(each.tile.id == thing for each in state.board.tiles.values())
                if bag in self.tile_bags and not is_held and laid >= copies:
                    return f"the game has {copies} of `{thing}`, and earlier turns have laid that many"
        return ""

    def with_last_tiles_discarded(self, attempt: Attempt, report: Report) -> Attempt:
        """No move shows a tile that was discarded. If the few that are left could all have been, the game is over."""
        stop = self.attempts.stop(attempt)
        left = [(bag, tile) for bag in self.tile_bags for tile in stop.held["tile"].get(("pile", bag, None), ())]
        written = self.record.expected.get("scores")
        is_unfinished = self.record.turns[-1].goes_on or (written and written.points == tuple(stop.scores))
        if attempt.match.finished or is_unfinished or len(left) > _MOST_DISCARDS:
            return attempt
        longer: Attempt | None = attempt
        for bag, tile in left:
            if longer and not longer.match.finished:
                longer = self.with_discard(longer, bag, tile)
        if longer is None or not longer.match.finished:
            return attempt
        if not written:
            tiles = listed(f"`{tile}`" for _, tile in left)
            fault = f"no move lays {tiles}, which at times fitted nowhere, so the game is taken to be over"
            mend = "if it is not, give the scores so far under `expect`, as `scores`"
            report.add(Code.GUESSED_DRAWS, self.record.turns[-1].span, fault, mend)
        return longer

    def with_discard(self, attempt: Attempt, bag: str, tile: str) -> Attempt | None:
        stop = self.attempts.stop(attempt)
        drawn = stop.draws[bag]
        for index in reversed(range(len(drawn))):
            tried = self.attempts.play({**stop.draws, bag: (*drawn[:index], tile, *drawn[index:])}, attempt)
            if tried and not tried.problems and len(self.attempts.stop(tried).discards) > len(stop.discards):
                return tried
        return None


def _discards(attempt: Attempt, last_turn: int) -> int:
    return sum(discard.turn <= last_turn for discard in attempt.match.state.discards)
