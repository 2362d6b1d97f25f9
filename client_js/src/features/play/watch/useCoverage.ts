/** A race as a spectator is shown it: boards, standings and story, all of the same moment. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { RaceView, Standing, Story } from "../../../protocol";
import { type Board, isWon, progress } from "../../../rules";
import { session } from "../../../session";
import type { Watched } from "../../../session/snapshots";
import { inRunningOrder } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { useClock } from "../../../session/useClock";
import { direct, type Shot } from "../../commentary/director";
import { toldBy, UNTOLD } from "../../commentary/story";
import { useCommentary } from "../../commentary/useCommentary";
import { colourOf } from "../room/Avatar";
import { DELAY_MS, Finish } from "./finish";

export interface Racer extends Standing {
  seat: number;
  /** The class that gives the racer's colour. */
  look: string;
  board: Board | undefined;
}

export interface Coverage {
  race: RaceView;
  /** By seat. */
  racers: readonly Racer[];
  story: Story;
  /** The race clock, as of the boards. It runs on past the end. */
  clock: number;
  /** How far verdicts are behind the boards. */
  lag: number;
  /** Where the action is. */
  shot: Shot | null;
  /** For how long the end has been on show. Negative until then. */
  sinceEnd: number;
}

/** How long the boards stay up after a race's last move. */
export const LINGER_MS = 4000;
const FRAME_MS = 200;

export function useCoverage(subscription: Subscription): Coverage | null {
  const told = useCommentary(subscription);
  const finish = useFinish(subscription);
  const shot = useRef<{ race: string; shot: Shot | null }>(undefined);
  const room = subscription.room.value;
  const race = finish?.race ?? room?.race;
  useClock(race?.starts ?? 0);
  if (!race) return null;

  const now = session.clock.now();
  const behind = finish || (race.settings.watching === "delayed" && race.ended === null) ? DELAY_MS : 0;
  const clock = finish?.clockAt(now) ?? now - race.starts - behind;
  const sinceEnd = race.ended === null ? -1 : clock - (race.ended - race.starts);
  const boards = finish?.boardsAt(clock);
  const boardOf = (seat: number) => (boards ? boards.get(seat) : subscription.watched.value.get(seat)?.board);
  const latest = finish ? race.racers : subscription.racers.value;
  const standings = behind && sinceEnd < 0 ? asShown(latest, boardOf) : latest;
  const racers = standings.map((racer, seat) => ({
    ...racer,
    seat,
    look: colourOf(room, racer.id),
    board: boardOf(seat),
  }));

  const { story: whole = UNTOLD, late = 0 } = told.find((one) => one.race === race.id) ?? {};
  const story = finish ? toldBy(whole, clock) : whole;
  const lag = Math.max(late - behind, 0);
  const scene = { racers: racers.filter(({ board }) => board), story, clock, lag };
  shot.current = {
    race: race.id,
    shot: direct(shot.current?.race === race.id ? shot.current.shot : null, scene),
  };
  return { race, racers, story, clock, lag, shot: shot.current.shot, sinceEnd };
}

/** Totals are always live, and would give away what a delayed board is about to show. */
function asShown(racers: readonly Standing[], boardOf: (seat: number) => Board | undefined): Standing[] {
  const shown = racers.map((racer, seat): Standing => {
    const board = boardOf(seat);
    if (!board) return racer;
    const done = isWon(board.position) || (board.moves >= racer.moves && racer.status !== "unfinished");
    return { ...racer, status: done ? racer.status : "racing", progress: progress(board) };
  });
  return inRunningOrder(shown, racers);
}

/** The finish of a delayed race that ended before our eyes. The next race waits until it has been seen. */
function useFinish(subscription: Subscription): Finish | undefined {
  const [race, watched] = [subscription.room.value?.race, subscription.watched.value];
  const running = useRef<{ race: string; watched: ReadonlyMap<number, Watched> }>(undefined);
  const finish = useRef<Finish>(undefined);
  if (race?.ended === null) {
    running.current = race.settings.watching === "delayed" ? { race: race.id, watched } : undefined;
  } else if (race && finish.current?.race.id === race.id) {
    finish.current.final = watched;
  } else if (race && running.current?.race === race.id) {
    finish.current = new Finish({ ...race, ended: race.ended }, running.current.watched, watched);
  }
  const last = finish.current;
  const playing = !!last && last.clockAt(session.clock.now()) < last.to + LINGER_MS;
  const [, setFrames] = useState(0);
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => setFrames((frames) => frames + 1), FRAME_MS);
    return () => clearInterval(timer);
  }, [playing]);
  return playing || last?.race.id === race?.id ? last : undefined;
}
