import { LazyPart } from "./feature";

const loadSquares = () => import("./QrSquares").then((m) => m.QrSquares);

/** Its place is kept while the encoder loads. */
export function QrCode({ text, label }: { text: string; label: string }) {
  return (
    <svg class="qr" viewBox="0 0 1 1" role="img" aria-label={label}>
      <LazyPart load={loadSquares} props={{ text }} />
    </svg>
  );
}
