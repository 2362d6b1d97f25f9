import type { TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { type Board, FIRST_FOUNDATION, type Place, WASTE } from "../rules";
import { frameLate } from "./frameLate";
import { boxOf } from "./geometry";
import { boxStyle, type Geometry } from "./layout";
import { isTableau, PLACES, pileName, STOCK } from "./piles";
import { pileWords } from "./words";

interface Props {
  board: Board;
  geometry: Geometry;
  held: Place | undefined;
  onName: (place: Place) => void;
}

/** The pile over or under each column, for the up and down arrows. */
const ABOVE = [STOCK, WASTE, WASTE, ...[0, 1, 2, 3].map((index) => FIRST_FOUNDATION + index)];

/** The piles as a keyboard or screen reader meets them: one tab stop, with arrows between them. */
export const PileButtons = frameLate(({ board, geometry, held, onName }: Props) => {
  const [current, setCurrent] = useState(STOCK);

  function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>, place: Place): boolean {
    const along = (step: number) => PLACES.at((PLACES.indexOf(place) + step) % PLACES.length);
    const across = isTableau(place) ? ABOVE[place] : ABOVE.indexOf(place);
    const next = { ArrowLeft: along(-1), ArrowRight: along(1), ArrowUp: across, ArrowDown: across }[key];
    if (next === undefined) return false;
    currentTarget.parentElement?.querySelector<HTMLElement>(`button[value="${pileName(next)}"]`)?.focus();
    return true;
  }

  return (
    <>
      {PLACES.map((place) => (
        <button
          key={place}
          type="button"
          class="table-pile"
          value={pileName(place)}
          style={boxStyle(boxOf(geometry, board, place))}
          tabIndex={place === current ? 0 : -1}
          aria-label={pileWords(board, place)}
          aria-pressed={place === held || undefined}
          onFocus={() => setCurrent(place)}
          onKeyDown={(event) => onKeyDown(event, place) && event.preventDefault()}
          onClick={() => onName(place)}
        />
      ))}
    </>
  );
});
