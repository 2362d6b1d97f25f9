"""A tournament as it is shown: under the players' present names, and with exclusions marked."""

from collections.abc import Container, Iterator, Mapping

from samedeal.features.accounts import Profile
from samedeal.features.tournaments import model
from samedeal.features.tournaments.model import Heat, SeatResult, Stage, Tournament
from samedeal.protocol import tournaments as api
from samedeal.race.scoring import outcome_id
from samedeal.runtime.projections import State
from samedeal.transport.spreadsheets import Row

_RACING = SeatResult("racing", 0, 0, 0)
_COLUMNS = "stage heat place name seed status cards seconds through struck progress"


class BracketBuilder:
    """Builds the bracket of one tournament."""

    def __init__(self, tournament: Tournament, profiles: Mapping[str, Profile], excluded: set[str]) -> None:
        self._tournament = tournament
        self._profiles = profiles
        self._seeds = {player: seed for seed, player in enumerate(tournament.entrants, 1)}
        # A player who deletes their account keeps the places that they took in a finished tournament.
        deleted = {id for id, profile in profiles.items() if profile.deleted}
        self._excluded = excluded - deleted if tournament.finished else excluded

    def build(self) -> api.Bracket:
        tournament, stages = self._tournament, self._tournament.stages
        entrants = [player for player in tournament.entrants if stages or player not in self._excluded]
        # Whoever raced a later stage went through, even if they have been excluded since.
        through = [set(stage.players) for stage in stages[1:]]
        through += [set(model.qualifiers(tournament, self._excluded))] if stages else []
        winner = model.winner(tournament, self._excluded)
        return api.Bracket(
            id=tournament.id,
            name=tournament.name,
            phase=tournament.phase,
            organiser=self._entrant(tournament.organiser),
            club=tournament.club,
            settings=tournament.settings,
            heat_size=tournament.heat_size,
            advance=tournament.advance,
            open_final=tournament.open_final,
            starts=tournament.starts,
            entrants=list(map(self._entrant, entrants)),
            plan=model.plan(self._next_field_size(len(entrants)), tournament.heat_size, tournament.advance),
            stages=[self._stage(*each) for each in zip(stages, through, strict=True)],
            winner=None if winner is None else self._entrant(winner).name,
        )

    def _next_field_size(self, entrants: int) -> int:
        tournament = self._tournament
        if stage := tournament.under_way:
            return sum(min(model.cut(tournament, stage), len(heat.players)) for heat in stage.heats)
        return len(model.qualifiers(tournament, self._excluded)) if tournament.stages else entrants

    def _stage(self, stage: Stage, through: Container[str]) -> api.StageView:
        heats = [
            api.HeatView(list(self._racers(heat, through)), heat.key, heat.race if stage.ended else None)
            for heat in stage.heats
        ]
        return api.StageView(heats, model.cut(self._tournament, stage), stage.ended)

    def _racers(self, heat: Heat, through: Container[str]) -> Iterator[api.HeatRacer]:
        places = [result.place for result in heat.results or () if result.came]
        for place, seat in enumerate(model.finishing_order(heat), 1):
            player, result = heat.players[seat], heat.results[seat] if heat.results else _RACING
            yield api.HeatRacer(
                player=player,
                name=self._entrant(player).name,
                seed=self._seeds[player],
                seat=seat,
                place=place if heat.results else None,
                status=result.status,
                best=result.best,
                best_progress=result.best_progress,
                ms=result.ms,
                tied=result.came and places.count(result.place) > 1,
                through=player in through,
                struck=self._why_excluded(player, outcome_id(heat.race, seat)),
            )

    def _why_excluded(self, player: str, outcome: str) -> api.Exclusion | None:
        if player in self._excluded:
            return "deleted" if self._profiles[player].deleted else "banned"
        return "void" if outcome in self._excluded else None

    def _entrant(self, player: str) -> api.TournamentEntrant:
        return api.TournamentEntrant(player, self._profiles[player].player.name)


def version(tournament: Tournament, state: State) -> str:
    """A value that changes whenever the bracket may have: with a step, an exclusion or a new name."""
    return f"{tournament.revision}.{state.generation}.{state.count('renames')}"


def rows(bracket: api.Bracket) -> Iterator[Row]:
    yield _COLUMNS.split()
    for stage_number, stage in enumerate(bracket.stages, 1):
        for heat_number, heat in enumerate(stage.heats, 1):
            for racer in heat.racers:
                who = racer.place, racer.name, racer.seed
                how = racer.status, racer.best, racer.ms / 1000, "yes" if racer.through else None
                yield stage_number, heat_number, *who, *how, racer.struck, racer.best_progress
