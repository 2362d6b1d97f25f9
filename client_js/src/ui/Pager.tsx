import { t } from "../i18n";
import type { History } from "../protocol";
import { withParams } from "./address";
import { Glyph } from "./Glyph";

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
