import itertools
from datetime import datetime

import pytest

from samedeal.race.days import SHORTEST_DAY_MS, Calendar, Era, day_after, read_zone

HOUR = 3_600_000
ZONES = ["UTC", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati", "Etc/GMT+12"]


def at(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


@pytest.mark.parametrize(
    ("zone", "day", "ends", "hours"),
    [
        ("UTC", "2025-06-18", "2025-06-19T00:00Z", 24),
        ("America/Los_Angeles", "2025-03-09", "2025-03-10T07:00Z", 23),
        ("America/Los_Angeles", "2025-11-02", "2025-11-03T08:00Z", 25),
        # These change their clocks at midnight itself, or skip or repeat the hour before it.
        ("America/Santiago", "2025-04-05", "2025-04-06T04:00Z", 25),
        ("America/Santiago", "2025-09-06", "2025-09-07T04:00Z", 24),
        ("America/Havana", "2025-11-01", "2025-11-02T04:00Z", 24),
        ("America/Nuuk", "2025-03-29", "2025-03-30T01:00Z", 23),
    ],
)
def test_a_day_ends_at_its_zones_midnight(zone, day, ends, hours):
    calendar = Calendar((Era(zone),))
    assert calendar.day_ends(day) == at(ends)
    assert at(ends) - calendar.day_ends(day_after(day, -1)) == hours * HOUR
    assert (calendar.day_of(at(ends) - 1), calendar.day_of(at(ends))) == (day, day_after(day, 1))


@pytest.mark.parametrize(("old", "new"), list(itertools.permutations(ZONES, 2)))
def test_a_change_of_zone_keeps_today_and_skips_no_day(old, new):
    before, afresh = Calendar((Era(old),)), Calendar((Era(new),))
    for now in range(at("2025-03-07T00:30Z"), at("2025-03-08T00:30Z"), 5 * HOUR):
        after, today = before.moved_to(new, now), before.day_of(now)
        days = [day_after(today, number) for number in range(-2, 6)]
        ends = list(map(after.day_ends, days))

        assert ends[:3] == list(map(before.day_ends, days[:3]))
        assert all(later - earlier >= SHORTEST_DAY_MS for earlier, later in itertools.pairwise(ends))
        assert [after.day_of(end - 1) for end in ends] == days
        assert [after.day_of(end) for end in ends[:-1]] == days[1:]
        assert ends[5:] == list(map(afresh.day_ends, days[5:]))


def test_a_change_can_be_changed_until_it_begins():
    now = at("2025-06-18T12:00Z")
    mistaken = Calendar().moved_to("Asia/Tokyo", now)
    assert mistaken.moved_to("UTC", now + 1) == Calendar()
    assert mistaken.moved_to("Europe/Berlin", now + 1) == Calendar().moved_to("Europe/Berlin", now)


@pytest.mark.parametrize("typed", ["America/Los_Angeles", " america/los angeles "])
def test_a_zone_is_read_as_people_type_it(typed):
    assert read_zone(typed) == "America/Los_Angeles"


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Berlin", "mean Europe/Berlin"),
        ("Europe/Berln", "mean Europe/Berlin"),
        ("", "such as"),
        ("+2", "such as"),
    ],
)
def test_a_bad_zone_gets_a_hint(typed, hint):
    with pytest.raises(ValueError, match=hint):
        read_zone(typed)
