/** The parts of every table of players and their places. */

import "./styles/lists.css";
import type { ComponentChildren, ComponentProps } from "preact";
import { t } from "../i18n";
import { Avatar } from "./Avatar";

interface TableProps {
  /** The heading of the last column. */
  score: string;
  /** For a screen reader. */
  caption?: string;
  /** Whether the rows end in a cell with a link. */
  linked?: boolean;
  /** A row to show apart, above the rest. */
  pinned?: ComponentChildren;
  children: ComponentChildren;
}

export const RankingTable = ({ score, caption, linked, pinned, children }: TableProps) => (
  <table class="data ranking" aria-label={caption}>
    <thead>
      <tr>
        <th class="ranking-rank">{t("Place")}</th>
        <th>{t("Player")}</th>
        <th class="numeric">{score}</th>
        {linked && <td class="ranking-ghost" />}
      </tr>
    </thead>
    {pinned && <tbody class="ranking-own">{pinned}</tbody>}
    <tbody>{children}</tbody>
  </table>
);

/** The first three places have medals, unless they are `unearned`. */
export const PlaceCell = ({ place, unearned }: { place: number | null; unearned?: boolean }) => (
  <td class="ranking-rank">
    <span data-rank={unearned ? 0 : (place ?? 0)}>{place ?? "–"}</span>
  </td>
);

interface PlayerCellProps {
  player: ComponentProps<typeof Avatar>["player"] & { name: string };
  /** The player's page, unless this is given. */
  href?: string;
  badges?: ComponentChildren;
  /** Under the name. */
  children?: ComponentChildren;
}

export const PlayerCell = ({ player, href = `p/${player.id}`, badges, children }: PlayerCellProps) => (
  <td class="fill">
    <div class="ranking-player">
      <Avatar player={player} />
      <div>
        <div class="ranking-name">
          <a class="plain truncate" href={href}>
            <bdi>{player.name}</bdi>
          </a>
          {badges}
        </div>
        {children}
      </div>
    </div>
  </td>
);

export const ShowAll = ({
  count,
  on,
  onChange,
}: {
  count: number;
  on: boolean;
  onChange: (on: boolean) => void;
}) => (
  <button type="button" class="link small" aria-expanded={on} onClick={() => onChange(!on)}>
    {on ? t("Show fewer") : t("Show all {count}", { count })}
  </button>
);
