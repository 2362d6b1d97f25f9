/** The first frame after a move is kept for the cards that were moved. All else follows in the second. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board } from "../rules";
import { memo } from "./memo";

/** The value as it was at the last frame. */
export function useFrameLate<T>(value: T): T {
  const [late, setLate] = useState(value);
  useEffect(() => setLate(value), [value]);
  return late;
}

/** A component that is shown each board a frame late. */
export function frameLate<Props extends { board: Board }>(draw: (props: Props) => ComponentChildren) {
  const Drawn = memo(draw);
  return (props: Props) => <Drawn {...props} board={useFrameLate(props.board)} />;
}
