"""Months of a club of six, played by the rules alone. `python -m tests.features.clubs.simulation` reports."""

import random
from collections import Counter
from datetime import date, timedelta
from functools import cache
from statistics import mean, stdev

from samedeal.features.clubs.round_model import Attempt, Ending
from samedeal.features.clubs.tables import Record, champions_of, table_of, weeks_won

SECONDS_A_TAP = {"north": 0.85, "south": 1.2, "east": 1.7, "west": 3.0, "sunday": 1.4, "midweek": 2.4}
WEEKDAYS = {"sunday": (5, 6), "midweek": (1, 2, 3)}
"""The two weekly members play once a week, on one of these days. The others play nine days in ten."""
TIME_LIMIT_MS = 900_000


def days_of(month):
    first = date(2027 + month // 12, month % 12 + 1, 1)
    return [day for number in range(31) if (day := first + timedelta(number)).month == first.month]


@cache
def attempts_on(day, seed):
    """A deal takes 70 to 160 moves, and is more or less puzzling for all. One attempt in seven fails."""
    chance = random.Random(f"{seed} {day}")
    length, puzzling = chance.randint(70, 160), chance.lognormvariate(0, 0.1)
    attempts = []
    for name, seconds in SECONDS_A_TAP.items():
        if name in WEEKDAYS:
            week = random.Random(f"{seed} {name} {day.isocalendar()[:2]}")
            plays = day.weekday() == week.choice(WEEKDAYS[name])
        else:
            plays = chance.random() < 0.9
        moves = round(length * chance.uniform(1, 1.25))
        ms = round(moves * seconds * 1000 * puzzling * chance.lognormvariate(0, 0.12))
        solved, cards = chance.random() > 1 / 7 and ms < TIME_LIMIT_MS, chance.randrange(40)
        if plays:
            status = "won" if solved else "resigned"
            attempts.append(Attempt(name, f"{day}-{name}", status, 52 if solved else cards, ms, moves))
    return attempts


def month_of(month, seed, record, change=lambda day, attempt: attempt):
    """Each member's honours and points, and the record for the next month."""
    days = days_of(month)
    endings = [
        Ending(str(day), day.toordinal(), "trigon", tuple(change(day, it) for it in attempts_on(day, seed)))
        for day in days
    ]
    table = table_of(endings, record, date.fromordinal)
    earned = {name: Counter() for name in SECONDS_A_TAP}
    for name, total in table.totals.items():
        earned[name] += total.honours
    for week in weeks_won(table, f"{days[0]:%Y-%m}", days[-1] + timedelta(1)):
        for leader in week.leaders:
            earned[leader.attempt.player]["week"] += 1
    for champions in champions_of(table.totals).values():
        for name in champions:
            earned[name]["month"] += 1
    return earned, {name: total.points for name, total in table.totals.items()}, table.record


def hundred_months(*, new_club, seed=1):
    """Each month's honours, in one club that goes on or in a new club each month."""
    record = Record()
    for month in range(100):
        earned, _, record = month_of(month, seed, Record() if new_club else record)
        yield earned


def two_months(seed, *change):
    """Each member's number of honours and points in a club's first two months."""
    hauls, record = dict.fromkeys(SECONDS_A_TAP, (0, 0)), Record()
    for month in (0, 1):
        earned, scored, record = month_of(month, seed, record, *change)
        for name, (honours, points) in hauls.items():
            hauls[name] = honours + earned[name].total(), points + scored.get(name, 0)
    return hauls


honest_months = cache(two_months)


def gains_from_dawdling(name, slow_days, factor, clubs):
    """What a member gains over a club's first two months, by taking `factor` times as long on some days.

    Each club is played twice with the same luck. Gives the differences in honours and in points.
    """

    def dawdle(day, attempt):
        if attempt.player != name or day.month != 1 or day.day not in slow_days:
            return attempt
        ms = min(round(attempt.ms * factor), TIME_LIMIT_MS - 1)
        return Attempt(name, attempt.race, attempt.status, attempt.best, ms, attempt.moves)

    pairs = [(two_months(seed, dawdle)[name], honest_months(seed)[name]) for seed in range(clubs)]
    return [[slow[kind] - honest[kind] for slow, honest in pairs] for kind in (0, 1)]


def report():
    for new_club in (False, True):
        months = list(hundred_months(new_club=new_club))
        print("A new club each month" if new_club else "One club")
        print("  all six:", sum(all(earned.values()) for earned in months))
        for name in SECONDS_A_TAP:
            own = [earned[name] for earned in months]
            without_streaks = sum(each.total() > each["streak"] for each in own)
            print(f"  {name}: {sum(map(bool, own))}, without streaks {without_streaks}", sum(own, Counter()))
    for name in ("south", "west"):
        for slow_days in ((1, 2), (3, 4), (15, 16)):
            for factor in (1.05, 1.15, 1.5, 3):
                gains = gains_from_dawdling(name, slow_days, factor, 1000)
                honours, points = (f"{mean(it):+.2f} ± {stdev(it) / len(it) ** 0.5:.2f}" for it in gains)
                print(f"{name}, days {slow_days}, {factor} times as long: honours {honours}, points {points}")


if __name__ == "__main__":
    report()
