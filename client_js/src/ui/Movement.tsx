import "./styles/movement.css";
import { t } from "../i18n";

/** An arrow with the places gained, or lost if `climbed` is negative. */
export function Movement({ climbed }: { climbed: number }) {
  if (!climbed) return null;
  const places = Math.abs(climbed);
  const label =
    climbed > 0
      ? t("{places, plural, one {Up # place} other {Up # places}}", { places })
      : t("{places, plural, one {Down # place} other {Down # places}}", { places });
  return (
    <span class={`movement ${climbed > 0 ? "up" : "down"}`} role="img" aria-label={label} title={label}>
      {places}
    </span>
  );
}
