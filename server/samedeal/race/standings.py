"""The standings of a race, and the score of a match, which goes to the first player to reach some wins."""

from collections.abc import Sequence

from samedeal.protocol.rooms import Match, Standing, Status
from samedeal.race import scoring
from samedeal.race.race import Race
from samedeal.race.racer import Racer, Step
from samedeal.rules.cards import DECK_SIZE


def standings(race: Race, now: int) -> list[Standing]:
    """By seat. Places go by `scoring.sort_keys`, except that racers whom the host removed come last."""
    counts = race.moves_made(now)
    steps = [racer.steps[count] for racer, count in zip(race.racers, counts, strict=True)]
    keys = scoring.sort_keys([step.score for step in steps])
    if race.started.placed_by == "progress":  # Older races keep the places that their results stored.
        keys = [(racer.removed, *key) for racer, key in zip(race.racers, keys, strict=True)]
    return [_standing(race, *seat) for seat in zip(race.racers, counts, scoring.places(keys), strict=True)]


def _standing(race: Race, racer: Racer, moves: int, place: int) -> Standing:
    step = racer.steps[moves]
    best, ms, best_progress = step.score
    status = _status(race, racer, step)
    return Standing(
        id=racer.entrant.id,
        name=racer.entrant.name,
        kind=racer.entrant.kind,
        status=status,
        place=place,
        foundation=step.board.position.banked,
        best=best,
        down=sum(step.board.position.down),
        moves=moves,
        ms=ms,
        finish_moves=racer.finish_moves if moves == racer.moves else 0,
        removed=racer.removed,
        void=racer.void,
        progress=step.progress if status == "racing" or best_progress is None else best_progress,
        best_progress=best_progress,
    )


def _status(race: Race, racer: Racer, step: Step) -> Status:
    if step.score.best == DECK_SIZE:
        return "won"
    return racer.retired or ("racing" if race.ended is None else "unfinished")


def match_for_next_race(match: Match | None, first_to: int | None) -> Match | None:
    """Continues an undecided match, even with a new target, unless a player has already reached it."""
    if first_to is None:
        return None
    if match is None or match.champion is not None:
        return Match(first_to, {}, None)
    passed = first_to != match.first_to and any(wins >= first_to for wins in match.wins.values())
    return Match(first_to, {} if passed else match.wins, None)


def match_after_race(match: Match, results: Sequence[Standing]) -> Match:
    """Adds a race's winners. A tie counts for each, and if several reach the target, the match continues."""
    winners = [result.id for result in results if result.status == "won" and result.place == 1]
    wins = match.wins | {winner: match.wins.get(winner, 0) + 1 for winner in winners}
    most = max(wins.values(), default=0)
    leaders = [player for player, count in wins.items() if count == most]
    return Match(match.first_to, wins, leaders[0] if most >= match.first_to and len(leaders) == 1 else None)
