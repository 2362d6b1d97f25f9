import "./sharing.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Champions, ClubPage, Season } from "../../protocol";
import { avatarOf } from "../../ui/Avatar";
import { PICTURES } from "../../ui/avatarPictures";
import { pointCount } from "../../ui/words";
import { seasonName } from "./ClubFrame";
import { championsLine, namesOf } from "./honours";
import { ShareSeason } from "./Share";

const SIZE = 1080;
const FLOOR = 840;
const STEP_WIDTH = 310;
/** Where the first, the second and the third stand. */
const CENTRES = [540, 220, 860];
/** By rank, so that players who tie stand level. */
const STEPS = [
  { height: 330, colour: "#ffc94d" },
  { height: 260, colour: "#d5dbd8" },
  { height: 200, colour: "#dba06b" },
];
const [LIGHT, DARK, GOLD] = ["#f5faf5", "#2b1e00", "#ffc94d"];

interface Props {
  club: ClubPage;
  season: Season;
  champions: Champions;
}

/** A finished month as a picture, to look at and to pass on. */
export function Podium(props: Props) {
  const { club, season, champions } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [picture, setPicture] = useState<{ file: File; url: string }>();
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    let url = "";
    draw(context, props);
    context.canvas.toBlob((blob) => {
      if (!blob) return;
      const file = new File([blob], `podium-${season.season}.png`, { type: blob.type });
      url = URL.createObjectURL(file);
      setPicture({ file, url });
    });
    return () => URL.revokeObjectURL(url);
  }, [
    JSON.stringify([
      club.name,
      season.table,
      champions,
      scorersOf(season).map(({ player }) => avatarOf(player)),
    ]),
  ]);
  const files = picture ? [picture.file] : [];
  return (
    <section class="club-podium panel stack">
      <canvas ref={canvas} width={SIZE} height={SIZE} role="img" aria-label={championsLine(champions)} />
      <div class="row">
        <ShareSeason club={club.id} season={season.season} />
        {picture &&
          (navigator.canShare?.({ files }) ? (
            // Closing the sheet rejects, and is no failure.
            <button type="button" class="button" onClick={() => navigator.share({ files }).catch(() => {})}>
              {t("Share the picture")}
            </button>
          ) : (
            <a class="button" href={picture.url} download={picture.file.name}>
              {t("Save the picture")}
            </a>
          ))}
      </div>
    </section>
  );
}

const scorersOf = ({ table }: Season) => table.filter(({ points }) => points > 0).slice(0, CENTRES.length);

function drawAvatar(context: CanvasRenderingContext2D, player: string, x: number, y: number): void {
  const { colour, picture } = avatarOf(player);
  context.setTransform(4, 0, 0, 4, x, y);
  context.fillStyle = getComputedStyle(context.canvas).getPropertyValue(`--${colour}`);
  context.beginPath();
  context.arc(0, 0, 16, 0, 2 * Math.PI);
  context.fill();
  context.lineWidth = 0.8;
  context.lineJoin = "round";
  PICTURES[picture].forEach((half, layer) => {
    context.fillStyle = context.strokeStyle = layer % 2 ? LIGHT : DARK;
    for (const side of [4, -4]) {
      context.setTransform(side, 0, 0, 4, x, y);
      context.fill(new Path2D(half));
      context.stroke(new Path2D(half));
    }
  });
  context.resetTransform();
}

function draw(context: CanvasRenderingContext2D, { club, season, champions }: Props): void {
  const font = getComputedStyle(context.canvas).getPropertyValue("--font-display");
  /** Centred on `x`, and made smaller until it fits. */
  const write = (text: string, x: number, y: number, size: number, colour: string, width = SIZE - 120) => {
    context.font = `700 ${size}px ${font}`;
    context.font = `700 ${size * Math.min(1, width / context.measureText(text).width)}px ${font}`;
    context.textAlign = "center";
    context.fillStyle = colour;
    context.fillText(text, x, y);
  };
  const felt = context.createRadialGradient(SIZE / 2, 420, 0, SIZE / 2, 420, 800);
  felt.addColorStop(0, "#1f7d64");
  felt.addColorStop(1, "#0f4f40");
  context.fillStyle = felt;
  context.fillRect(0, 0, SIZE, SIZE);
  write(club.name, SIZE / 2, 140, 88, LIGHT);
  write(seasonName(season.season), SIZE / 2, 220, 56, GOLD);

  scorersOf(season).forEach(({ player, name, rank, points }, index) => {
    const [x, step] = [CENTRES[index], STEPS[rank - 1]];
    if (!x || !step) return;
    const top = FLOOR - step.height;
    context.fillStyle = step.colour;
    context.fillRect(x - STEP_WIDTH / 2, top, STEP_WIDTH, step.height);
    drawAvatar(context, player, x, top - 160);
    write(name, x, top - 30, 64, LIGHT, STEP_WIDTH - 10);
    write(String(rank), x, top + 110, 104, DARK);
    const score = pointCount(points);
    write(score, x, top + 170, 44, DARK, STEP_WIDTH - 30);
  });

  write(t("Champion: {names}", { names: namesOf(champions.champions) }), SIZE / 2, FLOOR + 95, 52, GOLD);
  if (champions.against_usual.length) {
    const names = namesOf(champions.against_usual);
    write(t("Most improved of the month: {names}", { names }), SIZE / 2, FLOOR + 170, 52, GOLD);
  }
}
