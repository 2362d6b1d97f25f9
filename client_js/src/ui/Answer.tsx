import type { ComponentChildren } from "preact";
import type { Live } from "../session/useLive";
import { Loading } from "./Page";

/** Shows what was fetched, or why there is nothing to show. */
export function Answer<T>({ to, children }: { to: Live<T>; children: (data: T) => ComponentChildren }) {
  if (to.data) {
    return (
      <div class="answer stack" aria-busy={to.stale}>
        {children(to.data)}
      </div>
    );
  }
  if (!to.error) return <Loading />;
  return (
    <p class="notice danger" role="alert">
      {to.error.message}
    </p>
  );
}
