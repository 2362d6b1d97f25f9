from samedeal.protocol.occasions import DailyAttempt
from samedeal.race import lobby
from samedeal.race.days import DAY_MS, daily_settings, day_of, reveal_time, week_of
from samedeal.rules.games import GAMES
from tests.race.rooms import Evening
from tests.support.races import NOON

MIDNIGHT = NOON + DAY_MS // 2


def test_the_day_changes_at_midnight_utc():
    assert (day_of(MIDNIGHT - 1), day_of(MIDNIGHT)) == ("2025-06-18", "2025-06-19")


def test_a_week_runs_from_monday_even_over_new_year():
    assert [week_of(day) for day in ("2025-12-29", "2026-01-04", "2026-01-05")] == [
        "2025-12-29",
        "2025-12-29",
        "2026-01-05",
    ]


def test_the_secrecy_outlasts_an_attempt_begun_at_midnight_by_a_minute():
    settings = daily_settings(GAMES["trigon"])
    opens = MIDNIGHT + (settings.countdown + settings.time_limit + 60) * 1000
    assert reveal_time(MIDNIGHT) == opens


def test_an_attempt_that_is_claimed_just_before_midnight_starts_for_a_minute_after():
    evening = Evening("north", occasion=DailyAttempt("2025-06-18", MIDNIGHT))
    evening.store(lobby.begin(evening.room, "north"))
    assert [lobby.wants_start(evening.room, MIDNIGHT + ms) for ms in (0, 59_999, 60_000)] == [
        True,
        True,
        False,
    ]


def test_a_daily_room_is_unlisted_and_gives_no_hints():
    settings = daily_settings(GAMES["thoughtful"])
    assert (settings.game, settings.seed, settings.public, settings.hints) == (
        "thoughtful",
        None,
        False,
        False,
    )
