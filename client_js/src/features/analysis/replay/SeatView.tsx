import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay, Review, Story } from "../../../protocol";
import { hasStandardNotation } from "../../../rules";
import { session } from "../../../session";
import { type Fetched, route, useApi } from "../../../session/api";
import { chanceWords, moveWords, reasonWords } from "../../../table";
import { Avatar } from "../../../ui/Avatar";
import { Details } from "../../../ui/controls";
import { Glyph } from "../../../ui/Glyph";
import { ghostOf, tryAgainOf } from "../../../ui/router";
import { TryAgain } from "../../games/TryAgain";
import { ChallengeButton, RaceLink } from "../../rooms/challenge/Challenge";
import { Moments, Results, ThisDeal } from "./panels";
import { Playback } from "./playback";
import { boardAfter, branched, practiceFrom, timeAfter } from "./run";
import type { Seat } from "./seats";
import { along, type Note, Tile, Viewer } from "./Viewer";

interface SeatViewProps {
  race: Replay;
  seats: Seat[];
  focus: Seat;
  story: Story;
  /** Of the game as it was played. */
  playback: Playback;
  tabs: ComponentChildren;
}

/** The solver's win, and how many of the player's moves come before it. */
function solutionOf(review: Review | undefined, { run }: Seat) {
  if (!review?.line) return null;
  const fork = review.number ? review.number - 1 : run.steps.length;
  const win = branched(run, fork, review.line);
  return { fork, run: win, playback: new Playback([win]) };
}

/** One player's game, with the solver's review of it if they did not solve it. */
export function SeatView({ race, seats, focus, story, playback, tabs }: SeatViewProps) {
  const game = { race: race.id, seat: focus.seat };
  const review = useApi(focus.status === "won" ? null : route("api/races/{race}/{seat}/review", game));
  const solution = useMemo(() => solutionOf(review.data, focus), [review.data, focus]);
  const loss = lossIn(review.data);
  const [showingSolution, setShowingSolution] = useState(false);
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (solution && !playback.playing.peek()) playback.goTo(solution.fork);
  }, [solution, playback]);

  const show = (showing: Showing) => {
    if (!solution) return;
    playback.goTo(solution.fork);
    solution.playback.goTo(solution.fork);
    solution.playback.playing.value = showing === "win";
    setShowingSolution(showing !== "game");
    stage.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  };

  const solver = showingSolution ? solution : null;
  const shown = solver ?? { run: focus.run, playback };
  const moves = shown.playback.frame.value;
  const rivals = seats
    .filter((seat) => seat !== focus)
    .map(({ run, className }) => ({ run, className: `${className} faint` }));
  const curves = solver ? [{ run: solver.run, className: "replay-solver" }, focus] : [...rivals, focus];
  const mark = loss && solution && (
    <button
      type="button"
      class="timeline-mistake"
      style={along(shown.playback, timeAfter(focus.run, solution.fork))}
      aria-label={t("Go to the losing move, number {number}", { number: loss.number })}
      onClick={() => show("game")}
    >
      !
    </button>
  );
  const solved = focus.status === "won";
  // Past the losing move there is nothing left to solve.
  const from = Math.min(practiceFrom(focus.run, playback.frame.value), solution?.fork ?? Infinity);
  const tryAgain = <TryAgain class={solved ? "" : "primary"} href={tryAgainOf(game, from)} from={from} />;
  const challenge = focus.moves > 0 && !race.in_play && <Challenge race={race} focus={focus} />;
  return (
    <div class="replay-seat">
      <div ref={stage}>
        <Viewer playback={shown.playback} curves={curves} timed={!solver} marks={mark} tabs={tabs}>
          <Tile
            board={boardAfter(shown.run, moves)}
            className={solver ? "replay-solver" : focus.className}
            note={loss?.number === moves + 1 ? noteOn(loss, showingSolution) : undefined}
            commentary={solver ? undefined : { story, seat: focus }}
            spoken={!shown.playback.playing.value}
          >
            {!solver && <Avatar player={focus} />}
            <bdi class="truncate">{solver ? t("The solution") : focus.name}</bdi>
          </Tile>
        </Viewer>
      </div>
      <div class="stack">
        {solved ? (
          <div class="row replay-actions">
            {challenge}
            {tryAgain}
          </div>
        ) : (
          <Verdict review={review} showingSolution={showingSolution} onShow={show}>
            {tryAgain}
          </Verdict>
        )}
        <Results race={race} seats={seats} />
        <div class="replay-more">
          <Moments story={story} seats={[focus]} playback={playback} />
          <Details>
            {!solved && challenge}
            <ThisGame race={race} focus={focus} />
            {!race.in_play && <ThisDeal game={race.game} deal={race.deal} />}
          </Details>
        </div>
      </div>
    </div>
  );
}

/** One's own game is sent to a friend, and anyone else's is there to be beaten. */
function Challenge({ race, focus }: { race: Replay; focus: Seat }) {
  const game = { race: race.id, seat: focus.seat };
  const solved = focus.status === "won";
  const look = solved ? "primary" : "";
  // The message that sends a game boasts of its time, so that must be right.
  if (focus.id !== session.player.value?.id || race.mistimed)
    return <RaceLink class={look} game={game} name={focus.name} />;
  const played = { path: ghostOf(game), ms: solved ? focus.ms : null };
  return <ChallengeButton class={look} game={race.game} played={played} />;
}

function noteOn({ verdict, played, line }: Loss, showingSolution: boolean): Note {
  const blamed = verdict === "mistake";
  if (showingSolution) {
    return { tone: "better", move: line[0] ?? played, label: blamed ? t("Better") : t("The solution") };
  }
  if (blamed) return { tone: "mistake", move: played, label: t("The mistake") };
  return {
    tone: "blameless",
    move: played,
    label: verdict === "unlucky" ? t("The unlucky move") : t("The losing move"),
  };
}

function ThisGame({ race, focus: { seat, moves } }: { race: Replay; focus: Seat }) {
  const record = route("api/races/{race}/{seat}/record", { race: race.id, seat });
  return (
    <>
      {moves > 0 && (
        <a class="button" href={`race/${race.id}/time?seat=${seat}`}>
          {t("Where the time went")}
        </a>
      )}
      <a class="button" href={record} download>
        <Glyph name="download" /> {t("Download the moves")}
      </a>
      {hasStandardNotation(race.game) && (
        <a class="button" href={`${record}?notation=standard`} download>
          <Glyph name="download" /> {t("Download in standard notation")}
        </a>
      )}
    </>
  );
}

/** The game as it was played, the solver's first move in its place, or the solver's whole win. */
export type Showing = "game" | "better" | "win";

interface VerdictProps {
  review: Fetched<Review>;
  /** Whether the board shows the solver's way. */
  showingSolution: boolean;
  onShow: (showing: Showing) => void;
  /** The way to try again. */
  children: ComponentChildren;
}

/** The review of a game that one move lost. */
type Loss = Review & { number: number; played: string; chance: number; line: string[] };

const lossIn = (review?: Review) => (review?.played ? (review as Loss) : null);

/** Draws that only lead to a card are named together with its move. */
function betterWords(better: string, { reason, line }: Loss): string {
  const move = reason?.kind === "reach" && line.find((each) => each !== "D");
  return move ? t("Draw, then {move}", { move: moveWords(move) }) : moveWords(better);
}

function wordsFor(review: Review): [headline: string, text: string] {
  const { number, chance } = review as Loss;
  switch (review.verdict) {
    case "mistake":
      return [
        t("Move {number} was a mistake", { number }),
        chance
          ? t("That move works {often}. The cards that had been seen pointed to a better one.", {
              often: chanceWords(chance),
            })
          : t("That move loses the game. The cards that had been seen pointed to a better one."),
      ];
    case "unlucky":
      return [
        t("Move {number} was bad luck", { number }),
        t(
          "That move works {often}. Here it lost to the hidden cards, and nothing in sight pointed to a better one.",
          {
            often: chanceWords(chance),
          },
        ),
      ];
    case "winnable":
      return [
        t("It could still be solved"),
        t("From where it stopped, the computer solves it in {count, plural, one {# move} other {# moves}}.", {
          count: review.line?.length ?? 0,
        }),
      ];
    case "unwinnable":
      return [
        t("This deal cannot be solved"),
        t("The computer has ruled out every way to play it. No move was to blame."),
      ];
    case "unknown":
      if (number) {
        return [
          t("Move {number} lost the game", { number }),
          t(
            "Until then it could be solved. The computer sees every card, so there may have been no way to know.",
          ),
        ];
      }
      return [
        t("The computer cannot tell"),
        t(
          "There were more ways to play this game than it had time to try. It may or may not have been lost by one move.",
        ),
      ];
    case "won":
      return [t("This deal was solved"), t("There is nothing to mend.")];
  }
}

function Verdict({ review: { data, error, reload }, showingSolution, onShow, children }: VerdictProps) {
  const waiting = error
    ? [t("No review for now"), error.message]
    : [t("The computer is looking…"), t("It can take a few seconds.")];
  const loss = lossIn(data);
  const [headline, text] = data ? wordsFor(data) : waiting;
  return (
    <section class="panel stack review" aria-label={t("Review")}>
      <div role="status">
        <h2>{headline}</h2>
        <p class="small muted">{text}</p>
      </div>
      {loss && (
        <div class="review-moves">
          <button
            type="button"
            class={loss.better ? "review-played" : "review-unlucky"}
            aria-pressed={!showingSolution}
            onClick={() => onShow("game")}
          >
            <span class="eyebrow">{t("Played")}</span> {moveWords(loss.played)}
          </button>
          {loss.better && (
            <button
              type="button"
              class="review-better"
              aria-pressed={showingSolution}
              onClick={() => onShow("better")}
            >
              <span class="eyebrow">{t("Better")}</span>{" "}
              <span>
                {betterWords(loss.better, loss)}
                {loss.reason?.kind !== "reach" && <small>{reasonWords(loss.reason).join(" ")}</small>}
              </span>
            </button>
          )}
        </div>
      )}
      <div class="row replay-actions">
        {children}
        {data?.line && (
          <button type="button" class="button" onClick={() => onShow("win")}>
            {t("Show the solution")}
          </button>
        )}
        {showingSolution && data?.verdict === "winnable" && (
          <button type="button" class="button quiet" onClick={() => onShow("game")}>
            {t("Back to the game")}
          </button>
        )}
        {!data && error && (
          <button type="button" class="button" onClick={reload}>
            {t("Ask again")}
          </button>
        )}
      </div>
    </section>
  );
}
