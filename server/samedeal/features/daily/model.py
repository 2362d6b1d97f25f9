"""The days on which a player has played the daily deal, and the streaks that they make."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from samedeal.race.days import day_after, days_between

_RECENT_DAYS: Final = 7


class DailyHistory(Struct, frozen=True, array_like=True):
    """One player's attempts at one game's daily deal."""

    first_day: str = ""
    letters: str = ""
    """A letter for each day from the first: `w` if won, `p` if only played, and a space if missed."""

    def on(self, day: str) -> str:
        """That day's letter, or nothing if the day was missed."""
        index = days_between(self.first_day or day, day)
        return self.letters[index : index + 1].strip() if index >= 0 else ""

    def with_attempt(self, day: str, *, won: bool) -> "DailyHistory":
        """An attempt from just before midnight can end after the next day's, so days come in any order."""
        first_day = min(self.first_day or day, day)
        letters = " " * days_between(first_day, self.first_day or day) + self.letters
        index, letter = days_between(first_day, day), "w" if won else "p"
        return DailyHistory(first_day, letters[:index].ljust(index) + letter + letters[index + 1 :])

    def streak(self, today: str) -> int:
        """The days played in a row. A streak ends only when a whole day has been missed."""
        return len(self._until(today).split()[-1]) if self.idle_days(today) in (0, 1) else 0

    @property
    def best_streak(self) -> int:
        return max(map(len, self.letters.split()), default=0)

    def idle_days(self, today: str) -> int | None:
        """How many days ago the last attempt was."""
        letters = self._until(today)
        return days_between(self.first_day, today) - len(letters) + 1 if letters else None

    def month_of(self, day: str) -> dict[str, bool]:
        """Whether each day that was played in that month was won."""
        days = (day_after(f"{day[:8]}01", number) for number in range(31))
        return {each: letter == "w" for each in days if each[:8] == day[:8] and (letter := self.on(each))}

    def _until(self, today: str) -> str:
        """The letters up to the last attempt. A later day than `today` was played under a wrong clock."""
        return self.letters[: max(days_between(self.first_day or today, today) + 1, 0)].rstrip()


def games_to_offer(histories: Mapping[str, DailyHistory], today: str) -> list[str]:
    """The games whose daily deal to remind a player of, the most important first.

    These are the games in which the player has a streak, longest first. A player with no streak is offered
    the game that they played last this week, or else the first game.
    """
    streaks = {game: streak for game, history in histories.items() if (streak := history.streak(today))}
    if streaks:
        return sorted(streaks, key=lambda game: -streaks[game])
    idle = {game: history.idle_days(today) for game, history in histories.items()}
    recent = {game: days for game, days in idle.items() if days is not None and days <= _RECENT_DAYS}
    return [min(recent, key=lambda game: recent[game], default=next(iter(histories)))]
