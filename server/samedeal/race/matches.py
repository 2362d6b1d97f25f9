"""Keeps the score of a match, which goes to the first player to reach a number of wins."""

from collections.abc import Sequence

from samedeal.protocol.rooms import Match, Standing


def for_next_race(match: Match | None, first_to: int | None) -> Match | None:
    """Continues an undecided match, even with a new target, unless a player has already reached it."""
    if first_to is None:
        return None
    if match is None or match.champion is not None:
        return Match(first_to, {}, None)
    passed = first_to != match.first_to and any(wins >= first_to for wins in match.wins.values())
    return Match(first_to, {} if passed else match.wins, None)


def after_race(match: Match, results: Sequence[Standing]) -> Match:
    """Adds a race's winners. A tie counts for each, and if several reach the target, the match continues."""
    winners = [result.id for result in results if result.status == "won" and result.place == 1]
    wins = match.wins | {winner: match.wins.get(winner, 0) + 1 for winner in winners}
    most = max(wins.values(), default=0)
    leaders = [player for player, count in wins.items() if count == most]
    return Match(match.first_to, wins, leaders[0] if most >= match.first_to and len(leaders) == 1 else None)
