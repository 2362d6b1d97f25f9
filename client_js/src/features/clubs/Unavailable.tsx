import { t } from "../../i18n";
import { session } from "../../session";
import type { ApiError } from "../../session/api";
import { ErrorPage, LoadingPage } from "../../ui/Page";

/** Rounds open and close, and members come and go, with no result to announce it. So these pages also poll. */
export const REFRESH = { live: true, everyMs: 10_000 };

/** Whether a page that has this error must stop showing what it had. A lost connection is no reason to. */
export const isGone = (error: ApiError | undefined): boolean => error?.status === 404;

/** In place of a page that has not come. */
export function Unavailable({ error }: { error: ApiError | undefined }) {
  if (!error) return <LoadingPage />;
  const elsewhere = isGone(error) && !session.player.value && (
    <p>
      <a href="me">{t("Joined on another device? Bring your player here.")}</a>
    </p>
  );
  return (
    <ErrorPage
      title={isGone(error) ? t("Nothing to see here") : t("This page did not load")}
      form={elsewhere}
    >
      {error.message}
    </ErrorPage>
  );
}
