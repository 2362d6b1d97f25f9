from datetime import UTC, datetime

import icalendar
import pytest

from samedeal.errors import Refused
from samedeal.features.clubs.model import Club as Stored
from samedeal.protocol.clubs import Rhythm
from tests.support.clubs import Club, at


@pytest.mark.parametrize(
    ("zone", "rhythm", "now", "last", "next"),
    [
        ("America/New_York", Rhythm(None, 18), "2027-03-14T12:00", "2027-03-13T23:00", "2027-03-14T22:00"),
        ("Europe/Berlin", Rhythm(None, 2, 30), "2027-03-28T00:00", "2027-03-27T01:30", "2027-03-28T01:30"),
        ("Europe/Berlin", Rhythm(None, 2, 30), "2027-10-31T01:00", "2027-10-31T00:30", "2027-11-01T01:30"),
        ("Pacific/Auckland", Rhythm(0, 0), "2027-04-04T12:00", "2027-04-04T12:00", "2027-04-11T12:00"),
        ("Pacific/Auckland", Rhythm(0, 0), "2027-04-04T11:59", "2027-03-28T11:00", "2027-04-04T12:00"),
    ],
)
def test_a_rhythm_keeps_its_hour_across_daylight_saving(zone, rhythm, now, last, next):
    assert Stored("", "", zone, "", "", "").last_and_next(rhythm, at(now)) == (at(last), at(next))


async def test_a_calendar_app_reads_the_nights_by_a_members_key_until_they_go(site):
    name = "Owls; BEGIN:VEVENT, \\n ünd"
    site.now = at("2027-03-20T12:00")
    club = await Club.of(site, site.north, site.south, timezone="Europe/Berlin", name=name)
    await club.ask("configure_club", night={"weekday": 4, "hour": 20})
    page, path = await club.get("", site.south), f"clubs/{club.id}/calendar.ics"
    assert page["next_night"] == at("2027-03-26T19:00")
    feed = await site.fetch(path, key=page["calendar_key"])
    assert feed.body == (await site.fetch(path, site.north)).body
    events = icalendar.Calendar.from_ical(feed.body).events
    nights = [datetime(2027, 3, 26, 19, tzinfo=UTC), datetime(2027, 4, 2, 18, tzinfo=UTC)]
    assert [event.start for event in events[1:3]] == nights
    assert {event["summary"] for event in events} == {name}
    assert len({event["uid"] for event in events}) == len(events)

    await club.ask("remove_member", player=site.south.id)
    for key in (page["calendar_key"], site.north.id, site.north.id + "é", ""):
        with pytest.raises(Refused, match="no such club"):
            await site.fetch(path, key=key)


async def test_a_calendar_is_valid_without_a_night_and_follows_one_that_moves(site):
    async def calendar():
        feed = await site.fetch(f"clubs/{club.id}/calendar.ics", site.north)
        return icalendar.Calendar.from_ical(feed.body)

    site.now = at("2027-03-20T12:00")
    club = await Club.of(site, site.north)
    assert [each.name for each in (await calendar()).subcomponents] == ["VTIMEZONE"]
    await club.ask("configure_club", night={"weekday": 4, "hour": 20})
    friday = (await calendar()).events[1]
    await club.ask("configure_club", night={"weekday": 3, "hour": 19})
    thursday = (await calendar()).events[1]
    assert (thursday["uid"], thursday.start) == (friday["uid"], datetime(2027, 3, 25, 19, tzinfo=UTC))
    assert thursday["sequence"] > friday["sequence"]
    assert thursday["url"].endswith(f"/c/{club.id}/room")
