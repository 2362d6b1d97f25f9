import { kept } from "../../session/storage";

/** The tournament that this player is in, whose stages fetch them from whatever page they are on. */
export const entered = kept<string | null>("tournament", null);
