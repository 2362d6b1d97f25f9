import { stored } from "../../storage";

/** The tournament that this player is in, whose stages fetch them from whatever page they are on. */
export const entered = stored<string | null>("tournament", null);
