/** A race as a spectator is shown it: boards, standings and story, all of the same moment. */

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { Outlook, RaceView, Standing, Story } from "../../../protocol";
import type { Board } from "../../../rules";
import { session } from "../../../session";
import { useClock } from "../../../session/hooks";
import type { Watched } from "../../../session/snapshots";
import type { Subscription } from "../../../session/subscription";
import { colourOf } from "../../../ui/Avatar";
import { nextShot, type Shot } from "./camera";
import { Finish, standingsAt } from "./delay";
import { EMPTY_STORY, storyAt, useCommentary, verdictOn } from "./story";

export interface Racer extends Standing {
  seat: number;
  /** The class that gives the racer's colour. */
  className: string;
  board: Board | undefined;
  /** The solver's word on the board as it is shown, if there is any. */
  outlook: Outlook | undefined;
}

export interface Coverage {
  race: RaceView;
  /** By seat. */
  racers: readonly Racer[];
  story: Story;
  /** The race clock, as of the boards. It is negative until they start, and runs on past the end. */
  clock: number;
  /** How far the boards are behind the race, or were until it ended. */
  behind: number;
  /** Where the action is. */
  shot: Shot | null;
  /** For how long the end has been on show. Negative until then. */
  sinceEnd: number;
}

/** How long the boards stay up after a race's last move. */
export const LINGER_MS = 4000;
const FRAME_MS = 200;

export function useCoverage(subscription: Subscription): Coverage | null {
  const stories = useCommentary(subscription);
  const finish = useFinish(subscription);
  const shot = useRef<{ cast: string; shot: Shot | null }>(undefined);
  const room = subscription.room.value;
  const race = finish?.race ?? room?.race;
  useClock(race?.starts ?? 0);
  if (!race) return null;

  const now = session.clock.now();
  const behind = finish?.delay ?? race.delay;
  const clock = finish?.clockAt(now) ?? now - race.starts - behind;
  const sinceEnd = race.ended === null ? -1 : clock - (race.ended - race.starts);
  const { story: whole = EMPTY_STORY, late = 0 } = stories.find((one) => one.race === race.id) ?? {};
  const story = behind && sinceEnd < 0 ? storyAt(whole, clock) : whole;

  const watched = finish?.final ?? subscription.watched.value;
  const boards = finish?.boardsAt(clock);
  const boardOf = (seat: number) => (boards ? boards.get(seat) : watched.get(seat)?.board);
  const latest = finish ? race.racers : subscription.racers.value;
  const standings =
    behind && sinceEnd < 0 ? standingsAt(clock, latest, race.retired, boardOf, story.chart.at(-1)) : latest;
  const racers = standings.map((racer, seat) => {
    const board = boardOf(seat);
    const outlook = board && verdictOn(story, seat, watched.get(seat)?.moves.slice(0, board.moves) ?? []);
    return { ...racer, seat, className: colourOf(racer.id, standings), board, outlook };
  });

  const lag = Math.max(late - behind, 0);
  // Word of a slip can come after the racer has taken the move back.
  const moments = story.moments.filter(
    ({ kind, seat }) => kind !== "slip" || racers[seat]?.outlook?.verdict === "unwinnable",
  );
  const scene = {
    racers: racers.filter((racer) => racer.board && !isOwnSolved(racer)),
    story: { ...story, moments },
    clock,
    lag,
  };
  // Boards arrive one by one, and the first to come should not keep the picture.
  const cast = `${race.id} ${scene.racers.length}`;
  shot.current = { cast, shot: nextShot(shot.current?.cast === cast ? shot.current.shot : null, scene) };
  return { race, racers, story, clock, behind, shot: shot.current.shot, sinceEnd };
}

/** The finish of a delayed race that ended before our eyes. The next race waits until it has been seen. */
function useFinish(subscription: Subscription): Finish | undefined {
  const [race, watched] = [subscription.room.value?.race, subscription.watched.value];
  const running = useRef<{ race: string; delay: number; watched: ReadonlyMap<number, Watched> }>(undefined);
  const finish = useRef<Finish>(undefined);
  if (race?.ended === null) {
    running.current = race.delay ? { race: race.id, delay: race.delay, watched } : undefined;
  } else if (race && finish.current?.race.id === race.id) {
    finish.current.final = watched;
  } else if (race && !race.delay && running.current?.race === race.id) {
    const { delay, watched: seen } = running.current;
    finish.current = new Finish({ ...race, ended: race.ended }, delay, seen, watched);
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

/** The server shows no board to anyone who is still racing, whichever way they came in. */
export const isSeated = ({ racers }: Subscription): boolean =>
  racers.value.some(({ id, status }) => id === session.player.value?.id && status === "racing");

/** Whoever has solved the deal has no use for their own empty board. */
export const isOwnSolved = ({ id, status }: Standing): boolean =>
  status === "won" && id === session.player.value?.id;

/** How near to the race a spectator is. */
export function viewOf({ race, behind }: Coverage): string {
  if (race.settings.watching === "progress") return t("progress only");
  if (!behind) return t("live");
  return race.delay
    ? t("{seconds} s behind", { seconds: Math.round(behind / 1000) })
    : t("replaying the finish");
}

/** Whether the race has begun, and its delayed boards have not. */
export const awaitsBoards = ({ behind, clock }: Coverage): boolean => behind > 0 && clock < 0;

/** The race clock as of the boards, stopped at the end. */
export const shownTime = ({ race, clock }: Coverage): number =>
  Math.min(Math.max(clock, 0), (race.ended ?? race.deadline) - race.starts);
