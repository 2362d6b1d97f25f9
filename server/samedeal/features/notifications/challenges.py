"""Tells a ghost's player who has raced it."""

from samedeal.features.notifications.notifier import Notifier
from samedeal.protocol.notices import ChallengeAnswered
from samedeal.protocol.occasions import OpenRoom
from samedeal.race.results import Result


async def tell_challengers(notifier: Notifier, result: Result) -> None:
    if not isinstance(result.occasion, OpenRoom):  # Elsewhere a ghost is no challenge.
        return
    for ghost in result.outcomes:
        if ghost.kind != "ghost" or ghost.player is None:
            continue
        for player, answer in result.played.items():
            if player == ghost.player or not answer.by_person or not answer.moves:
                continue
            notice = ChallengeAnswered(
                path=f"race/{result.race}?seat={answer.seat}",
                player=player,
                ms=answer.ms if answer.won else None,
                beaten=answer.place < ghost.place,
            )
            # Of one player's many tries, only the first to fail, to finish and to win are news.
            key = f"ghost:{result.settings.game}:{result.deal}:{player}:{answer.won:d}{notice.beaten:d}"
            await notifier.tell_within(result.policy.scope, key, [ghost.player], notice)
