import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { t } from "../i18n";
import { identities, session } from "../session";
import type { Subscription } from "../session/subscription";
import { Avatar } from "./Avatar";
import { Dialog } from "./Dialog";
import { Slot } from "./feature";
import { Icon } from "./Icon";
import { Languages } from "./Languages";
import { currentUrl } from "./router";

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? t("{title} · Same Deal", { title }) : t("Same Deal");
  }, [title]);
}

interface PageProps {
  /** For the browser's tab. The page writes its own heading. */
  title?: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** The frame of every page but the card table. */
export function Page({ title, wide, children }: PageProps) {
  useTitle(title);
  return (
    <div class={wide ? "page wide" : "page"}>
      <header class="masthead">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="32" height="32" />
          {t("Same Deal")}
        </a>
        <nav aria-label={t("Site")}>
          <Slot name="nav" />
        </nav>
        <PlayerButton />
        <button type="button" class="button quiet small masthead-language" onClick={showing("language")}>
          <Icon name="globe" label={t("Language")} />
        </button>
      </header>
      <main class="stack">
        <Slot name="banner" />
        {children}
      </main>
    </div>
  );
}

const shownDialog = signal<"player" | "language" | null>(null);
const showing = (dialog: typeof shownDialog.value) => () => {
  shownDialog.value = dialog;
};
const close = showing(null);

function PlayerButton() {
  const player = session.player.value;
  const isShared = identities.others().length > 0;
  const Button = isShared ? "button" : "a";
  const action = isShared ? { onClick: showing("player") } : { href: "me" };
  return (
    <Button class="button quiet small masthead-me" {...action}>
      {player ? <Avatar player={player} /> : <Icon name="person" />}
      <bdi class="truncate">{player?.name ?? t("You")}</bdi>
    </Button>
  );
}

/** These stand outside `Page`, which is replaced when a page has loaded, so that they stay open meanwhile. */
export function MastheadDialogs() {
  useLayoutEffect(close, [session.player.value?.id, currentUrl.value.path]);
  if (shownDialog.value === "player") {
    return (
      <Dialog title={t("Who is playing?")} onClose={close}>
        <Slot name="switchPlayer" onDone={close} />
      </Dialog>
    );
  }
  return (
    shownDialog.value && (
      <Dialog title={t("Language")} onClose={close}>
        <Languages />
      </Dialog>
    )
  );
}

export function NavLink({ path, children }: { path: string; children: string }) {
  return (
    <a href={path} aria-current={currentUrl.value.path === path ? "page" : undefined}>
      {children}
    </a>
  );
}

export function Loading({ children = t("Loading…") }: { children?: ComponentChildren }) {
  return (
    <p class="loading muted" role="status">
      {children}
    </p>
  );
}

export const LoadingPage = () => (
  <Page>
    <Loading />
  </Page>
);

interface ErrorPageProps {
  title: string;
  action?: { label: string; run: () => void };
  form?: ComponentChildren;
  children: ComponentChildren;
}

/** A whole page that says what went wrong and offers a way on. */
export function ErrorPage({ title, action, form, children }: ErrorPageProps) {
  return (
    <Page title={title}>
      <div class="panel stack narrow">
        <h1>{title}</h1>
        <p role="alert">{children}</p>
        {form}
        <div class="row">
          {action && (
            <button type="button" class="button primary" onClick={action.run}>
              {action.label}
            </button>
          )}
          <a class="button" href="./">
            {t("Home")}
          </a>
        </div>
      </div>
    </Page>
  );
}

/** For a part of the client that could not be fetched. */
export function NotLoaded() {
  return (
    <ErrorPage
      title={t("This page did not load")}
      action={{ label: t("Reload"), run: () => location.reload() }}
    >
      {t("The connection dropped, or the server has been upgraded.")}
    </ErrorPage>
  );
}

const TROUBLE = {
  connecting: t("Connecting…"),
  silent: t("Weak connection…"),
  offline: t("Reconnecting…"),
  waiting: t("The server is catching up…"),
};

/** Says when the connection is down, and that nothing is being lost. */
export function ConnectionNotice({ subscription }: { subscription?: Subscription }) {
  const state = session.state.value;
  const seat = state === "online" ? null : subscription?.ownGame.seat.value;
  const queued = seat ? seat.played.length - seat.acked : 0;
  return (
    <div role="status">
      {state !== "online" && (
        <p class="room-connection">
          <Icon name="offline" />
          {TROUBLE[state]}
          {queued > 0 && ` ${t("{count, plural, one {# move} other {# moves}} waiting", { count: queued })}`}
        </p>
      )}
    </div>
  );
}

/** Keeps the screen on for someone who is thinking or watching, where the browser allows it. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | null> | undefined;
    // Hiding the page releases the lock.
    const acquire = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
    };
    acquire();
    document.addEventListener("visibilitychange", acquire);
    return () => {
      document.removeEventListener("visibilitychange", acquire);
      lock?.then((sentinel) => sentinel?.release());
    };
  }, []);
}
