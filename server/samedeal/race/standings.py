"""Who is ahead."""

from samedeal.protocol.rooms import Standing, Status
from samedeal.race import scoring
from samedeal.race.race import Race
from samedeal.race.racer import Racer, Step
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.progress import progress


def standings(race: Race, now: int) -> list[Standing]:
    """By seat. The most cards ever on the foundations ranks first, then the sooner; ties share a place."""
    counts = race.moves_made(now)
    steps = [racer.steps[count] for racer, count in zip(race.racers, counts, strict=True)]
    places = scoring.places([scoring.sort_key(step.best, step.best_ms) for step in steps])
    return [
        Standing(
            id=racer.entrant.id,
            name=racer.entrant.name,
            kind=racer.entrant.kind,
            status=_status(race, racer, step),
            place=place,
            foundation=step.board.position.banked,
            best=step.best,
            down=sum(step.board.position.down),
            moves=count,
            ms=step.best_ms,
            finish_moves=racer.finish_moves if count == racer.moves else 0,
            removed=racer.removed,
            progress=progress(step.board),
        )
        for racer, count, step, place in zip(race.racers, counts, steps, places, strict=True)
    ]


def _status(race: Race, racer: Racer, step: Step) -> Status:
    if step.best == DECK_SIZE:
        return "won"
    return racer.retired or ("racing" if race.ended is None else "unfinished")
