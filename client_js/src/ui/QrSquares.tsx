import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A QR code in a picture one unit wide. Its paper is a shape, which a browser that darkens pages leaves white. */
export function QrSquares({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 3 });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: squares.join("") };
  }, [text]);
  return (
    <>
      <rect width="1" height="1" fill="#fff" />
      <path d={path} transform={`scale(${1 / size})`} />
    </>
  );
}
