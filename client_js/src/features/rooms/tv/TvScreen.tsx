/** A room on a big screen that nobody touches. */

import "./tv.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { useSubscription } from "../../../session/hooks";
import type { Subscription, Target } from "../../../session/subscription";
import { ConnectionNotice, useTitle, useWakeLock } from "../../../ui/Page";
import { navigate } from "../../../ui/router";
import { useRootData } from "../../../ui/useRootData";
import { GAME_NAMES } from "../../../ui/words";
import { streamerMode } from "../room/enter";
import { LINGER_MS, useCoverage } from "../watch/useCoverage";
import { Interval, Podium } from "./Interval";
import { OnAir, RaceClock } from "./OnAir";

const PODIUM_MS = 12_000;
const RETRY_MS = 10_000;

interface TvScreenProps {
  /** In place of the race's number. */
  title?: string | undefined;
  /** Shown between races, in place of the invitation and the standings. */
  children?: ComponentChildren;
}

/** A new `target` switches rooms. */
export function TvScreen({ target, ...props }: TvScreenProps & { target: Target }) {
  return <TvRoom key={JSON.stringify(target)} subscription={useTvSubscription(target)} {...props} />;
}

/** There is nobody to press "Reconnect". */
function useTvSubscription(target: Target): Subscription {
  const [attempt, setAttempt] = useState(0);
  const subscription = useSubscription(target, attempt);
  const ended = subscription.ended.value;
  useEffect(() => {
    // Asking again for a room that does not exist would count as guessing codes.
    if (!ended || ended.code === "no_room") return;
    const timer = setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    return () => clearTimeout(timer);
  }, [ended]);
  return subscription;
}

function TvRoom({ subscription, title, children }: TvScreenProps & { subscription: Subscription }) {
  const coverage = useCoverage(subscription);
  const [room, ended] = [subscription.room.value, subscription.ended.value];
  if (!room || ended) {
    return (
      <TvFrame title={title ?? t("Same Deal")}>
        {children ?? (
          <p class="tv-notice" role="status">
            {ended?.text ?? t("Finding the room…")}
          </p>
        )}
      </TvFrame>
    );
  }
  if (!coverage || coverage.sinceEnd >= LINGER_MS + PODIUM_MS) {
    return (
      <TvFrame title={title ?? GAME_NAMES[room.settings.game]}>
        {children ?? <Interval subscription={subscription} room={room} />}
      </TvFrame>
    );
  }
  const { number, settings } = coverage.race;
  const heading = `${title ?? t("Race {number}", { number })} · ${GAME_NAMES[settings.game]}`;
  return coverage.sinceEnd < LINGER_MS ? (
    <TvFrame title={heading} aside={<RaceClock coverage={coverage} />}>
      <OnAir subscription={subscription} coverage={coverage} />
    </TvFrame>
  ) : (
    <TvFrame title={heading}>
      <Podium room={room} coverage={coverage} />
    </TvFrame>
  );
}

export const ByKey = ({ pass }: { pass: string }) => <TvScreen target={{ type: "watch", key: pass }} />;

/** It shows how to join. In streamer mode it moves to the address that has no code. */
export function ByCode({ code }: { code: string }) {
  const subscription = useTvSubscription({ type: "watch", room: code });
  const key = streamerMode.value && subscription.invite.value?.key;
  useLayoutEffect(() => {
    if (key) navigate(`w/${key}/tv`, { replace: true });
  }, [key]);
  return <TvRoom subscription={subscription} />;
}

interface TvFrameProps {
  title: string;
  /** At the far end of the title's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** Fills the screen and keeps it on. Within it a rem is a 45th of the height, at any resolution. */
export function TvFrame({ title, aside, children }: TvFrameProps) {
  useTitle(title);
  useWakeLock();
  useRootData("screen", "tv");
  return (
    <main class="tv">
      <header class="tv-head">
        <img src="icon.svg" alt="" />
        <h1 class="truncate">{title}</h1>
        {aside}
      </header>
      {children}
      <ConnectionNotice />
    </main>
  );
}
