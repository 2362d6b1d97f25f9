"""Builds a node and its features, each once and after those that it uses."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.admin import AdminFeature
from samedeal.features.analysis import AnalysisFeature
from samedeal.features.clubs import ClubsFeature
from samedeal.features.daily import DailyFeature
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomDirectory, RoomsFeature
from samedeal.features.tournaments import TournamentsFeature
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Workers
from samedeal.storage.database import Database
from samedeal.transport.context import Context
from samedeal.transport.options import Options
from samedeal.transport.status import Status


class Services:
    """Everything that a server is made of. Nothing runs until the node does, so commands use it too."""

    def __init__(self, database: Database, options: Options) -> None:
        self.node = Node(database, Workers(options.solvers), options.limits.moves_per_game)
        self.context = context = Context(self.node, options)
        context.serve(Status(context))
        # The passphrase check lets a room's watch-only link in, so it needs this before the rooms exist.
        directory = RoomDirectory(database)
        self.accounts = accounts = AccountsFeature(context, directory.code_behind)
        self.games = games = GamesFeature(context, accounts)
        self.rooms = rooms = RoomsFeature(context, directory, accounts, games)
        self.rankings = rankings = RankingsFeature(context, accounts, games)
        self.notifications = notifications = NotificationsFeature(context, accounts)
        self.analysis = AnalysisFeature(context, games)
        self.daily = DailyFeature(context, accounts, games, rooms, rankings, notifications)
        self.clubs = ClubsFeature(context, accounts, games, rooms, rankings, notifications)
        self.tournaments = TournamentsFeature(context, accounts, games, rooms, rankings, notifications)
        self.admin = AdminFeature(context, accounts, games, rooms, rankings.calendar)
