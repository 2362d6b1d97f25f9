import "./waiting.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import type { WaitingItem } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Placeholder, rememberHeight } from "./Placeholder";
import { PushOffer } from "./PushSetting";
import { renewPush } from "./push";
import { wordsOf } from "./words";

const REFRESH_MS = 15_000;
const SHOWN_AT_FIRST = 4;

/** On a first visit the daily deal is left to its own card, so that the page keeps one obvious next step. */
export function Waiting({ returning }: { returning: boolean }) {
  const { data, error } = useApi(route("api/waiting", {}), { everyMs: REFRESH_MS });
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [expanded, setExpanded] = useState(false);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => void renewPush(), []);
  useEffect(() => void (data && rememberHeight(panel.current)));
  if (!data) return error ? null : <Placeholder />;

  const items = data.items.filter(
    ({ notice, key }) => (returning || notice.kind !== "daily") && !(key && dismissed.includes(key)),
  );
  if (!items.length) return null;
  const dismiss = (key: string) => {
    setDismissed([...dismissed, key]);
    session.request("dismiss", { key }).catch(() => setDismissed(dismissed));
  };
  const hidden = expanded ? 0 : Math.max(items.length - SHOWN_AT_FIRST, 0);
  const fromFriends = items.find(({ notice }) => notice.kind !== "daily");
  return (
    <section ref={panel} class="waiting panel" aria-labelledby="waiting">
      <h2 id="waiting" class="eyebrow">
        {t("Waiting for you")}
      </h2>
      <ul>
        {items.slice(0, items.length - hidden).map((item) => (
          <Item key={item.key ?? item.notice.kind + item.notice.path} item={item} dismiss={dismiss} />
        ))}
      </ul>
      {hidden > 0 && (
        <button type="button" class="button quiet small" onClick={() => setExpanded(true)}>
          {t("Show {count} more", { count: hidden })}
        </button>
      )}
      {fromFriends && <PushOffer about={fromFriends.notice} />}
    </section>
  );
}

function Item({ item: { notice, key }, dismiss }: { item: WaitingItem; dismiss: (key: string) => void }) {
  const words = wordsOf(notice);
  if (!words) return null;
  return (
    <li>
      <a class="plain" href={notice.path} onClick={() => key && dismiss(key)}>
        <span>
          <strong>{words.title}</strong> <span class="small muted">{words.detail}</span>
        </span>
        <span class={key ? "button small" : "button small primary"}>{words.action}</span>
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
