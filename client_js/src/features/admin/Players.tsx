import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Account as AccountView, PlayedRace, Player, Account as Shown } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Dialog } from "../../ui/Dialog";
import { Facts, FetchResult, Pager } from "../../ui/lists";
import { currentUrl, navigate, queryNumber, setQuery, withQuery } from "../../ui/router";
import { CopyButton, LinkScopeNote, QrCode, useInvitation } from "../../ui/sharing";
import { TextForm } from "../../ui/TextForm";
import { GAME_NAMES, moveCount, raceTime } from "../../ui/words";
import { ActButton, act, Lines, Section, when } from "./parts";

export function Players() {
  const text = currentUrl.value.query.get("text") ?? "";
  const found = useApi(route("api/admin/players", { text, page: queryNumber("page") }), { live: true });
  return (
    <Section title={t("Players")}>
      <TextForm
        key={text}
        label={t("Part of a name")}
        action={t("Find")}
        initial={text}
        onSubmit={async (typed) => setQuery({ text: typed })}
      />
      <FetchResult to={found}>
        {(page) => (
          <>
            <Lines of={page.players} none={t("No player has such a name.")}>
              {(account) => [<AccountLink key="name" {...account} />, <Badges key="badges" {...account} />]}
            </Lines>
            <Pager of={page} />
          </>
        )}
      </FetchResult>
    </Section>
  );
}

function Badges({ bot, banned, owner }: AccountView) {
  return (
    <span class="row">
      {bot && <span class="badge">{t("Bot")}</span>}
      {owner && <span class="badge accent">{t("Owner")}</span>}
      {banned && <span class="badge danger">{t("Banned")}</span>}
    </span>
  );
}

export function Account({ id }: { id: string }) {
  const history = useApi(route("api/admin/players/{player}", { player: id, page: queryNumber("page") }), {
    live: true,
  });
  return (
    <FetchResult to={history}>
      {(page) => (
        <>
          <Acts {...page.player} />
          <Section title={t("Races")}>
            <Races races={page.races} none={t("This player has finished no race.")} />
            <Pager of={page} />
          </Section>
        </>
      )}
    </FetchResult>
  );
}

function Acts(account: Shown) {
  const { id: player, name, banned, owner } = account;
  const [recovery, setRecovery] = useState<string>();
  const linkBack = () => session.request("link_back", { player }).then((way) => setRecovery(way.recovery));
  return (
    <Section
      title={
        <span class="row">
          <bdi>{name}</bdi> <Badges {...account} />
        </span>
      }
    >
      <TextForm
        key={name}
        label={t("Name")}
        action={t("Rename")}
        initial={name}
        onSubmit={(typed) => act(session.request("rename_player", { player, name: typed }))}
      />
      <div class="row">
        {!banned && (
          <ActionButton class="small" run={linkBack}>
            {t("Make a sign-in link")}
          </ActionButton>
        )}
        <ActButton
          run={() => session.request("release_name", { player })}
          confirm={{
            title: t("Free the name {name}?", { name }),
            text: t(
              "Anyone can then take it. This player keeps their results, under the name with a number.",
            ),
          }}
        >
          {t("Free the name")}
        </ActButton>
        {player !== session.player.value?.id && (
          <>
            <ActButton
              run={() => session.request("make_owner", { player, undo: owner })}
              confirm={
                !owner && {
                  title: t("Make {name} an owner?", { name }),
                  text: t("They can then do all that you can."),
                }
              }
            >
              {owner ? t("Remove as owner") : t("Make an owner")}
            </ActButton>
            <ActButton
              run={() => session.request("ban_player", { player, undo: banned })}
              confirm={
                !banned && {
                  title: t("Ban {name}?", { name }),
                  text: t(
                    "They have to leave at once, and their results stop counting until you lift the ban.",
                  ),
                }
              }
            >
              {banned ? t("Lift the ban") : t("Ban")}
            </ActButton>
            <ActButton
              run={() =>
                session
                  .request("delete_player", { player })
                  .then(() => navigate("admin?tab=players", { replace: true }))
              }
              confirm={{
                title: t("Delete {name}?", { name }),
                text: t(
                  "Their name, history and places on the leaderboards are erased. This cannot be undone.",
                ),
              }}
            >
              {t("Delete")}
            </ActButton>
          </>
        )}
      </div>
      {recovery && <SignInLink name={name} recovery={recovery} onClose={() => setRecovery(undefined)} />}
    </Section>
  );
}

function SignInLink({ name, recovery, onClose }: { name: string; recovery: string; onClose: () => void }) {
  const link = useInvitation(`me#${recovery}`);
  return (
    <Dialog title={t("A sign-in link for {name}", { name })} onClose={onClose}>
      <p>{t("Whoever signs in with it becomes this player. It works once, within a day.")}</p>
      <QrCode text={link} label={t("QR code that signs another device in")} />
      <CopyButton class="button primary" text={link}>
        {t("Copy link")}
      </CopyButton>
      <LinkScopeNote base={link} />
    </Dialog>
  );
}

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
              {status === "won" ? t("Solved in {time}", { time: raceTime(ms) }) : t("Not solved")}
            </a>
            {undo && <span class="badge danger">{t("Not counted")}</span>}
          </p>
          <Facts parts={[when(at), moveCount(commands), GAME_NAMES[game]]} />
        </>,
        <ActButton key={race} run={() => session.request("void_result", { race, player: player.id, undo })}>
          {undo ? t("Count again") : t("Do not count")}
        </ActButton>,
      ]}
    </Lines>
  );
}
