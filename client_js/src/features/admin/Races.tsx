import { t } from "../../i18n";
import type { PlayedRace, Player } from "../../protocol";
import { session } from "../../session";
import { withQuery } from "../../ui/address";
import { Details } from "../../ui/Details";
import { GAME_NAMES, moveCount, raceTime } from "../../ui/words";
import { ActButton, Lines, when } from "./acts";

export function AccountLink({ id, name }: Player) {
  return (
    <a href={withQuery("admin", { player: id })}>
      <bdi>{name}</bdi>
    </a>
  );
}

export function Races({ races, none, named }: { races: PlayedRace[]; none: string; named?: boolean }) {
  return (
    <Lines of={races} none={none}>
      {({ race, at, game, player, status, ms, commands, void: undo }) => [
        <>
          <p class="row">
            {named && <AccountLink {...player} />}
            <a class="plain" href={`race/${race}`}>
              {status === "won" ? t("Won in {time}", { time: raceTime(ms) }) : t("Did not win")}
            </a>
            {undo && <span class="badge danger">{t("Void")}</span>}
          </p>
          <Details parts={[when(at), moveCount(commands), GAME_NAMES[game]]} />
        </>,
        <ActButton key={race} run={() => session.request("void_result", { race, player: player.id, undo })}>
          {undo ? t("Count again") : t("Strike off")}
        </ActButton>,
      ]}
    </Lines>
  );
}
