import "./styles/chart.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

type Pair = readonly [number, number];

export interface Series {
  /** In the chart's own units, from left to right. */
  points: readonly Pair[];
  /** `steps` holds each value until the next point. The default joins the points with straight lines. */
  shape?: "steps" | "dots";
  /** Makes it an area, between the line and this value. */
  fillTo?: number;
  class?: string;
}

interface Props {
  /** The values at the left and right edges, and at the bottom and top. */
  x: Pair;
  y: Pair;
  series: readonly Series[];
  /** The values that get a grid line, and a label on the left if there is a `format`. */
  ticks?: readonly number[];
  format?: (tick: number) => string;
  /** For a screen reader. */
  label: string;
  /** Gives the chart its size. */
  class: string;
  /** Called with the x value under a pointer that is pressed or dragged. */
  onScrub?: (x: number) => void;
  children?: ComponentChildren;
}

const percent = (value: number, [from, to]: Pair) => (100 * (value - from)) / (to - from || 1);

/** A line chart that stretches to its box. Strokes and text keep their size. */
export function Chart({
  x,
  y,
  series,
  ticks = [],
  format,
  label,
  class: className,
  onScrub,
  children,
}: Props) {
  const top = (value: number) => 100 - percent(value, y);
  const pathOf = ({ points, shape, fillTo }: Series) => {
    const parts = points.map((point, index) => {
      const [across, down] = [percent(point[0], x), top(point[1])];
      if (shape === "dots") return `M${across} ${down}v0`;
      if (!index) return fillTo === undefined ? `M${across} ${down}` : `M${across} ${top(fillTo)}V${down}`;
      return shape === "steps" ? `H${across}V${down}` : `L${across} ${down}`;
    });
    return parts.join("") + (fillTo === undefined ? "" : `V${top(fillTo)}z`);
  };
  const paths = useMemo(
    () => series.map((each, index) => <path key={index} class={each.class} d={pathOf(each)} />),
    [series, ...x, ...y],
  );
  const scrub = ({
    currentTarget: box,
    type,
    button,
    pointerId,
    clientX,
  }: PointerEvent & { currentTarget: Element }) => {
    if (type === "pointerdown" && button === 0) box.setPointerCapture(pointerId);
    if (!box.hasPointerCapture(pointerId)) return;
    const { left, width } = box.getBoundingClientRect();
    onScrub?.(x[0] + ((x[1] - x[0]) * (clientX - left)) / width);
  };
  return (
    <div
      class={`chart ${className}`}
      {...(onScrub && { "data-scrub": true, onPointerDown: scrub, onPointerMove: scrub })}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label}>
        {ticks.map((tick, index) => (
          <line key={index} x2="100" y1={top(tick)} y2={top(tick)} />
        ))}
        {paths}
      </svg>
      {format &&
        ticks.map((tick, index) => (
          <span key={index} class="chart-tick" style={{ top: `${top(tick)}%` }} aria-hidden="true">
            {format(tick)}
          </span>
        ))}
      {children}
    </div>
  );
}
