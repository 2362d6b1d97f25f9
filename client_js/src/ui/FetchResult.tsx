import type { ComponentChildren } from "preact";
import type { Fetched } from "../session/api";
import { Problem } from "./controls";
import { Loading } from "./Page";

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
