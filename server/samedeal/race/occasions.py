"""What each kind of race allows. The room's logic asks the policy, and never which occasion it is."""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from samedeal.errors import Reason
from samedeal.protocol.daily import DailyIsFixed, DailyIsSolo, DailyIsUnwatched
from samedeal.protocol.occasions import (
    ClubRoom,
    DailyAttempt,
    Occasion,
    OpenRoom,
    Origin,
    RacingAlong,
    RoundAttempt,
    TournamentHeat,
    WholeRound,
)
from samedeal.protocol.rounds import RoundIsFixed, RoundIsSolo, RoundIsUnwatched
from samedeal.protocol.tournaments import HeatIsDrawn, HeatIsFixed, RacedAlone
from samedeal.race import days

UNTIL_REVEALED: Final = 2**53
"""As `secret_until`, for a deal whose secrecy only an event can end."""


class Policy(Struct, frozen=True, kw_only=True):
    """The defaults are an open room's."""

    scope: str | None = None
    """Names the only players who may know of the room, the race or its result, such as `club:ID`."""
    no_newcomers: Reason | None = None
    """If set, only the racers seated at the opening may enter, and others are refused with this reason."""
    no_spectators: Reason | None = None
    guards_cards: bool = False
    """Whether spectators get totals only, unless the race names them as onlookers."""
    hostless: bool = False
    no_lobby: Reason | None = None
    """If set, the room has one race with fixed settings, and lobby commands are refused with this reason."""
    starts_before: int | None = None
    shared_deal: str | None = None
    """Names a sealed deal that other rooms race too, so that the end of this race must not reveal it."""
    secret_until: int = 0
    """When nobody can still be playing the shared deal. `SharedDeals.reveal` can end the secrecy sooner."""
    origin: Origin | None = None
    """Overrides the origin that the settings imply."""
    ranks: bool = True
    """Whether a result can count on the server's leaderboards. One with a `scope` never does."""
    day: str | None = None
    """The day on whose leaderboard a first attempt counts."""
    head_to_head: bool = False
    """Whether it is one of two attempts at the shared deal, which together count as a meeting."""

    @property
    def ranks_in_public(self) -> bool:
        return self.ranks and self.scope is None


def club_scope(club: str) -> str:
    return f"club:{club}"


def round_deal(round: str) -> str:
    return f"round:{round}"


def stage_deal(tournament: str, stage: int) -> str:
    return f"tournament:{tournament}:{stage}"


def without_link(occasion: Occasion) -> Occasion:
    """Whoever learns the id of a round that was sent by link can take the friend's seat."""
    return replace(occasion, round="") if isinstance(occasion, RoundAttempt) else occasion


def policy_of(occasion: Occasion, game: str) -> Policy:
    match occasion:
        case OpenRoom(scope):
            return Policy(scope=scope)
        case DailyAttempt(day, ends):
            return Policy(
                no_newcomers=DailyIsSolo(),
                no_spectators=DailyIsUnwatched(),
                no_lobby=DailyIsFixed(),
                starts_before=days.latest_start(ends),
                shared_deal=days.daily_deal(game, day),
                secret_until=days.reveal_time(ends),
                origin="daily",
                ranks=False,
                day=day,
            )
        case ClubRoom(club):
            return Policy(scope=club_scope(club))
        case RoundAttempt(round, club):
            return Policy(
                scope=club and club_scope(club),
                no_newcomers=RoundIsSolo(),
                no_spectators=RoundIsUnwatched(),
                no_lobby=RoundIsFixed(),
                shared_deal=round_deal(round),
                secret_until=UNTIL_REVEALED,
                origin="sealed",
                ranks=False,
                head_to_head=club is None,
            )
        case WholeRound(round, club):
            scope = club and club_scope(club)
            return Policy(
                scope=scope, shared_deal=round_deal(round), secret_until=UNTIL_REVEALED, ranks=False
            )
        case TournamentHeat(tournament, stage, _, scope, is_open):
            return Policy(
                scope=scope,
                no_newcomers=HeatIsDrawn(),
                guards_cards=not is_open,
                hostless=True,
                no_lobby=HeatIsFixed(),
                shared_deal=stage_deal(tournament, stage),
                secret_until=UNTIL_REVEALED,
            )
        case RacingAlong(tournament, stage, scope):
            return Policy(
                scope=scope,
                no_newcomers=RacedAlone(),
                no_spectators=RacedAlone(),
                no_lobby=HeatIsFixed(),
                shared_deal=stage_deal(tournament, stage),
                secret_until=UNTIL_REVEALED,
                ranks=False,
            )
