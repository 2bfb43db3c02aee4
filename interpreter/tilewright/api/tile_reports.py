"""What a tile set holds and lacks, and how its tiles fare in play."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments, seats
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.tiles import Tiles, open_tiles
from tilewright.api.languages import takes_language
from tilewright.api.progress import OnProgress
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules
from tilewright.bots.builtin import RANDOM, TRAINED, Bot, built_in, is_trained
from tilewright.reading import endings, limits
from tilewright.reading.writing import write_whole
from tilewright.render.tile_report import as_text
from tilewright.simulation.engine_choice import compile_natively
from tilewright.simulation.job import Simulation
from tilewright.tile_report.play import TileGames, TilePlay
from tilewright.tile_report.subject import TileSubject
from tilewright.tile_report.survey import make_survey, playable, usual_games
from tilewright.tileset.model import TileSet
from tilewright.tileset.survey import Survey


@dataclass(frozen=True)
class TileReport(Result):
    """`figures` has an attribute for each key of the JSON. `base` has the same for any set that this one extends."""

    figures: Survey = field(repr=False)
    base: Survey | None = field(repr=False)
    _tileset: TileSet = field(repr=False, compare=False)

    def to_rows(self) -> list[Row]:
        """One for each tile."""
        return [{"tile": id, **asdict(figures)} for id, figures in self.figures.by_tile.items()]

    def save_html(self, path: Name, *, overwrite: bool = False) -> None:
        """A page with pictures."""
        write_whole(arguments.file_for("path", path, endings.HTML), self._page(), overwrite=overwrite)

    def _fields(self) -> Row:
        return {**asdict(self.figures), "base": self.base and asdict(self.base)}

    def _lines(self, *, in_full: bool = False) -> list[str]:
        return as_text(self.figures, self.base, in_full=in_full).splitlines()

    def _page(self) -> str:
        from tilewright.render.tile_report_page import as_html

        return as_html(self.figures, self.base, self._tileset)


@public_errors()
@takes_language
def report_tiles(
    tiles: Tiles,
    *,
    rules: AnyRules | None = None,
    games: int | None = None,
    bots: seats.Bots | None = None,
    players: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    parameters: Parameters | None = None,
    engine: str = "native",
    progress: OnProgress | None = None,
    language: str | None = None,
) -> TileReport:
    """Counts a tile set's terrains and symbols, finds the gaps that it cannot fill, and sees how it plays.

    By real rules, trained bots play unless others are named. With no rules nothing scores, so random bots do.
    """
    seed = arguments.seed(seed)
    workers = arguments.workers(workers)
    natively = arguments.is_native(engine)
    reporter = Reporter(progress)
    subject = open_tiles(tiles, rules, parameters)
    subject.check_tiles()
    warnings = subject.library.report.problems
    games = usual_games(subject) if games is None else arguments.count("games", games, limits.GAMES_IN_A_RUN, least=0)
    named = seats.read_bots(TRAINED if bots is None else bots)
    if not subject.rules:
        if bots is not None and any(bot.name != RANDOM for bot in named):
            reporter.tell("A tile set alone has no scoring, so random bots play. For others, name the rules.")
        named = [built_in(RANDOM)] * len(named)

    sides = [each for each in (subject, subject.base()) if each]
    played = [playable(each) for each in sides]
    lineups = [seats.every_seat(named, seats.player_count([each.program], players, named)) for each in played]
    if games:
        lineups = _trained_alike(played, lineups, reporter, natively=natively, workers=workers)
    reporter.expect_games(games * len(sides))
    surveys = []
    with closing(seats.pool_for(named, workers, None, reporter)) as pool:
        for side, with_rules, lineup in zip(sides, played, lineups, strict=True):
            program = with_rules.program
            native = compile_natively(program, len(lineup), reporter.tell) if games and natively else None
            totals = TilePlay()
            with closing(pool.batches(TileGames(Simulation(program, lineup, seed, native)), range(games))) as batches:
                for batch in batches:
                    totals.add(batch)
                    reporter.played(batch.games)
            titles = " + ".join(document.title for document in with_rules.rules)
            surveys.append(make_survey(side.title, side.tileset, totals, titles, [bot.name for bot in lineup]))
    base = surveys[1] if len(surveys) > 1 else None
    return TileReport(surveys[0], base, subject.tileset, problems=warnings, notices=reporter.notices)


def _trained_alike(
    sides: Sequence[TileSubject], lineups: list[list[Bot]], reporter: Reporter, *, natively: bool, workers: int
) -> list[list[Bot]]:
    """If trained bots are unfit for either side, greedy ones play both, so that like meets like."""
    ready: list[list[Bot]] = []
    for side, lineup in zip(sides, lineups, strict=True):
        seated = seats.trained(side.program, lineup, reporter, natively=natively, workers=workers)
        if any(map(is_trained, lineup)) and not any(map(is_trained, seated)):
            from tilewright.training.trainer import as_greedy

            return [[as_greedy(bot) for bot in each] for each in lineups]
        ready.append([bot for bot in seated if bot])
    return ready
