import "./sharing.css";
import { useState } from "preact/hooks";
import { language, rich, t } from "../../i18n";
import { LANGUAGES } from "../../i18n/language";
import type { WebhookStatus } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { Details } from "../../ui/controls";
import { languageName } from "../../ui/Languages";
import { FetchResult } from "../../ui/lists";
import { useSharedBase } from "../../ui/sharing";
import { TextForm } from "../../ui/TextForm";
import { showError, toast } from "../../ui/toasts";

// Not text: the names of products.
const SERVICES = { discord: "Discord", slack: "Slack", telegram: "Telegram", ntfy: "ntfy" };

/** Lets an organiser connect the club's group chat. The server never gives its address back. */
export function GroupChat({ club }: { club: string }) {
  const fetched = useApi(route("api/clubs/{club}/webhook", { club }));
  return (
    <section class="panel stack" aria-label={t("Group chat")}>
      <h2>{t("Group chat")}</h2>
      <FetchResult to={fetched}>
        {(status) =>
          status.service && !status.stopped ? (
            <Connected club={club} status={status} name={SERVICES[status.service]} reload={fetched.reload} />
          ) : (
            <Connect club={club} stopped={!!status.stopped} reload={fetched.reload} />
          )
        }
      </FetchResult>
    </section>
  );
}

interface Props {
  club: string;
  reload: () => void;
}

function Connect({ club, stopped, reload }: Props & { stopped: boolean }) {
  const [chosen, setChosen] = useState(language);
  const site = useSharedBase();
  const connect = (address: string) =>
    session.request("set_webhook", { club, address, language: chosen, site }).then(reload);
  return (
    <>
      {stopped ? (
        <p class="notice gold">
          {t(
            "Posts have stopped, because the chat is gone or whoever connected it has left. Connect it again.",
          )}
        </p>
      ) : (
        <p class="muted">
          {t("Post each round, its result and the month’s champions to Discord, Slack, Telegram or ntfy.")}
        </p>
      )}
      <Details label={t("Connect a chat")}>
        <LanguageField value={chosen} onChange={setChosen} />
        <TextForm label={t("Webhook address")} action={t("Connect")} onSubmit={connect} />
        <ul class="club-chat-help small">
          <li>
            {t("Discord: in the channel’s settings, open Integrations, make a webhook and copy its URL.")}
          </li>
          <li>{t("Slack: add an incoming webhook to an app of your workspace, and copy its URL.")}</li>
          <li>
            {rich("Telegram: add your bot to the group, and fill in <code>{address}</code>.", {
              address: "api.telegram.org/bot…/sendMessage?chat_id=…",
            })}
          </li>
          <li>
            {rich("ntfy: pick a topic that nobody could guess, as in <code>{address}</code>.", {
              address: "ntfy.sh/…",
            })}
          </li>
        </ul>
      </Details>
    </>
  );
}

function Connected({ club, status, name, reload }: Props & { status: WebhookStatus; name: string }) {
  const test = () =>
    session
      .request("test_webhook", { club })
      .then(() => toast(t("Sent. Have a look in the chat.")))
      .finally(reload);
  return (
    <>
      <p>{t("Each round, its result and the month’s champions go to {service}.", { service: name })}</p>
      {typeof status.failure === "number" && (
        <p class="notice gold">{t("The last message did not get through.")}</p>
      )}
      <LanguageField
        value={status.language ?? language}
        onChange={(language) => session.request("set_webhook", { club, language }).then(reload, showError)}
      />
      <div class="row">
        <ActionButton run={test}>{t("Send a test")}</ActionButton>
        <ActionButton
          class="quiet"
          confirm={{
            title: t("Disconnect the chat?"),
            text: t("To connect it again, you will need its address."),
          }}
          run={() => session.request("set_webhook", { club, address: null }).then(reload)}
        >
          {t("Disconnect")}
        </ActionButton>
      </div>
    </>
  );
}

/** Each language is named in itself, so each option says which language a screen reader should speak. */
const LanguageField = ({ value, onChange }: { value: string; onChange: (language: string) => void }) => (
  <label class="field">
    <span>{t("Language of the posts")}</span>
    <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {LANGUAGES.map((code) => (
        <option key={code} value={code} lang={code}>
          {languageName(code)}
        </option>
      ))}
    </select>
  </label>
);
