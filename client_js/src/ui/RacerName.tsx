import { rich } from "../i18n";
import type { Kind } from "../protocol";

/** A name, marked if it is a bot's or a ghost's. */
export const RacerName = ({ name, kind }: { name: string; kind: Kind }) =>
  rich("<bdi>{name}</bdi>{kind, select, bot { (bot)} ghost { (ghost)} other {}}", { name, kind });
