import "../../ui/styles/lists.css";
import "./owner.css";
import { useLayoutEffect } from "preact/hooks";
import { rich, t } from "../../i18n";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { chosen, withQuery } from "../../ui/address";
import { FetchResult } from "../../ui/FetchResult";
import { NameForm } from "../../ui/NamePrompt";
import { ErrorPage, Page } from "../../ui/Page";
import { here, navigate } from "../../ui/router";
import { Account } from "./Account";
import { Data } from "./Data";
import { Devices } from "./Devices";
import { Log } from "./Log";
import { Now, REFRESH } from "./Now";
import { knownOwner } from "./OwnerLink";
import { Players } from "./Players";

const TITLE = t("Owner’s page");
const TABS = { now: t("Now"), players: t("Players"), data: t("Data"), door: t("Door"), log: t("Log") };
type Tab = keyof typeof TABS;

export function Admin() {
  const player = session.player.value;
  const secret = here.value.hash.get("claim");
  // The link is spent by a press, never by loading it.
  const claim = async () => {
    await session.request("claim_server", { secret: secret ?? "" });
    navigate("admin", { replace: true });
  };
  if (!secret) return player ? <Owned key={player.id} player={player.id} /> : <NotOwner />;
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

function Owned({ player }: { player: string }) {
  const account = here.value.query.get("player");
  const tab = account ? "players" : chosen("tab", Object.keys(TABS) as Tab[]);
  const overview = useApi(route("api/admin", {}), tab === "now" ? REFRESH : { live: true });
  const [isOwner, isNot] = [!!overview.data, overview.error?.status === 404];
  useLayoutEffect(() => {
    if (isOwner || isNot) knownOwner.value = isNot ? null : player;
  }, [isOwner, isNot, player]);
  if (isNot) return <NotOwner />;
  return (
    <Page title={TITLE}>
      <div class="owner stack">
        <h1>{TITLE}</h1>
        <nav class="owner-tabs" aria-label={TITLE}>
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
              door: <Devices />,
              log: <Log />,
            })[tab]
          }
        </FetchResult>
      </div>
    </Page>
  );
}
