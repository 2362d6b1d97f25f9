import "./invite.css";
import { useState } from "preact/hooks";
import { rich, t } from "../../../i18n";
import type { Subscription } from "../../../session/subscription";
import { Details, Switch } from "../../../ui/controls";
import { CopyButton, LinkScopeNote, QrCode, useLinks } from "../../../ui/sharing";
import { showError } from "../../../ui/toasts";
import { streamerMode } from "./enter";

/** `main` makes it the page's main action. */
export function Invite({ subscription, main }: { subscription: Subscription; main?: boolean }) {
  const { base, isPrivate, invitation } = useLinks();
  // A guest has just come by the link, and is spared the QR code's encoder until they ask.
  const [qrAsked, askQr] = useState(false);
  const { code, key } = subscription.invite.value ?? {};
  const occasion = subscription.room.value?.occasion;
  // A club's room is opened anew for each meeting, and only this link stays.
  const path = occasion?.kind === "club" ? `c/${occasion.club}/room` : `r/${code}`;
  const link = invitation(path);
  if (!code) return null;
  const [room, hidden] = [subscription.room.value, streamerMode.value];
  const unlist = () => subscription.request("configure", { settings: { public: false } }).catch(showError);
  return (
    <section class="invite panel stack" aria-label={t("Invite friends")}>
      <div class="invite-main">
        <div class="stack">
          <p>
            <span class="eyebrow">{t("Room code")}</span>
            <strong class="invite-code">{hidden ? "•".repeat(code.length) : code}</strong>
          </p>
          {!hidden && <p class="invite-link small">{base + path}</p>}
          <CopyButton class={main ? "button gold" : "button"} text={link}>
            {t("Copy invite link")}
          </CopyButton>
        </div>
        {!hidden &&
          (qrAsked || subscription.hosting.value ? (
            <QrCode text={link} label={t("QR code of the invite link")} />
          ) : (
            <button type="button" class="button quiet small" onClick={() => askQr(true)}>
              {t("QR code")}
            </button>
          ))}
      </div>
      <LinkScopeNote base={link} />
      <Details label={t("Spectators and streaming")}>
        <p class="small">
          {isPrivate
            ? rich(
                "The TV screen link only watches. To show how to join too, <link>open the TV screen on this device</link>.",
                {
                  link: (text) => (
                    <a href={`r/${code}/tv`} target="_blank" rel="noopener">
                      {text}
                    </a>
                  ),
                },
              )
            : t("A TV screen shows the races, and between them how to join.")}
        </p>
        <div class="row">
          <CopyButton
            class="button small"
            text={hidden || isPrivate ? `${base}w/${key}/tv` : `${base}r/${code}/tv`}
          >
            {t("TV screen link")}
          </CopyButton>
        </div>
        <p class="small">
          {room?.settings.public
            ? t(
                "These links are for watching. The room is public, so viewers can still join from the home page.",
              )
            : t("These links let people watch, but not join or learn the code.")}
        </p>
        <div class="row">
          <CopyButton class="button small" text={`${base}w/${key}`}>
            {t("Watch-only link")}
          </CopyButton>
          <CopyButton class="button small" text={`${base}w/${key}?overlay`}>
            {t("OBS overlay link")}
          </CopyButton>
          {room?.settings.public && room.phase === "lobby" && subscription.hosting.value && (
            <button type="button" class="button small" onClick={unlist}>
              {t("Make the room private")}
            </button>
          )}
        </div>
        <StreamerSwitch />
      </Details>
    </section>
  );
}

export function StreamerSwitch() {
  const set = (on: boolean) => {
    streamerMode.value = on;
  };
  return <Switch label={t("Streamer mode: hide room codes")} on={streamerMode.value} onChange={set} />;
}
