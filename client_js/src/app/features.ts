import { accounts } from "../features/accounts/feature";
import { admin } from "../features/admin/feature";
import { analysis } from "../features/analysis/feature";
import { clubs } from "../features/clubs/feature";
import { daily } from "../features/daily/feature";
import { games } from "../features/games/feature";
import { guide } from "../features/guide/feature";
import { home } from "../features/home/feature";
import { notifications } from "../features/notifications/feature";
import { rankings } from "../features/rankings/feature";
import { rooms } from "../features/rooms/feature";
import { tournaments } from "../features/tournaments/feature";

/** Every feature. They fill a slot in this order. */
export const FEATURES = [
  home,
  rooms,
  games,
  daily,
  clubs,
  rankings,
  guide,
  analysis,
  accounts,
  notifications,
  admin,
  tournaments,
];
