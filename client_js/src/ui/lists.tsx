import type { ComponentChildren } from "preact";
import { rich, t } from "../i18n";
import type { History, Kind } from "../protocol";
import type { Fetched } from "../session/api";
import { Problem } from "./controls";
import { Glyph } from "./Glyph";
import { Loading } from "./Page";
import { withParams } from "./router";

/** Shows what was fetched, or why there is nothing to show. */
export function FetchResult<T>({
  to,
  children,
}: {
  to: Fetched<T>;
  children: (data: T) => ComponentChildren;
}) {
  if (to.data) {
    return (
      <div class="answer stack" aria-busy={to.stale}>
        {children(to.data)}
      </div>
    );
  }
  return to.error ? <Problem>{to.error.message}</Problem> : <Loading />;
}

/** A line of small facts. Those that do not fit are left off whole, so the first should matter most. */
export function Facts({ parts }: { parts: (string | false | null | undefined)[] }) {
  return (
    <p class="detail facts">
      {parts.filter(Boolean).map((part, index) => (
        <span key={part}>{index ? ` · ${part}` : part}</span>
      ))}
    </p>
  );
}

/** A name, marked if it is a bot's or a ghost's. */
export const RacerName = ({ name, kind }: { name: string; kind: Kind }) =>
  rich("<bdi>{name}</bdi>{kind, select, bot { (bot)} ghost { (ghost)} other {}}", { name, kind });

/** A new page is read from its top. */
function showTop({ currentTarget }: { currentTarget: Element }): void {
  const list = currentTarget.closest("section");
  if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

/** `param` holds the page's number in the address. */
export function Pager({
  of: { page, size, total },
  param = "page",
}: {
  of: Pick<History, "page" | "size" | "total">;
  param?: string;
}) {
  const pages = Math.max(Math.ceil(total / size), 1);
  if (pages === 1 && page === 1) return null;
  const to = (number: number) => withParams({ [param]: number > 1 ? number : null });
  return (
    <div class="pager small">
      {page > 1 && (
        <a class="button small" rel="prev" onClick={showTop} href={to(Math.min(page - 1, pages))}>
          <Glyph name="previous" /> {t("Previous")}
        </a>
      )}
      <p class="muted numeric">
        {page > pages ? t("Past the last page") : t("Page {page} of {pages}", { page, pages })}
      </p>
      {page < pages && (
        <a class="button small" rel="next" onClick={showTop} href={to(page + 1)}>
          {t("Next")} <Glyph name="next" />
        </a>
      )}
    </div>
  );
}
