/** A tournament on a big screen that nobody touches. */

import "../rooms/tv/interval.css";
import "./tv.css";
import { rich, t } from "../../i18n";
import type { Bracket, StageView } from "../../protocol";
import { useClock } from "../../session/hooks";
import { type Tournament, useTournament } from "../../session/tournament";
import { Confetti } from "../../table/Confetti";
import { Avatar } from "../../ui/Avatar";
import { LinkScopeNote, QrCode, useInvitation, useSharedBase } from "../../ui/sharing";
import { streamerMode } from "../rooms/room/enter";
import { Step } from "../rooms/tv/Interval";
import { TvFrame, TvScreen } from "../rooms/tv/TvScreen";
import { advanceWords, entrantCount, planWords, resultWords, stageName } from "./bracket";
import { NextStage } from "./EntrantBanner";
import { Heat } from "./Heat";

const NEWEST = 24;
const COLUMNS = 4;
/** How many lines of a heat can be read down the screen from a sofa. */
const LINES = 20;
const PAGE_MS = 8000;

export function Tv({ id }: { id: string }) {
  const { tournament, error } = useTournament(id);
  if (!tournament) {
    return (
      <TvFrame title={t("Tournament")}>
        <p class="tv-notice" role="status">
          {error?.message ?? t("Loading…")}
        </p>
      </TvFrame>
    );
  }
  const { bracket } = tournament;
  const stage = bracket.stages.at(-1);
  const shown = <CurrentScreen {...tournament} />;
  // Racers can see a TV, so it shows no card unasked, even in a browser that would be sent them.
  const key = bracket.open_final && stage?.heats.length === 1 && stage.heats[0]?.key;
  if (!key) return <TvFrame title={bracket.name}>{shown}</TvFrame>;
  return (
    <TvScreen target={{ type: "watch", key }} title={bracket.name}>
      {shown}
    </TvScreen>
  );
}

function CurrentScreen(tournament: Tournament) {
  const { bracket } = tournament;
  const stage = bracket.stages.at(-1);
  if (!stage) return <Invitation bracket={bracket} />;
  if (bracket.winner !== null) return <Champion winner={bracket.winner} stage={stage} />;
  return <Stage stage={stage} {...tournament} />;
}

function Invitation({ bracket }: { bracket: Bracket }) {
  const { id, entrants, plan } = bracket;
  const base = useSharedBase();
  const invitation = useInvitation(`t/${id}`);
  return (
    <div class="tv-interval">
      {!streamerMode.value && (
        <section class="tv-invite felt">
          <h2>{t("Scan to enter")}</h2>
          <QrCode text={invitation} label={t("QR code of the invite link")} />
          <p>{`${base.replace(/^\w+:\/\//, "")}t/${id}`}</p>
          <LinkScopeNote base={invitation} />
        </section>
      )}
      <section class="tv-entrants">
        <h2>{entrantCount(entrants.length)}</h2>
        <p class="tv-aside">
          {planWords(plan)} <NextStage bracket={bracket} />
        </p>
        <ul>
          {entrants
            .slice(-NEWEST)
            .reverse()
            .map(({ player, name }) => (
              <li key={player}>
                <Avatar player={{ id: player }} />
                <bdi class="truncate">{name}</bdi>
              </li>
            ))}
        </ul>
      </section>
    </div>
  );
}

/** The latest stage. Heats that do not fit take turns. */
function Stage({ stage, bracket, news }: Tournament & { stage: StageView }) {
  const { heats } = stage;
  const lines = Math.max(...heats.map(({ racers }) => racers.length)) + 1.5;
  const rows = Math.min(Math.ceil(heats.length / COLUMNS), Math.floor(LINES / lines));
  const columns = Math.min(Math.ceil(heats.length / rows), COLUMNS);
  const page = Math.floor(useClock(0) / PAGE_MS) % Math.ceil(heats.length / (rows * columns));
  const first = page * rows * columns;
  const { stages } = bracket;
  return (
    <div class="tv-bracket">
      <header>
        <h2 class="truncate">{stageName(stage, stages.length - 1)}</h2>
        <p class="tv-aside">
          {stage.ended === null && heats.length > 1 ? advanceWords(stage) : <NextStage bracket={bracket} />}
        </p>
      </header>
      <div key={page} class="tv-heats" style={{ "--columns": columns, "--lines": rows * lines }}>
        {heats.slice(first, first + rows * columns).map((heat) => (
          <Heat
            key={heat.key}
            stage={stage}
            earlier={stages.slice(0, -1)}
            heat={heat}
            news={news?.stage === stages.length ? news : null}
          />
        ))}
      </div>
    </div>
  );
}

/** The evening's last picture: the best three of the final, of those who came and still count. */
function Champion({ winner, stage }: { winner: string; stage: StageView }) {
  // Where too few turned up for a final, there is a winner and no more.
  const finalists = stage.heats.length === 1 ? (stage.heats[0]?.racers ?? []) : [];
  const best = finalists.filter(({ struck, status }) => !struck && status !== "absent").slice(0, 3);
  return (
    <section class="tv-podium felt">
      <h2>{rich("<bdi>{winner}</bdi> wins!", { winner })}</h2>
      <ol>
        {best.map((racer, index) => (
          <Step
            key={racer.player}
            player={{ id: racer.player, name: racer.name }}
            place={index + 1}
            result={resultWords(racer)}
          />
        ))}
      </ol>
      <Confetti />
    </section>
  );
}
