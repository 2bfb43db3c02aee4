"""All the questions about one rulebook, and those of its base that its findings raise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from tilewright.balancing.draws import Draw, study_draws
from tilewright.balancing.luck import SHARE_REPLAYED, Luck, study_luck
from tilewright.balancing.merit import Merit
from tilewright.balancing.playing import Table
from tilewright.balancing.restricted import GAMES_FOR_OPTIONS, LOOKS, OptionResult, study_options
from tilewright.balancing.seats import Seats, study_seats
from tilewright.balancing.tension import Tension, study_tension
from tilewright.bots.builtin import RANDOM, BuiltIn
from tilewright.experiments.experiment import Experiment
from tilewright.language.vocabulary import Vocabulary
from tilewright.records.subject import Subject

# How the report's whole chance of a false alarm is shared. It is divided again among the numbers of players.
_SEATS_RISK = 0.015
_DRAWS_RISK = 0.01
_OPTIONS_RISK = 0.015
_LUCK_RISK = 0.005
_TENSION_RISK = 0.005
_GAMES_FOR_LUCK = LOOKS[0] + 2 * SHARE_REPLAYED


@dataclass(frozen=True)
class Questions:
    """Those that need games beyond the ordinary ones. `options` are names, and None is all."""

    players: int
    luck: bool = True
    options: Collection[str] | None = None

    def most_games(self, games: int) -> int:
        """Nearly: a close call on luck, or a great many options, takes more."""
        for_options = GAMES_FOR_OPTIONS if self.options is None or self.options else 0
        return round(games * (1 + for_options + (_GAMES_FOR_LUCK if self.luck else 0)))


@dataclass(frozen=True)
class Study:
    """For one number of players. What was not asked, or makes no sense without rivals, is None."""

    players: int
    bot: BuiltIn
    ordinary_games: int
    games: int
    merit: Merit
    seats: Seats | None
    draws: Sequence[Draw]
    options: Sequence[OptionResult] | None
    luck: Luck | None
    tension: Tension | None
    vocabulary: Vocabulary = field(default_factory=Vocabulary)


def study(
    subject: Subject, questions: Questions, experiment: Experiment, share_of_risk: float, bot: BuiltIn | None = None
) -> Study:
    """With that `bot`, or else the experiment's. Raises TilewrightError."""
    # A copy, since greedy bots may have to stand in for this study alone.
    own = replace(experiment, bots=[bot] if bot else experiment.bots, resumed=0)
    own.check_training([subject.program], [questions.players])
    table = Table(subject, questions.players, own)
    games = table.ordinary
    merit = Merit.fitted_to(games)
    luck = None
    options = None
    if table.bot.kind != RANDOM:  # what a move is worth to a player who then wastes it says nothing
        if questions.luck:
            luck = study_luck(table, merit, share_of_risk * _LUCK_RISK)
        if questions.options is None or questions.options:
            options = study_options(table, merit, share_of_risk * _OPTIONS_RISK, questions.options)
    experiment.resumed += own.resumed
    experiment.advance(max(0, questions.most_games(experiment.games) - table.games_played))
    return Study(
        questions.players,
        table.bot,
        len(games),
        table.games_played,
        merit,
        seats=study_seats(games, merit, share_of_risk * _SEATS_RISK) if merit.has_rivals else None,
        draws=study_draws(games, merit, share_of_risk * _DRAWS_RISK),
        options=options,
        luck=luck,
        tension=study_tension(games, merit, share_of_risk * _TENSION_RISK) if merit.has_rivals else None,
        vocabulary=subject.program.vocabulary,
    )
