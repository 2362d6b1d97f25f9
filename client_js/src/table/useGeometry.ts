import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Geometry, geometryFor, type Seating } from "./layout";

/** In less, a card would be too small to have a strip. */
const SMALLEST_BOX = 40;

/** The geometry that fills an element; null until the element has room for cards. */
export function useGeometry(element: RefObject<HTMLElement | null>, seating?: Seating): Geometry | null {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      setWidth(entry?.contentRect.width ?? 0);
      setHeight(entry?.contentRect.height ?? 0);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return useMemo(
    () => (Math.min(width, height) >= SMALLEST_BOX ? geometryFor(width, height, seating) : null),
    [width, height, seating?.hand, seating?.draw, seating?.ordered],
  );
}
