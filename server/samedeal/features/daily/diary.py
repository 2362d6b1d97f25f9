"""The days on which one player attempted one game's daily deal."""

from msgspec import Struct

from samedeal.race.days import day_after, days_between


class Diary(Struct, frozen=True, array_like=True):
    first_day: str = ""
    marks: str = ""
    """A letter for each day since: `w` if won, `p` if only played, and a space if missed."""

    def on(self, day: str) -> str:
        index = days_between(self.first_day or day, day)
        return self.marks[index : index + 1].strip() if index >= 0 else ""

    def noting(self, day: str, *, won: bool) -> "Diary":
        """An attempt from just before midnight can end after the next day's, so days come in any order."""
        first_day = min(self.first_day or day, day)
        marks = " " * days_between(first_day, self.first_day or day) + self.marks
        index = days_between(first_day, day)
        return Diary(first_day, marks[:index].ljust(index) + ("w" if won else "p") + marks[index + 1 :])

    def streak(self, today: str) -> int:
        """Days played in a row. It stands until today has been missed."""
        return len(self._until(today).split()[-1]) if self.idle_days(today) in (0, 1) else 0

    @property
    def best_streak(self) -> int:
        return max(map(len, self.marks.split()), default=0)

    def idle_days(self, today: str) -> int | None:
        """How long ago the last attempt was."""
        marks = self._until(today)
        return days_between(self.first_day, today) - len(marks) + 1 if marks else None

    def month_of(self, day: str) -> dict[str, bool]:
        """Whether each day that was played in that month was won."""
        days = (day_after(f"{day[:8]}01", number) for number in range(31))
        return {each: mark == "w" for each in days if each[:8] == day[:8] and (mark := self.on(each))}

    def _until(self, today: str) -> str:
        """The marks up to the last attempt. A later day than `today` was played under a wrong clock."""
        return self.marks[: max(days_between(self.first_day or today, today) + 1, 0)].rstrip()
