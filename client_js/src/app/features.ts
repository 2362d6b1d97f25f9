import { account } from "../features/account/feature";
import { clubs } from "../features/clubs/feature";
import { daily } from "../features/daily/feature";
import { door } from "../features/door/feature";
import { guide } from "../features/guide/feature";
import { home } from "../features/home/feature";
import { leaderboards } from "../features/leaderboards/feature";
import { notices } from "../features/notices/feature";
import { owner } from "../features/owner/feature";
import { play } from "../features/play/feature";
import { player } from "../features/player/feature";
import { record } from "../features/record/feature";
import { relaxed } from "../features/relaxed/feature";
import { replay } from "../features/replay/feature";
import { times } from "../features/times/feature";
import { tournaments } from "../features/tournaments/feature";
import { tv } from "../features/tv/feature";

/** The only wiring. Features fill a slot in this order. */
export const FEATURES = [
  home,
  play,
  relaxed,
  daily,
  clubs,
  leaderboards,
  guide,
  player,
  replay,
  record,
  account,
  notices,
  door,
  owner,
  times,
  tournaments,
  tv,
];
