import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A QR code's dark squares, in a picture one unit wide. */
export function QrSquares({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 3 });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [text]);
  return <path d={path} transform={`scale(${1 / size})`} />;
}
