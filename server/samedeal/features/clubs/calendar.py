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
from samedeal.transport.context import Service
from samedeal.transport.viewer import Viewer

_NIGHTS: Final = 27
"""The last night and the next half year's. Times are in UTC, so an app's own zone data cannot move them."""


class CalendarFeed(Service):
    """Serves a club's nights as iCalendar, to a member or to a calendar app that has a member's key."""

    _clubs: ClubStore
    _players: PlayerStore

    async def read(self, viewer: Viewer, route: ReadCalendar) -> Document:
        if route.key is None:
            club = await self._clubs.of_member(route.club, await viewer.player())
        else:
            club = await self._opened_by(route.club, route.key)
        scheme = "https" if viewer.headers.get("X-Forwarded-Proto") == "https" else "http"
        site = self._context.options.public_url or f"{scheme}://{viewer.headers.get('Host', 'localhost')}"
        feed = _calendar(club, await self._database.now(), f"{site}/c/{club.id}/room")
        return Document(feed, "text/calendar; charset=utf-8")

    async def _opened_by(self, id: str, key: str) -> Club:
        """A key is a member's id and their secret, so it stops working when they leave."""
        player, secret = key[:ID_LENGTH], key[ID_LENGTH:]
        club = await self._clubs.of_member(id, player)
        is_right = secrets.compare_digest(club.members[player].calendar_key.encode(), secret.encode())
        if not is_right or not (await self._players.profiles([player]))[player].welcome:
            raise Refused(NoSuchClub())
        return club


def _calendar(club: Club, now: int, link: str) -> bytes:
    import icalendar

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Same Deal//Club nights//EN")
    calendar.add("version", "2.0")
    calendar.add("name", club.name)
    calendar.add("x-wr-calname", club.name)
    # A calendar must have a component, even when the club has no night.
    calendar.add_component(icalendar.Timezone.from_tzinfo(UTC, "UTC"))
    for starts in _nights(club, now):
        event = icalendar.Event()
        # An event is named after its week, so that it is the same event on another day or at another hour.
        event.add("uid", f"{club.id}-{club.local(starts):%G-W%V}@samedeal")
        event.add("sequence", club.night_changes)
        event.add("url", link)
        event.add("dtstamp", datetime.fromtimestamp(now // 1000, UTC))
        event.add("dtstart", datetime.fromtimestamp(starts // 1000, UTC))
        event.add("duration", timedelta(milliseconds=NIGHT_MS))
        event.add("summary", club.name)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _nights(club: Club, now: int) -> list[int]:
    if club.night is None:
        return []
    nights = list(club.last_and_next(club.night, now))
    while len(nights) < _NIGHTS:
        nights.append(club.last_and_next(club.night, nights[-1])[1])
    return nights
