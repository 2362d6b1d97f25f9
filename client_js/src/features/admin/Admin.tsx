import "../../ui/styles/lists.css";
import "./admin.css";
import { useState } from "preact/hooks";
import { locale, rich, richList, t } from "../../i18n";
import type { BackupFailure, LoggedAct, Overview, Phase } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Confirm } from "../../ui/Dialog";
import { Facts, FetchResult, Pager } from "../../ui/lists";
import { NameForm } from "../../ui/NamePrompt";
import { ErrorPage, Page } from "../../ui/Page";
import { currentUrl, navigate, queryChoice, queryNumber, withQuery } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { showError } from "../../ui/toasts";
import { GAME_NAMES } from "../../ui/words";
import { Account, AccountLink, Players, Races } from "./Players";
import { ActButton, act, Lines, Section, when } from "./parts";

const TITLE = t("Owner’s page");
const TABS = { now: t("Now"), players: t("Players"), data: t("Data"), access: t("Access"), log: t("Log") };
type Tab = keyof typeof TABS;

export function Admin() {
  const player = session.player.value;
  const secret = currentUrl.value.hash.get("claim");
  // The link is spent by a press, never by loading it.
  const claim = async () => {
    await session.request("claim_server", { secret: secret ?? "" });
    navigate("admin", { replace: true });
  };
  if (!secret) return player ? <Owned key={player.id} /> : <NotOwner />;
  return (
    <Page title={TITLE}>
      <div class="panel stack narrow">
        <h1>{TITLE}</h1>
        {player ? (
          <>
            <p>{rich("This link makes <bdi>{name}</bdi> this server’s owner.", { name: player.name })}</p>
            <ActionButton class="primary" run={claim}>
              {t("Become the owner")}
            </ActionButton>
          </>
        ) : (
          <>
            <p>{t("Pick the name that you will play under. That player becomes this server’s owner.")}</p>
            <NameForm action={t("Save")} onNamed={claim} />
          </>
        )}
      </div>
    </Page>
  );
}

function NotOwner() {
  return (
    <ErrorPage title={TITLE}>
      {rich(
        "Only an owner can open this page. Whoever runs the server can make one with <code>samedeal admin owner</code>.",
      )}
    </ErrorPage>
  );
}

function Owned() {
  const account = currentUrl.value.query.get("player");
  const tab = account ? "players" : queryChoice("tab", Object.keys(TABS) as Tab[]);
  const overview = useApi(route("api/admin", {}), tab === "now" ? REFRESH : { live: true });
  if (overview.error?.status === 404) return <NotOwner />;
  return (
    <Page title={TITLE}>
      <div class="owner stack">
        <h1>{TITLE}</h1>
        <nav class="tabs" aria-label={TITLE}>
          {Object.entries(TABS).map(([id, name]) => (
            <a key={id} href={withQuery("admin", { tab: id })} aria-current={id === tab && "page"}>
              {name}
            </a>
          ))}
        </nav>
        <FetchResult to={{ ...overview, stale: false }}>
          {(now) =>
            ({
              now: <Now overview={now} />,
              players: account ? <Account key={account} id={account} /> : <Players />,
              data: <Data />,
              access: <Devices />,
              log: <Log />,
            })[tab]
          }
        </FetchResult>
      </div>
    </Page>
  );
}

const REFRESH = { live: true, everyMs: 10_000 };
const PHASES: Record<Phase, string> = {
  lobby: t("In the lobby"),
  countdown: t("Racing"),
  racing: t("Racing"),
  finished: t("Finished"),
};

const links = (players: Overview["online"]) =>
  richList(players.map((player) => <AccountLink key={player.id} {...player} />));

function Now({ overview: { online, nameless, rooms } }: { overview: Overview }) {
  const flagged = useApi(route("api/admin/flagged", {}), REFRESH);
  const backups = useApi(route("api/admin/backups", {}), REFRESH);
  return (
    <>
      <BackupTrouble failure={backups.data?.failure} />
      <Section title={t("Who is online")}>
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
              <Facts parts={[code, PHASES[phase], GAME_NAMES[game]]} />
            </>,
            closable && (
              <ActButton
                run={() => session.request("close_room", { room: code })}
                confirm={{
                  title: t("Close room {code}?", { code }),
                  text: t("Its race ends, everyone has to leave, and its links stop working."),
                }}
              >
                {t("Close room")}
              </ActButton>
            ),
          ]}
        </Lines>
      </Section>
      <Section title={t("Suspiciously fast games")}>
        <FetchResult to={flagged}>
          {({ races }) => <Races races={races} none={t("No deal was solved impossibly fast.")} named />}
        </FetchResult>
      </Section>
    </>
  );
}

function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  return size.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits: 1 });
}

function Data() {
  const backups = useApi(route("api/admin/backups", {}), { live: true });
  return (
    <>
      <Section title={t("Backups")}>
        <FetchResult to={backups}>
          {({ folder, files, failure }) => (
            <>
              <BackupTrouble failure={failure} />
              <p class="muted small">
                {rich("One is made and checked each night in <code>{folder}</code>. Keep a copy elsewhere.", {
                  folder,
                })}
              </p>
              <Lines of={files} none={t("There is no backup yet.")}>
                {({ name, made, size }) => [
                  <>
                    <p>{when(made)}</p>
                    <Facts parts={[sizeOf(size), name === files[0]?.name && t("The last good one")]} />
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
          )}
        </FetchResult>
      </Section>
      <Section title={t("Results")}>
        <div class="row">
          <a class="button small" href={route("api/admin/results.xlsx", {})} download>
            {t("Download as a spreadsheet")}
          </a>
          <ActButton run={() => session.request("rebuild_boards")}>{t("Rebuild the leaderboards")}</ActButton>
        </div>
      </Section>
    </>
  );
}

function BackupTrouble({ failure }: { failure?: BackupFailure | null }) {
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

/** Enough to tell one person's devices apart. */
const systemOf = (browser: string) =>
  /iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!; Android)/.exec(browser)?.[0];

function Devices() {
  const admitted = useApi(route("api/admin/devices", {}), { live: true });
  return (
    <FetchResult to={admitted}>
      {({ devices }) =>
        devices === null ? (
          <Section title={t("Passphrase")}>
            <p class="with-option">
              {rich(
                "Anyone with the address can come in. To keep strangers out, start the server with <code>--passphrase</code>.",
              )}
            </p>
          </Section>
        ) : (
          <>
            <Passphrase />
            <Section title={t("Devices")}>
              <Lines of={devices} none={t("No device has come in.")}>
                {({ id, since, browser, invited, player, yours }) => [
                  <>
                    <p>{player ? <AccountLink {...player} /> : t("No name yet")}</p>
                    <Facts parts={[when(since), systemOf(browser), invited && t("By invitation")]} />
                  </>,
                  yours ? (
                    <span class="badge accent">{t("This device")}</span>
                  ) : (
                    <ActButton
                      run={() => session.request("revoke_device", { device: id })}
                      confirm={{
                        title: t("Shut this device out?"),
                        text: t(
                          "Invitations made on it stop working too, and so does the one that it came by. It can come back only with the passphrase or a new invitation.",
                        ),
                      }}
                    >
                      {t("Shut out")}
                    </ActButton>
                  ),
                ]}
              </Lines>
            </Section>
          </>
        )
      }
    </FetchResult>
  );
}

function Passphrase() {
  const [passphrase, setPassphrase] = useState<string>();
  return (
    <Section title={t("Passphrase")}>
      <TextForm
        label={t("New passphrase")}
        action={t("Change")}
        onSubmit={async (typed) => setPassphrase(typed)}
      />
      {passphrase && (
        <Confirm
          title={t("Change the passphrase?")}
          action={t("Change")}
          onConfirm={() => act(session.request("change_passphrase", { passphrase })).catch(showError)}
          onClose={() => setPassphrase(undefined)}
          text={t("Every other device must then enter it, and every invitation stops working.")}
        />
      )}
    </Section>
  );
}

function wordsOf({ kind, player, subject }: LoggedAct): string {
  const [name, what] = [player?.name ?? "", subject ?? ""];
  return {
    void: t("Stopped counting a result of {name}", { name }),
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
    link: t("Made a sign-in link for {name}", { name }),
    revoke: t("Shut out a device"),
    passphrase: t("Changed the passphrase"),
    back_up: t("Started a backup"),
    download: t("Downloaded {what}", { what }),
  }[kind];
}

function Log() {
  const acts = useApi(route("api/admin/log", { page: queryNumber("page") }), { live: true });
  return (
    <Section title={t("Log")}>
      <FetchResult to={acts}>
        {(page) => (
          <>
            <Lines of={page.acts} none={t("Nothing has been done yet.")}>
              {(done) => [
                <>
                  <p>{wordsOf(done)}</p>
                  <Facts parts={[when(done.at), done.by?.name ?? t("Command line")]} />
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
