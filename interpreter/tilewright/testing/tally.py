"""What the games of one test came to. The strategies fill it in, and the pytest plugin reads and clears it."""

from collections import Counter


class Tally:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.games = 0
        self.games_fired_in: Counter[str] = Counter()
        self.last_record = ""

    def add(self, fired: Counter[str], record: str) -> None:
        self.games += 1
        self.games_fired_in.update({name: min(1, times) for name, times in fired.items()})
        self.last_record = record

    def summary(self) -> str:
        never = [name for name, games in self.games_fired_in.items() if not games]
        found = f"never fired: {', '.join(never)}" if never else "every rule and action fired"
        return f"in {self.games} {'game' if self.games == 1 else 'games'}, {found}"


current = Tally()
