import { richList, t } from "../../i18n";
import type { Overview, Phase } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Details } from "../../ui/Details";
import { FetchResult } from "../../ui/FetchResult";
import { GAME_NAMES } from "../../ui/words";
import { ActButton, Lines, Section } from "./acts";
import { BackupTrouble } from "./Data";
import { AccountLink, Races } from "./Races";

export const REFRESH = { live: true, everyMs: 10_000 };
const PHASES: Record<Phase, string> = {
  lobby: t("In the lobby"),
  countdown: t("Racing"),
  racing: t("Racing"),
  finished: t("Finished"),
};

const links = (players: Overview["online"]) =>
  richList(players.map((player) => <AccountLink key={player.id} {...player} />));

export function Now({ overview: { online, nameless, rooms } }: { overview: Overview }) {
  const flagged = useApi(route("api/admin/flagged", {}), REFRESH);
  const backups = useApi(route("api/admin/backups", {}), REFRESH);
  return (
    <>
      <BackupTrouble failure={backups.data?.failure} />
      <Section title={t("Who is on")}>
        <p>{links(online)}</p>
        {nameless > 0 && (
          <p class="muted small">
            {t("{count, plural, one {# visitor has no name.} other {# visitors have no name.}}", {
              count: nameless,
            })}
          </p>
        )}
      </Section>
      <Section title={t("Rooms")}>
        <Lines of={rooms} none={t("Nobody is in a room.")}>
          {({ code, game, phase, members, closable }) => [
            <>
              <p>{links(members)}</p>
              <Details parts={[code, PHASES[phase], GAME_NAMES[game]]} />
            </>,
            closable && (
              <ActButton
                run={() => session.request("close_room", { room: code })}
                confirm={{
                  title: t("Close room {code}?", { code }),
                  text: t("Its race ends, everyone is put out, and its links stop working."),
                }}
              >
                {t("Close room")}
              </ActButton>
            ),
          ]}
        </Lines>
      </Section>
      <Section title={t("Flagged wins")}>
        <FetchResult to={flagged}>
          {({ races }) => <Races races={races} none={t("No win was impossibly fast.")} named />}
        </FetchResult>
      </Section>
    </>
  );
}
