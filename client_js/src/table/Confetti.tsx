import { pip } from "./art/shapes";

const PIECES = 36;
/** From 0 to 1, with no pattern to the eye, and the same each time the page is drawn. */
const scatter = (index: number, seed: number): number => (index * (index + seed) * 0.618034) % 1;

export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, index) => (
        <span
          key={index}
          style={{
            "--across": scatter(index, 1),
            "--late": scatter(index, 7),
            "--spin": scatter(index, 12) - 0.5,
          }}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={pip(index % 4, 12, 12, 22)} />
          </svg>
        </span>
      ))}
    </div>
  );
}
