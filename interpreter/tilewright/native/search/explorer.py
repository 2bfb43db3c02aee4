"""A native search in one instance, with the shortest course that it knows to each goal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from tilewright.engine.plot import Plot
from tilewright.native.arena import arenas
from tilewright.native.codegen import analysis
from tilewright.native.codegen.probes import own_symbols
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel.memory import NEVER, GameMemory
from tilewright.native.kernel.search import editing, searching
from tilewright.native.kernel.search import workspace as w
from tilewright.native.kernel.search.workspace import SEARCH_LAYOUT, Search
from tilewright.native.llvm.translate import Kernel
from tilewright.native.search.courses import Naming

WHOLE = NEVER
# What a search calls the games of each instance. The third is the spare.
_POSITIONS = ("opening", "game", "", "fork"), ("rival_opening", "rival", "", "rival_fork")


@dataclass(frozen=True)
class Style:
    """See `Search` for each. `weights` are those of declining, then of each action."""

    weights: tuple[int, ...]
    tastes: tuple[int, ...] = (0,) * w.TASTES
    care: int = 1
    favour: int = 0
    nearness: int = 0
    whim: int = 0


class Course(NamedTuple):
    """Courses sort with the shortest first."""

    turns: int
    moves: int
    numbers: Sequence[int]
    length: int


class Effort(NamedTuple):
    """Whichever runs out first. A decision is about one unit of work."""

    games: int
    work: int


class Explorer:
    """It serves one thread at a time. The rules must have been compiled with probes. Raises Unfit."""

    def __init__(self, rules: NativeRules, players: int, seed: int, rival: NativeRules | None = None) -> None:
        self.rules = rules
        self.players = players
        everyone = [rules, rival] if rival else [rules]
        self.naming = Naming([each.plan for each in everyone])
        self.instances = [
            Instance(each, [Seat()] * players, more=self.naming.columns(each.plan), spares=2) for each in everyone
        ]
        self.courses: dict[int, Course] = {}
        claims = rules.probes.claims
        self.sites_at = goals = w.FIRST_CLAIM + len(claims)
        self.goals_at = []
        for instance in self.instances:
            instance.game.set(GameMemory.goals_at, goals)
            self.goals_at.append(goals)
            goals += w.SITE_GOALS * (1 + len(instance.rules.probes.sites))
        named = own_symbols(*(each.program.roots for each in everyone))
        followed = [self.naming.ids["symbol"][symbol] for symbol in named[: w.SYMBOLS_FOLLOWED]]
        settings = {
            "followed_used": len(followed),
            "width": self.naming.width,
            "claims_used": len(claims),
            "cursors_used": 2 * len(self.naming.streams),
            "minds_regrowth": rules.probes.minds_regrowth,
            "ends_early": not rival or not any(analysis.can_wait(each.program.ending) for each in everyone),
            "luck": seed,
        }
        for names, instance in zip(_POSITIONS, self.instances, strict=False):
            settings |= {name: game.address for name, game in zip(names, instance.games, strict=True) if name}
        lengths = {
            **dict.fromkeys(("claim_moment", "claim_is_wanted", "claim_may_fail"), len(claims)),
            "followed": len(followed),
            "weight": 1 + len(self.naming.actions),
            "wanted": self.naming.width,
            "cursor": 2 * settings["cursors_used"],  # the fork keeps its own after those in use
            "goal_merit": goals,
            "improved": 2 * goals,
        }
        [self.memory] = arenas(SEARCH_LAYOUT, 1, own=lengths, shared={}, settings=settings)
        self.memory.write(Search.followed, followed)
        self.memory.write(Search.claim_moment, [claim.moment for claim, _ in claims])
        self.memory.write(Search.claim_is_wanted, [-1 if wanted is None else wanted for _, wanted in claims])
        self.memory.write(Search.claim_may_fail, [bool(is_wanted) and claim.is_built_in for claim, is_wanted in claims])
        for instance in self.instances:
            instance.game.set(cast(int, GameMemory.search), self.memory.address)

    @property
    def work(self) -> int:
        """That of the latest call."""
        return self.memory.get(Search.work)

    def plot(self, course: Course) -> Plot:
        return self.naming.plot(self.players, course.numbers[: course.length])

    def play_afresh(self, style: Style, effort: Effort, turns: int = WHOLE) -> int:
        """How many games it played."""
        return self._play(searching.play_afresh, style, effort, turns)

    def play_edits(self, goal: int, style: Style, effort: Effort, *, added: int = 0, slack: int = 0) -> int:
        """Of the course to that goal. Each may go on for up to `added` turns."""
        self._adopt(self.courses[goal], goal)
        return self._play(searching.play_edits, style, effort, added, slack)

    def play_sequels(self, goal: int, style: Style, effort: Effort, turns: int) -> int:
        self._adopt(self.courses[goal], goal)
        return self._play(searching.play_sequels, style, effort, turns)

    def edited(self, course: Course, style: Style) -> Course:
        """One edit of any course."""
        memory = self.memory
        call = self.rules.runtime.call
        self._adopt(course, w.NO_TARGET)
        self._take_up(style)
        call(editing.edit_parent, memory.address, self.instances[0].game.address, 0)
        call(searching.play_script, memory.address)
        self._collect()
        return self._latest()

    def forget(self, goal: int) -> None:
        """So that it is noted when it is reached again, however long the game."""
        del self.courses[goal]
        self.memory.set(Search.goal_merit, 0, goal)

    def whole_course(self, style: Style) -> Course:
        self.play_afresh(style, Effort(1, 1))
        return self._latest()

    def first_turns(self, course: Course, turns: int) -> Course:
        starts = [at for at in range(0, course.length, self.naming.width) if course.numbers[at] == w.NEW_TURN]
        return course._replace(length=starts[turns + 1]) if turns + 1 < len(starts) else course

    def _latest(self) -> Course:
        return self._course(self.memory.get(Search.merit), self._numbers(), self.memory.get(Search.course_used))

    def _adopt(self, course: Course, goal: int) -> None:
        self.memory.write(Search.parent, course.numbers[: course.length])
        self.memory.set(Search.parent_used, course.length // self.naming.width)
        self.memory.set(Search.target, goal)

    def _take_up(self, style: Style) -> None:
        memory = self.memory
        memory.write(Search.weight, style.weights)
        memory.write(Search.taste, style.tastes)
        for name in ("care", "favour", "nearness", "whim"):
            memory.set(getattr(Search, name), getattr(style, name))

    def _play(self, kernel: Kernel, style: Style, effort: Effort, *arguments: int) -> int:
        memory = self.memory
        played = 0
        self._take_up(style)
        memory.set(Search.work, 0)
        while played < effort.games and memory.get(Search.work) < effort.work:
            played += self.rules.runtime.call(kernel, memory.address, effort.games - played, effort.work, *arguments)
            self._collect()
        return played

    def _collect(self) -> None:
        memory = self.memory
        if found := memory.read(Search.improved, 0, 2 * memory.get(Search.improved_used)):
            numbers = self._numbers()
            for goal, steps in zip(found[::2], found[1::2], strict=True):
                self.courses[goal] = self._course(memory.get(Search.goal_merit, goal), numbers, steps)
            memory.set(Search.improved_used, 0)

    def _numbers(self) -> list[int]:
        return self.memory.read(Search.course, 0, self.memory.get(Search.course_used) * self.naming.width)

    def _course(self, merit: int, numbers: Sequence[int], steps: int) -> Course:
        turns, moves = divmod(w.BEST - merit, w.A_TURN)
        return Course(turns, moves, numbers, steps * self.naming.width)
