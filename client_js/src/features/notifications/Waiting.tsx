import "./waiting.css";
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import type { WaitingItem } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { stored } from "../../storage";
import { Switch } from "../../ui/controls";
import { ShareButton } from "../../ui/sharing";
import { showError } from "../../ui/toasts";
import { Placeholder, rememberHeight } from "./Placeholder";
import { pushingFor, pushProblem, turnOff, turnOn } from "./push";
import { type Notice, wordsOf } from "./words";

const REFRESH_MS = 15_000;
const SHOWN_AT_FIRST = 4;
/** Each club has its own card on the home page, which already shows these. */
const ON_THE_CLUBS_CARD: Notice["kind"][] = ["new_round", "last_call", "round_result"];

/** The first thing in the list that a notification would have told of. */
const worthAPush = signal<Notice | undefined>(undefined);

/** The daily deal has its own tile, so it is listed only when a streak is at stake. */
export function Waiting() {
  const { data, error } = useApi(route("api/waiting", {}), { everyMs: REFRESH_MS });
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [expanded, setExpanded] = useState(false);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => void (data && rememberHeight(panel.current)));
  useEffect(() => {
    worthAPush.value = data?.items
      .map(({ notice }) => notice)
      .find(({ kind }) => kind !== "daily" && kind !== "clock_running");
  }, [data]);
  if (!data) return error ? null : <Placeholder />;

  const items = data.items.filter(
    ({ notice, key }) =>
      (notice.kind !== "daily" || notice.streak > 0) &&
      !ON_THE_CLUBS_CARD.includes(notice.kind) &&
      !(key && dismissed.includes(key)),
  );
  if (!items.length) return null;
  const dismiss = (key: string) => {
    setDismissed([...dismissed, key]);
    session.request("dismiss", { key }).catch(() => setDismissed(dismissed));
  };
  const hidden = expanded ? 0 : Math.max(items.length - SHOWN_AT_FIRST, 0);

  return (
    <section ref={panel} class="waiting panel" aria-labelledby="waiting">
      <h2 id="waiting" class="eyebrow">
        {t("Waiting for you")}
      </h2>
      <ul class="lines">
        {items.slice(0, items.length - hidden).map((item) => (
          <Item key={item.key ?? item.notice.kind + item.notice.path} item={item} dismiss={dismiss} />
        ))}
      </ul>
      {hidden > 0 && (
        <button type="button" class="button quiet small" onClick={() => setExpanded(true)}>
          {t("Show {count} more", { count: hidden })}
        </button>
      )}
    </section>
  );
}

function Item({ item: { notice, key }, dismiss }: { item: WaitingItem; dismiss: (key: string) => void }) {
  const words = wordsOf(notice);
  if (!words) return null;
  return (
    <li>
      <a class="plain" href={notice.path} onClick={() => key && dismiss(key)}>
        <span class="fill">
          <strong>{words.title}</strong> <span class="small muted">{words.detail}</span>
        </span>
        <span class="button small">{words.action}</span>
      </a>
      {key && (
        <button
          type="button"
          class="button quiet small"
          aria-label={t("Dismiss: {news}", { news: words.title })}
          onClick={() => dismiss(key)}
        >
          ✕
        </button>
      )}
    </li>
  );
}

const declined = stored("push-declined", false);

function usePush() {
  const [busy, setBusy] = useState(false);
  const set = (on: boolean) => {
    if (busy) return;
    setBusy(true);
    (on ? turnOn() : turnOff()).catch(showError).finally(() => setBusy(false));
  };
  return { on: !!pushingFor.value, busy, set, why: pushProblem() };
}

export function PushSetting() {
  const { on, busy, set, why } = usePush();
  if (!session.player.value) return null;
  return (
    <section class="panel stack" aria-labelledby="notifications" aria-busy={busy}>
      <h2 id="notifications">{t("Notifications")}</h2>
      {why ? (
        <p>{why}</p>
      ) : (
        <Switch
          label={t("Notify this device")}
          note={t("New rounds, results, and friends who are racing now.")}
          on={on}
          onChange={set}
        />
      )}
    </section>
  );
}

/** Made once there is something that a notification would have told, unless the player has refused them. */
export function PushOffer() {
  const { on, busy, set, why } = usePush();
  const about = worthAPush.value;
  const isBlocked = isSecureContext && globalThis.Notification?.permission === "denied";
  if (!about || (on && !why) || isBlocked || declined.value) return null;
  const decline = () => {
    declined.value = true;
  };
  // On such a site no member gets a push, so a line for the group's chat takes its place.
  const reminder = !isSecureContext && "club" in about && wordsOf(about);
  return (
    <div class="push-offer">
      <p class="small muted">{why ?? t("New rounds, results, and friends who are racing now.")}</p>
      {reminder && (
        <ShareButton class="button small" text={reminder.title} path={about.path}>
          {t("Remind your club")}
        </ShareButton>
      )}
      {!why && (
        <button type="button" class="button small" aria-busy={busy} onClick={() => set(true)}>
          {t("Turn on notifications")}
        </button>
      )}
      <button type="button" class="button quiet small" onClick={decline}>
        {t("Hide this")}
      </button>
    </div>
  );
}
