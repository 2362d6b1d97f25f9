import type { TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { type Board, isTableau, type Place, tableauOf, WASTE } from "../rules";
import { frameLate } from "./frameLate";
import { boxOf } from "./geometry";
import { boxStyle, type Geometry } from "./layout";
import { pileName, placesOf } from "./piles";
import { pileWords } from "./words";

interface Props {
  board: Board;
  geometry: Geometry;
  held: Place | undefined;
  onSelect: (place: Place) => void;
}

/** The piles as a keyboard or screen reader meets them: one tab stop, with arrows between them. */
export const PileButtons = frameLate(({ board, geometry, held, onSelect }: Props) => {
  const places = placesOf(board.game);
  const [current, setCurrent] = useState(places[0]);

  function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>, place: Place): boolean {
    const along = (step: number) => places.at((places.indexOf(place) + step) % places.length);
    // Up and down follow the columns of the classic layout, where the waste is two wide.
    const upper = places.flatMap((each) => (isTableau(each) ? [] : each === WASTE ? [each, each] : each));
    const [row, column] = isTableau(place) ? [upper, place] : [tableauOf(board.game), upper.indexOf(place)];
    const across = row[column] ?? row.at(-1);
    const next = { ArrowLeft: along(-1), ArrowRight: along(1), ArrowUp: across, ArrowDown: across }[key];
    if (next === undefined) return false;
    currentTarget.parentElement?.querySelector<HTMLElement>(`button[value="${pileName(next)}"]`)?.focus();
    return true;
  }

  return (
    <>
      {places.map((place) => (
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
          onClick={() => onSelect(place)}
        />
      ))}
    </>
  );
});
