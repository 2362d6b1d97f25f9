import { t } from "../../../i18n";
import { shortDate } from "../../../i18n/dates";
import type { RoundPage } from "../../../protocol";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { ActionButton } from "../../../ui/ActionButton";
import { Avatar } from "../../../ui/Avatar";
import { Details } from "../../../ui/controls";
import { needName } from "../../../ui/NamePrompt";
import { ErrorPage, LoadingPage, Page } from "../../../ui/Page";
import { currentUrl, ghostOf } from "../../../ui/router";
import { StartButton } from "../../../ui/StartButton";
import { CopyButton, useInvitation } from "../../../ui/sharing";
import { useGameInAddress } from "../../../ui/usualGame";
import { WayPage } from "../../../ui/WayPage";
import { WayLabel } from "../../../ui/ways";
import { FirstGame } from "../../guide/FirstGame";
import { createRoom } from "../room/enter";
import { Invitation, playRound, resultOf } from "./cards";

/** Begins a challenge on a fresh deal. `?friend` names the player whom it is for. */
export function NewChallenge() {
  const game = useGameInAddress();
  const friend = currentUrl.value.query.get("friend");
  const name = useApi(friend ? route("api/players/{player}", { player: friend }) : null).data?.name;
  const play = async () => {
    if (!(await needName())) return;
    await playRound((await session.request("send_round", { friend, settings: { game } })).round);
  };
  return (
    <WayPage way="challenge" game={game} below={<OwnChallenges />}>
      <ol class="challenge-steps">
        <li>{t("You play a deal against the clock.")}</li>
        <li>
          {name ? t("{name} is told that it is their turn.", { name }) : t("You send a friend the link.")}
        </li>
        <li>{t("They have a week to beat you on the same cards.")}</li>
      </ol>
      <FirstGame game={game} />
      <StartButton run={play}>{t("Play")}</StartButton>
    </WayPage>
  );
}

const REFRESH_MS = 15_000;

function OwnChallenges() {
  const { data } = useApi(session.player.value && route("api/turns", {}), { everyMs: REFRESH_MS });
  if (!data?.rounds.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("Your challenges")}</h2>
      <ul class="lines">
        {data.rounds.map((round) => {
          const friend = [...round.standings, ...round.to_play].find(
            ({ player }) => player !== session.player.value?.id,
          );
          return (
            <li key={round.id}>
              <a href={`round/${round.id}`}>
                <Avatar player={{ id: friend?.player ?? null }} />
                <bdi class="fill plain truncate">{friend?.name ?? t("By link")}</bdi>
                <span class="small muted">{shortDate(round.opened)}</span>
                <span class={round.may_play ? "badge gold" : "badge"}>{stateOf(round)}</span>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

const stateOf = (round: RoundPage): string =>
  round.closed ? resultOf(round) : round.may_play ? t("Your turn") : t("Their turn");

/** A challenge on a game that has a replay. Any number of people can take it on. */
export function GhostChallenge(params: { race: string; seat: string }) {
  const ghost = { race: params.race, seat: Number(params.seat) };
  const { data, error } = useApi(route("api/races/{race}", { race: ghost.race }));
  const link = useInvitation(ghostOf(ghost));
  const racer = data?.racers[ghost.seat];
  if (error || (data && !racer)) {
    return (
      <ErrorPage title={t("No such challenge")}>{error?.message ?? t("Nobody sat in that seat.")}</ErrorPage>
    );
  }
  if (!data || !racer) return <LoadingPage />;
  const open = (ready: boolean) => () => createRoom({ settings: { public: false }, ghost }, { ready });
  return (
    <Page title={t("A challenge")}>
      <Invitation game={data.game} from={{ ...racer, mistimed: data.mistimed }} accept={open(true)}>
        {data.mistimed && <p class="small">{t("Not timed: the server’s clock went wrong")}</p>}
        {racer.void && <p class="small">{t("Not counted")}</p>}
        <Details label={t("Take it on with friends")}>
          <ActionButton run={open(false)}>
            <WayLabel way="race" />
          </ActionButton>
          <CopyButton text={link}>{t("Copy link")}</CopyButton>
        </Details>
      </Invitation>
    </Page>
  );
}
