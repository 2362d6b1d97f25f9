"""A club's nights, for calendar apps."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.model import NIGHT_MS, Club
from samedeal.features.clubs.store import ClubStore
from samedeal.protocol.base import Document
from samedeal.protocol.clubs import NoSuchClub, ReadCalendar
from samedeal.race.names import ID_LENGTH
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_NIGHTS: Final = 27
"""The last one and half a year's. Each is given in UTC, so that no app's idea of the zone can move it."""


class CalendarFeed:
    def __init__(self, context: Context, clubs: ClubStore) -> None:
        self._context = context
        self._clubs = clubs

    async def read(self, viewer: Viewer, route: ReadCalendar) -> Document:
        player = await viewer.player() if route.key is None else await self._holder(route.club, route.key)
        club = await self._clubs.of_member(route.club, player)
        return Document(_calendar(club, await self._context.database.now()), "text/calendar; charset=utf-8")

    async def _holder(self, club: str, key: str) -> str:
        """A key is a member's id and their secret, so it stops working when they go."""
        player, secret = key[:ID_LENGTH], key[ID_LENGTH:]
        membership = (await self._clubs.roll(club)).members.get(player)
        if membership is None or not secrets.compare_digest(
            membership.calendar_key.encode(), secret.encode()
        ):
            raise Refused(NoSuchClub())
        if not (await PlayerStore(self._context.database).profiles([player]))[player].welcome:
            raise Refused(NoSuchClub())
        return player


def _calendar(club: Club, now: int) -> bytes:
    import icalendar

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Same Deal//Club nights//EN")
    calendar.add("version", "2.0")
    calendar.add("name", club.name)
    calendar.add("x-wr-calname", club.name)
    for starts in _nights(club, now):
        event = icalendar.Event()
        event.add("uid", f"{club.id}-{club.local(starts):%Y%m%d}@samedeal")
        event.add("dtstamp", datetime.fromtimestamp(now // 1000, UTC))
        event.add("dtstart", datetime.fromtimestamp(starts // 1000, UTC))
        event.add("duration", timedelta(milliseconds=NIGHT_MS))
        event.add("summary", club.name)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _nights(club: Club, now: int) -> list[int]:
    if club.night is None:
        return []
    nights = list(club.beats_around(club.night, now))
    while len(nights) < _NIGHTS:
        nights.append(club.beats_around(club.night, nights[-1])[1])
    return nights
