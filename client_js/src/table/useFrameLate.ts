import { useEffect, useState } from "preact/hooks";

/** The value as it was at the last frame. The first frame after a move is kept for the card. */
export function useFrameLate<T>(value: T): T {
  const [late, setLate] = useState(value);
  useEffect(() => setLate(value), [value]);
  return late;
}
