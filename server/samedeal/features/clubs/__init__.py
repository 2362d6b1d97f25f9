"""Clubs: who is in one, its room and its calendar. Its rounds and tables are features above this one."""

from samedeal.features.clubs.calendar import CalendarFeed
from samedeal.features.clubs.handlers import ClubHandlers
from samedeal.features.clubs.room import ClubRooms
from samedeal.features.clubs.store import ClubStore
from samedeal.features.notifications.notifier import Notifier
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(context: Context, notifier: Notifier) -> ClubStore:
    clubs = ClubStore(context.database, context.node.jobs)
    handlers, rooms = ClubHandlers(context, clubs, notifier), ClubRooms(context, clubs, notifier)
    context.node.jobs.define(clubs.JOB, clubs.tell)
    context.on_player_changed.append(handlers.player_changed)
    notifier.sources.append(rooms.friends_racing)
    context.serve(handlers)
    context.serve(rooms)
    context.serve(CalendarFeed(context, clubs))
    context.pages.paths += ["/clubs", "/join/{invite}", "/c/{club}/room", "/c/{club}/members"]
    invitation = Preview("Join my solitaire club", "We all play the same deals, each in our own time.")
    context.pages.previews["/join/{invite}"] = always(invitation)
    return clubs
