import "./chat.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { type ChatLine as Line, REACTIONS } from "../../../protocol";
import { session } from "../../../session";
import type { Subscription } from "../../../session/subscription";
import { stored } from "../../../storage";
import { Avatar } from "../../../ui/Avatar";
import { keyOf } from "../../../ui/keys";
import { needName } from "../../../ui/NamePrompt";
import { showError, toast } from "../../../ui/toasts";

const LONGEST_LINE = 200;

const allMuted = stored("chat-muted", false);
const mutedPlayers = stored<readonly string[]>("muted-players", []);

/** The room's chat, less whatever is muted. */
export const unmutedChat = (subscription: Subscription): Line[] =>
  allMuted.value ? [] : subscription.chat.value.filter(({ player }) => !mutedPlayers.value.includes(player));

/** A clicked button must not take the focus, or the space bar would press it again instead of drawing. */
export const keepFocus = (event: Event): void => event.preventDefault();

function unmute(player: string): void {
  mutedPlayers.value = mutedPlayers.value.filter((other) => other !== player);
}

/** Keeps a log at its newest line, unless its reader has scrolled back and has not spoken since. */
function useFollowing(newest: Line | undefined) {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const follow = () => void (following.current && log.current?.scrollTo(0, log.current.scrollHeight));
  useLayoutEffect(() => {
    const element = log.current as HTMLDivElement;
    element.onscroll = () => {
      following.current = element.scrollHeight - element.scrollTop - element.clientHeight < 8;
    };
    // In a race the chat may be closed, and what is hidden cannot be scrolled.
    const observer = new ResizeObserver(follow);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    following.current ||= newest?.player === session.player.peek()?.id;
    follow();
  }, [newest]);
  return log;
}

export function Chat({ subscription, onReact }: { subscription: Subscription; onReact?: () => void }) {
  const lines = unmutedChat(subscription);
  const log = useFollowing(lines.at(-1));
  const speakers = new Map(subscription.chat.value.map(({ player, name }) => [player, name]));
  const muted = allMuted.value ? [] : [...speakers].filter(([player]) => mutedPlayers.value.includes(player));
  const toggle = () => {
    allMuted.value = !allMuted.value;
  };
  return (
    <div class="chat">
      <header class="row spread">
        <h2 class="eyebrow">{t("Chat")}</h2>
        <button type="button" class="button quiet small" onClick={toggle}>
          {allMuted.value ? t("Unmute chat") : t("Mute chat")}
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={log} class="chat-log" role="log" aria-label={t("Chat messages")} tabIndex={0}>
        {lines.map((line) => (
          <ChatMessage key={line.n} line={line} />
        ))}
        {!lines.length && (
          <p class="muted">{allMuted.value ? t("Chat is muted.") : t("Nothing said yet.")}</p>
        )}
      </div>
      {muted.length > 0 && (
        <div class="row">
          {muted.map(([player, name]) => (
            <button key={player} type="button" class="chat-mute" onClick={() => unmute(player)}>
              {t("Unmute {name}", { name })}
            </button>
          ))}
        </div>
      )}
      {subscription.invite.value?.code && <Composer subscription={subscription} onReact={onReact} />}
    </div>
  );
}

function ChatMessage({ line: { player, name, text } }: { line: Line }) {
  const mute = () => {
    mutedPlayers.value = [...mutedPlayers.value, player];
  };
  return (
    <p class="chat-line">
      <span>
        <Avatar player={{ id: player }} /> <bdi class="chat-name">{name}</bdi> <bdi>{text}</bdi>
      </span>
      {player !== session.player.value?.id && (
        <button type="button" class="chat-mute" aria-label={t("Mute {name}", { name })} onClick={mute}>
          {t("Mute")}
        </button>
      )}
    </p>
  );
}

function Composer({ subscription, onReact }: { subscription: Subscription; onReact?: () => void }) {
  const [draft, setDraft] = useState("");
  const say = async (text: string, reaction: boolean) => {
    if (await needName()) await subscription.request("chat", { text, reaction });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!draft.trim()) return;
    // The field's own `maxlength` would cut a paste short, even in the middle of an emoji.
    if ([...draft].length > LONGEST_LINE) return toast(t("That is too long for one line of chat."));
    setDraft("");
    say(draft, false).catch((error) => {
      setDraft((typedSince) => typedSince || draft);
      showError(error);
    });
  };
  const react = (reaction: string) => {
    say(reaction, true).catch(showError);
    onReact?.();
  };
  return (
    <>
      <div class="chat-reactions">
        {REACTIONS.map((reaction) => (
          <button
            key={reaction}
            type="button"
            class="button quiet small"
            onMouseDown={keepFocus}
            onClick={() => react(reaction)}
          >
            {reaction}
          </button>
        ))}
      </div>
      <form class="chat-form" onSubmit={submit}>
        <input
          class="input"
          aria-label={t("Message")}
          placeholder={t("Say something")}
          autocomplete="off"
          enterkeyhint="send"
          value={draft}
          onKeyDown={(event) => keyOf(event) === "escape" && event.currentTarget.blur()}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          {t("Send")}
        </button>
      </form>
    </>
  );
}
