import { locale, rich, t } from "../../i18n";
import type { BackupFailure } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Details } from "../../ui/Details";
import { FetchResult } from "../../ui/FetchResult";
import { ActButton, Lines, Section, when } from "./acts";

function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  return size.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function Data() {
  const backups = useApi(route("api/admin/backups", {}), { live: true });
  return (
    <>
      <Section title={t("Backups")}>
        <FetchResult to={backups}>
          {({ folder, files, failure }) =>
            folder === null ? (
              <p>{rich("This server makes no backups. Start it with <code>--backup-dir</code>.")}</p>
            ) : (
              <>
                <BackupTrouble failure={failure} />
                <p class="muted small">
                  {rich(
                    "One is made each night in <code>{folder}</code>, and read back. Keep a copy elsewhere.",
                    { folder },
                  )}
                </p>
                <Lines of={files} none={t("There is no backup yet.")}>
                  {({ name, made, size }) => [
                    <>
                      <p>{when(made)}</p>
                      <Details parts={[sizeOf(size), name === files[0]?.name && t("The last good one")]} />
                    </>,
                    <a
                      key={name}
                      class="button small"
                      href={route("api/admin/backups/{name}", { name })}
                      download
                    >
                      {t("Download")}
                    </a>,
                  ]}
                </Lines>
                <div class="row">
                  <ActButton run={() => session.request("back_up")}>{t("Back up now")}</ActButton>
                </div>
              </>
            )
          }
        </FetchResult>
      </Section>
      <Section title={t("Results")}>
        <div class="row">
          <a class="button small" href={route("api/admin/results.csv", {})} download>
            {t("Download all as CSV")}
          </a>
          <ActButton run={() => session.request("rebuild_boards")}>{t("Rebuild the leaderboards")}</ActButton>
        </div>
      </Section>
    </>
  );
}

export function BackupTrouble({ failure }: { failure?: BackupFailure | null }) {
  if (!failure) return null;
  return (
    <p class="notice danger" role="alert">
      {rich("<strong>The backup of {time} failed.</strong> <code>{cause}</code>", {
        time: when(failure.at),
        cause: failure.cause,
      })}
    </p>
  );
}
