"""How much of a race's story those who watch may know by now."""

from samedeal import timers
from samedeal.race import views
from samedeal.race.race import Race
from samedeal.race.views import Audience


def verdicts_late_by(race: Race) -> int:
    """A verdict rests on unseen cards, so it would help a racer who watched from a second browser."""
    if race.policy.shared_deal is not None:
        return timers.WATCH_DELAY_MS  # Other rooms may still be racing it when this one is done.
    if race.ended is not None:
        return 0
    can_rank = race.started.origin == "sealed" and not race.settings.assisted
    return timers.WATCH_DELAY_MS if can_rank or race.settings.watching == "delayed" else 0


def moves_open_to_verdicts(race: Race, now: int) -> list[int]:
    """By seat. Negative where not even the deal may be judged."""
    shown = views.moves_shown(race, Audience.WATCHERS, now)
    until = now - race.starts - verdicts_late_by(race)
    return [min(moves, racer.moves_by(until)) for racer, moves in zip(race.racers, shown, strict=True)]


def story_clock(race: Race, audience: Audience, now: int) -> int:
    """The ticker and the chart need no unseen card, so they keep pace with the audience's boards."""
    delay = views.delay_for(race, audience)
    return min(race.elapsed(now), now - race.starts - delay) if delay else race.elapsed(now)
