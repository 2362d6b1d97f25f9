"""Who is ahead."""

from samedeal.protocol.rooms import Standing, Status
from samedeal.race import scoring
from samedeal.race.race import Race
from samedeal.race.racer import Racer, Step
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.progress import progress


def standings(race: Race, now: int) -> list[Standing]:
    """By seat. Places go by `scoring.sort_key`, except that racers whom the host removed come last."""
    counts = race.moves_made(now)
    steps = [racer.steps[count] for racer, count in zip(race.racers, counts, strict=True)]
    keys = [
        (racer.removed, *scoring.sort_key(step.best, step.best_ms))
        for racer, step in zip(race.racers, steps, strict=True)
    ]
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
            void=racer.void,
            progress=progress(step.board),
        )
        for racer, count, step, place in zip(race.racers, counts, steps, scoring.places(keys), strict=True)
    ]


def _status(race: Race, racer: Racer, step: Step) -> Status:
    if step.best == DECK_SIZE:
        return "won"
    return racer.retired or ("racing" if race.ended is None else "unfinished")
