import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay, Review, Story } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { ghostOf, playAgainOf } from "../../../ui/address";
import { CopyButton } from "../../../ui/CopyButton";
import { Glyph } from "../../../ui/Glyph";
import { useInvitation } from "../../../ui/Reach";
import { Moments } from "./Moments";
import { Playback } from "./playback";
import { boardAfter, branched, practiceFrom, timeAfter } from "./run";
import { detailOf, practiseFrom, resultOf, type Seat } from "./seats";
import { ThisDeal } from "./ThisDeal";
import { type Note, Tile } from "./Tile";
import { along } from "./Timeline";
import { type Mistake, mistakeIn, type Showing, Verdict } from "./Verdict";
import { Viewer } from "./Viewer";

interface Props {
  race: Replay;
  seats: Seat[];
  focus: Seat;
  story: Story;
  /** Of the game as it was played. */
  playback: Playback;
}

/** The solver's win, and how many of the player's moves come before it. */
function rescueOf(review: Review | undefined, { run }: Seat) {
  if (!review?.line) return null;
  const fork = review.number ? review.number - 1 : run.steps.length;
  const win = branched(run, fork, review.line);
  return { fork, run: win, playback: new Playback([win]) };
}

/** One player's game, with the solver's review of it if they did not win. */
export function SeatView({ race, seats, focus, story, playback }: Props) {
  const game = { race: race.id, seat: focus.seat };
  const review = useApi(focus.status === "won" ? null : route("api/races/{race}/{seat}/review", game));
  const rescue = useMemo(() => rescueOf(review.data, focus), [review.data, focus]);
  const mistake = mistakeIn(review.data);
  const [rescuing, setRescuing] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (rescue && !playback.playing.peek()) playback.goTo(rescue.fork);
  }, [rescue, playback]);

  const show = (showing: Showing) => {
    if (!rescue) return;
    playback.goTo(rescue.fork);
    rescue.playback.goTo(rescue.fork);
    rescue.playback.playing.value = showing === "win";
    setRescuing(showing !== "game");
    stage.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  };

  const solver = rescuing ? rescue : null;
  const shown = solver ?? { run: focus.run, playback };
  const moves = shown.playback.frame.value;
  const rivals = seats
    .filter((seat) => seat !== focus)
    .map(({ run, look }) => ({ run, look: `${look} faint` }));
  const curves = solver ? [{ run: solver.run, look: "replay-solver" }, focus] : [...rivals, focus];
  const mark = mistake && rescue && (
    <button
      type="button"
      class="timeline-mistake"
      style={along(shown.playback, timeAfter(focus.run, rescue.fork))}
      aria-label={t("Go to the losing move, number {number}", { number: mistake.number })}
      onClick={() => show("game")}
    >
      !
    </button>
  );
  return (
    <div class="replay-seat">
      {focus.status !== "won" && (
        <Verdict
          review={review}
          rescuing={rescuing}
          practice={playAgainOf(game, rescue?.fork ?? moves)}
          onShow={show}
        />
      )}
      <div ref={stage} class="replay-stage">
        <Viewer playback={shown.playback} curves={curves} timed={!solver} marks={mark}>
          <Tile
            board={boardAfter(shown.run, moves)}
            look={solver ? "replay-solver" : focus.look}
            note={mistake?.number === moves + 1 ? noteOn(mistake, rescuing) : undefined}
            told={solver ? undefined : { story, seat: focus.seat }}
            spoken={!shown.playback.playing.value}
          >
            <bdi class="truncate">{solver ? t("The solver’s way") : focus.name}</bdi>
          </Tile>
        </Viewer>
      </div>
      <ThisGame
        race={race}
        focus={focus}
        record={route("api/races/{race}/{seat}/record", game)}
        moves={practiceFrom(focus.run, playback.frame.value)}
      />
      <div class="stack">
        <Moments story={story} seats={[focus]} playback={playback} />
        <ThisDeal game={race.game} deal={race.deal} />
      </div>
    </div>
  );
}

const noteOn = ({ played, better }: Mistake, rescuing: boolean): Note =>
  rescuing
    ? { tone: "better", move: better, label: t("Better") }
    : { tone: "mistake", move: played, label: t("The losing move") };

function ThisGame({
  race,
  focus,
  record,
  moves,
}: {
  race: Replay;
  focus: Seat;
  record: string;
  moves: number;
}) {
  const ghost = ghostOf({ race: race.id, seat: focus.seat });
  const challenge = useInvitation(ghost);
  const name = <bdi>{focus.name}</bdi>;
  return (
    <section class="panel stack replay-actions">
      <header>
        <h2 class="truncate">
          {focus.player ? (
            <a class="plain" href={`p/${focus.player}`}>
              {name}
            </a>
          ) : (
            name
          )}
        </h2>
        <p class="small muted">
          {resultOf(focus)} · {detailOf(focus)}
        </p>
      </header>
      {focus.moves > 0 && (
        <>
          <a class="button" href={`race/${race.id}/time?seat=${focus.seat}`}>
            {t("Where the time went")}
          </a>
          <a class={focus.status === "won" ? "button primary" : "button"} href={ghost}>
            <Glyph name="ghost" /> {t("Race this ghost")}
          </a>
          <CopyButton text={challenge}>{t("Challenge link")}</CopyButton>
        </>
      )}
      <a class="button" href={record} download>
        <Glyph name="download" /> {t("Download the record")}
      </a>
      <a class="button quiet" href={playAgainOf({ race: race.id, seat: focus.seat }, moves)}>
        {practiseFrom(moves)}
      </a>
    </section>
  );
}
