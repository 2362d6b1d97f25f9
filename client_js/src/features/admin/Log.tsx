import { t } from "../../i18n";
import type { LoggedAct } from "../../protocol";
import { route, useApi } from "../../session/api";
import { wholeNumber } from "../../ui/address";
import { Details } from "../../ui/Details";
import { FetchResult } from "../../ui/FetchResult";
import { Pager } from "../../ui/Pager";
import { Lines, Section, when } from "./acts";

function wordsOf({ kind, player, subject }: LoggedAct): string {
  const [name, what] = [player?.name ?? "", subject ?? ""];
  return {
    void: t("Struck off a result of {name}", { name }),
    unvoid: t("Counted a result of {name} again", { name }),
    ban: t("Banned {name}", { name }),
    unban: t("Lifted the ban on {name}", { name }),
    rename: t("Renamed the player who is now {name}", { name }),
    release: t("Freed the name of the player who is now {name}", { name }),
    delete: t("Deleted a player"),
    rebuild: t("Rebuilt the leaderboards"),
    owner: t("Made {name} an owner", { name }),
    unowner: t("Removed {name} as owner", { name }),
    close: t("Closed room {what}", { what }),
    link: t("Made a link back for {name}", { name }),
    revoke: t("Shut out a device"),
    passphrase: t("Changed the passphrase"),
    back_up: t("Started a backup"),
    download: t("Downloaded {what}", { what }),
  }[kind];
}

export function Log() {
  const acts = useApi(route("api/admin/log", { page: wholeNumber("page") }), { live: true });
  return (
    <Section title={t("Log")}>
      <FetchResult to={acts}>
        {(page) => (
          <>
            <Lines of={page.acts} none={t("Nothing has been done yet.")}>
              {(done) => [
                <>
                  <p>{wordsOf(done)}</p>
                  <Details parts={[when(done.at), done.by?.name ?? t("Command line")]} />
                </>,
              ]}
            </Lines>
            <Pager of={page} />
          </>
        )}
      </FetchResult>
    </Section>
  );
}
