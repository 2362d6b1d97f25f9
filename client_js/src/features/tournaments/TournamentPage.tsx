import "./tournament.css";
import { rich, t } from "../../i18n";
import type { Bracket, HeatView } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { type Tournament, useTournament } from "../../session/tournament";
import { ActionButton } from "../../ui/ActionButton";
import { Avatar } from "../../ui/Avatar";
import { Details } from "../../ui/controls";
import type { Question } from "../../ui/Dialog";
import { MyAvatar } from "../../ui/MyAvatar";
import { needName } from "../../ui/NamePrompt";
import { ConnectionNotice, ErrorPage, Loading, Page, useWakeLock } from "../../ui/Page";
import { CopyButton, LinkScopeNote, QrCode, useLinks } from "../../ui/sharing";
import { toast } from "../../ui/toasts";
import { GAME_NAMES } from "../../ui/words";
import { FirstGame } from "../guide/FirstGame";
import { enterRoom, streamerMode } from "../rooms/room/enter";
import { settingLabels } from "../rooms/room/words";
import { stallQuestion } from "../rooms/watch/Stalled";
import {
  advanceWords,
  entrantCount,
  entrantStatus,
  entrantStatusWords,
  planWords,
  racerIn,
  stageName,
} from "./bracket";
import { goToHeat, NextStage, useHeatRedirect } from "./EntrantBanner";
import { setEntered } from "./entered";
import { Heat } from "./Heat";

export function TournamentPage({ id }: { id: string }) {
  const { tournament, error } = useTournament(id);
  if (error?.status === 404) return <ErrorPage title={t("Tournament not found")}>{error.message}</ErrorPage>;
  return (
    <Page title={tournament?.bracket.name}>
      {tournament ? <Overview {...tournament} /> : <Loading />}
      <ConnectionNotice />
    </Page>
  );
}

function Overview(tournament: Tournament) {
  const { bracket } = tournament;
  useHeatRedirect(tournament);
  return (
    <>
      <section class="tournament-hero panel felt stack">
        <p class="eyebrow">
          {t("Tournament")} · {GAME_NAMES[bracket.settings.game]}
        </p>
        <h1>
          <bdi>{bracket.name}</bdi>
        </h1>
        <p class={bracket.winner === null ? "tournament-state" : "headline"}>
          <span role="status">{stateOf(bracket)}</span> <NextStage bracket={bracket} />
        </p>
        <Actions {...tournament} />
      </section>
      {bracket.phase !== "finished" && <Awake />}
      {bracket.phase === "open" && <FirstGame game={bracket.settings.game} />}
      {bracket.phase === "open" ? (
        <div class="columns">
          <About bracket={bracket} />
          <Entrants bracket={bracket} />
        </div>
      ) : (
        <>
          <Stages {...tournament} />
          <About bracket={bracket} />
        </>
      )}
    </>
  );
}

/** A phone that fell asleep would miss its heat. */
function Awake() {
  useWakeLock();
  return null;
}

function stateOf(bracket: Bracket) {
  const { phase, winner, organiser } = bracket;
  const me = session.player.value?.id;
  const status = entrantStatus(bracket, me);
  if (phase === "finished")
    return winner === null ? t("It ended without a winner.") : rich("<bdi>{winner}</bdi> wins!", { winner });
  if (status !== "outside") return entrantStatusWords(status);
  if (organiser.player !== me) {
    return phase === "open"
      ? rich("<bdi>{name}</bdi> invites you. Every heat gets the same cards.", { name: organiser.name })
      : t("Entries are closed, but you can follow it here.");
  }
  if (phase === "open") return t("Share the link, and start when everyone is in.");
  return bracket.starts === null && t("Racing is under way.");
}

function About({ bracket }: { bracket: Bracket }) {
  const { id, phase, heat_size, settings } = bracket;
  const { base, key, invitation } = useLinks();
  const link = invitation(`t/${id}`);
  // A new passphrase changes both keys.
  const tvKey = useApi(key ? route("api/tournaments/{tournament}/tv-key", { tournament: id }) : null, {
    version: key,
  }).data?.key;
  const tv = `${base}t/${id}/tv${tvKey ? `?key=${tvKey}` : ""}`;
  return (
    <section class="panel stack tournament-about">
      <h2>{phase === "open" ? t("Invite players") : t("Share")}</h2>
      {phase === "open" && !streamerMode.value && (
        <QrCode text={link} label={t("QR code of the invite link")} />
      )}
      {phase === "open" && <LinkScopeNote base={link} />}
      <div class="row">
        <CopyButton text={link}>{t("Copy link")}</CopyButton>
        {(!key || tvKey) && <CopyButton text={tv}>{t("TV screen link")}</CopyButton>}
      </div>
      <Details>
        <p>
          {t("Everyone races in heats of up to {size}, with the strongest players kept apart.", {
            size: heat_size,
          })}{" "}
          {advanceWords(bracket)}
        </p>
        <p>
          {t(
            "If too few solve the deal, whoever got furthest is ahead, then whoever got there first, then the stronger player. A no-show is out.",
          )}
        </p>
        <p>{t("An arrow shows how far a racer finished above or below their starting place in the heat.")}</p>
        <p class="muted">{settingLabels(settings).join(" · ")}</p>
        {phase !== "open" && (
          <a href={route("api/tournaments/{tournament}/results.xlsx", { tournament: id })} download>
            {t("Download as a spreadsheet")}
          </a>
        )}
      </Details>
    </section>
  );
}

/** What the viewer can do just now. The first button is the one most likely meant. */
function Actions({ bracket, news }: Tournament) {
  const asked = { tournament: bracket.id };
  const me = session.player.value?.id;
  const [status, organises, stage] = [
    entrantStatus(bracket, me),
    bracket.organiser.player === me,
    bracket.stages.at(-1),
  ];
  const enter = async () => {
    if (!(await needName())) return;
    await session.request("enter_tournament", asked);
    setEntered(bracket.id, true);
    toast(t("You are in."));
  };
  const start = () => session.request("start_stage", asked);
  const raceAlong = () => session.request("race_along", asked).then(({ code }) => enterRoom({ code }));

  const actions: [label: string, run: () => Promise<unknown>, confirm?: Question][] = [];
  if (!stage) {
    if (bracket.entrants.length >= FEWEST && (organises || (news?.unattended && status === "entered"))) {
      const label = organises ? t("Start the tournament") : t("Start without the organiser");
      const text = t("Entries close, and everyone is taken to their heat.");
      actions.push([label, start, { title: t("Start the tournament?"), text, action: t("Start") }]);
    }
    if (status === "outside") actions.push([organises ? t("Play too") : t("Enter"), enter]);
  } else if (stage.ended === null) {
    if (organises && news?.heats.some((heat) => heat?.stalled)) {
      const title = t("End the stalled heats?");
      actions.push([
        t("End stalled heats"),
        () => session.request("stop_heats", asked),
        stallQuestion(title),
      ]);
    }
    if (status === "drawn") actions.push([t("Go to your heat"), () => goToHeat(bracket.id)]);
    else if (!racerIn(stage, me) && (organises || status === "out"))
      actions.push([t("Play this deal for fun"), raceAlong]);
  } else if (organises && bracket.phase === "running") {
    actions.push(
      [t("Start now"), start],
      [t("Wait 5 minutes"), () => session.request("put_off_stage", asked)],
    );
  }
  if (!actions.length) return null;
  return (
    <div class="row">
      {actions.map(([label, run, confirm], index) => (
        <ActionButton key={label} class={index ? "" : "gold large"} run={run} confirm={confirm}>
          {label}
        </ActionButton>
      ))}
    </div>
  );
}

const FEWEST = 4;

function Entrants({ bracket: { id, entrants, organiser, plan } }: { bracket: Bracket }) {
  const me = session.player.value?.id;
  const withdraw = (player: string) => session.request("withdraw", { tournament: id, player });
  return (
    <section class="panel stack">
      <header>
        <h2 aria-live="polite">{entrantCount(entrants.length)}</h2>
        <p class="small muted">
          {entrants.length < FEWEST ? t("It takes at least {count}.", { count: FEWEST }) : planWords(plan)}
        </p>
      </header>
      {entrants.length > 0 && (
        <ul class="tournament-entrants lines">
          {entrants.map((entrant) => (
            <li key={entrant.player}>
              {entrant.player === me ? <MyAvatar /> : <Avatar player={{ id: entrant.player }} />}
              <bdi class="fill truncate">{entrant.name}</bdi>
              {entrant.player === me ? (
                <ActionButton class="quiet small" run={() => withdraw(me)}>
                  {t("Withdraw")}
                </ActionButton>
              ) : (
                organiser.player === me && (
                  <ActionButton
                    class="quiet small"
                    label={t("Remove {name}", { name: entrant.name })}
                    run={() => withdraw(entrant.player)}
                    confirm={{
                      title: t("Remove {name}?", { name: entrant.name }),
                      text: t("They cannot enter again."),
                      action: t("Remove"),
                    }}
                  >
                    ✕
                  </ActionButton>
                )
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** The bracket: the latest stage first, and in each the viewer's own heat first. */
function Stages({ bracket: { stages }, news }: Tournament) {
  const me = session.player.value?.id;
  const isMine = ({ racers }: HeatView) => Number(racers.some(({ player }) => player === me));
  const shown = stages.map((stage, index) => (
    <section key={index} class="panel stack ">
      {stage.heats.length > 1 ? (
        <header>
          <h2>{stageName(stage, index)}</h2>
          <p class="small muted">{advanceWords(stage)}</p>
        </header>
      ) : (
        <h2 class="visually-hidden">{stageName(stage, index)}</h2>
      )}
      <div class="tournament-heats">
        {stage.heats
          .toSorted((a, b) => isMine(b) - isMine(a))
          .map((heat) => (
            <Heat
              key={heat.key}
              {...{ stage, heat, me }}
              earlier={stages.slice(0, index)}
              news={news?.stage === index + 1 ? news : null}
            >
              {heat.race ? (
                <a class="button quiet small" href={`race/${heat.race}`}>
                  {t("Replay")}
                </a>
              ) : (
                heat.racers[0]?.place === null && (
                  <a class="button quiet small" href={`w/${heat.key}`}>
                    {t("Watch")}
                  </a>
                )
              )}
            </Heat>
          ))}
      </div>
    </section>
  ));
  return <>{shown.reverse()}</>;
}
