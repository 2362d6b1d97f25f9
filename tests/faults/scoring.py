"""Compares a club's pages and its brackets with the races that were run. Each check yields what is wrong."""

import math
from collections import Counter, defaultdict


def check_round(attempts, pages, rows):
    """`pages` are the round's, as it was first seen closed and as it is now. `rows` are its lines of CSV."""
    first, page = pages
    if first["standings"] != page["standings"]:
        yield f"scored: the standings were {first['standings']} and became {page['standings']}"
    shown = [(each["player"], each["race"], each["status"], each["best"]) for each in page["standings"]]
    played = [(race.players[0], race.id, race.standing(0)[0], race.best(0)) for race in attempts]
    if sorted(shown) != sorted(played):
        yield f"scored: the standings have {shown} and the logs {played}"
    if (deals := {str(race.deal) for race in attempts}) - {page["deal"]}:
        yield f"scored: the round's deal is {page['deal']} and its attempts had {deals}"
    due = Counter((each["name"], _points(each, page["standings"])) for each in page["standings"])
    if (filed := Counter((row["name"], int(row["points"])) for row in rows)) != due:
        yield f"scored: the results have {list(filed.elements())} and should have {list(due)}"


def _points(own, standings):
    def mark(standing):
        return standing["best_progress"], -standing["ms"]

    if "against_usual" in own["honours"]:  # The second winner scores as the fastest does.
        own = max(standings, key=mark)
    beaten = sum(mark(other) < mark(own) for other in standings)
    return (own["status"] == "won") + beaten


def check_season(club, rounds, rows):
    """The season has each of its `rounds` once, and its table adds up their `rows`."""
    scores = defaultdict(list)
    for row in rows:
        scores[row["name"]].append(int(row["points"]))
    counted = math.ceil(rounds * 3 / 4)
    due = {name: (len(points), sum(sorted(points)[::-1][:counted])) for name, points in scores.items()}
    shown = {row["name"]: (row["played"], row["points"]) for row in club["table"] if row["played"]}
    if (club["rounds"], shown) != (rounds, due):
        yield f"scored: the table has {shown} from {club['rounds']} rounds, not {due} from {rounds}"


def check_bracket(stages, bracket):
    """`stages` holds the races that were run in each, of which one racer goes through."""
    shown = [[heat["race"] for heat in stage["heats"]] for stage in bracket["stages"]]
    if list(map(sorted, shown)) != (run := [sorted(race.id for race in stage) for stage in stages]):
        yield f"scored: the bracket has the races {shown} and the logs {run}"
        return
    through = bracket["entrants"]
    for races, stage in zip(stages, bracket["stages"], strict=True):
        if sorted(id for race in races for id in race.players) != sorted(each["player"] for each in through):
            yield f"scored: a stage was raced by others than {through}"
        if len(deals := {race.deal for race in races}) != 1:
            yield f"scored: one stage had the deals {deals}"
        for heat in stage["heats"]:
            yield from _check_heat(next(race for race in races if race.id == heat["race"]), heat["racers"])
        through = [heat["racers"][0] for heat in stage["heats"]]
    if [bracket["winner"]] != [each["name"] for each in through]:
        yield f"scored: the winner is {bracket['winner']} and the final's is {through}"


def _check_heat(race, racers):
    shown = [(each["player"], each["status"], each["best_progress"]) for each in racers]
    played = [
        (player, race.standing(seat)[0], race.best_progress(seat)) for seat, player in enumerate(race.players)
    ]
    if sorted(shown) != sorted(played) or shown != sorted(shown, key=lambda each: -each[2]):
        yield f"scored: a heat shows {shown} and its log has {played}"
