import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { GameId } from "../rules";
import { type Geometry, geometryFor, type PlayOptions } from "./layout";

/** In less, a card would be too small to have a strip. */
const SMALLEST_BOX = 40;

/** The geometry that fills an element; null until the element has room for cards. */
export function useGeometry(
  element: RefObject<HTMLElement | null>,
  game: GameId,
  play?: PlayOptions,
): Geometry | null {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const geometry = useMemo(
    () => (Math.min(width, height) >= SMALLEST_BOX ? geometryFor(game, width, height, play) : null),
    [game, width, height, play?.hand, play?.classic, play?.showsOrder],
  );

  function measure() {
    setWidth(element.current?.clientWidth ?? 0);
    setHeight(element.current?.clientHeight ?? 0);
  }

  // A new layout can move the toolbar, and so resize the element. An observer may not cause that in its own frame.
  useLayoutEffect(measure, [geometry?.layout]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return geometry;
}
