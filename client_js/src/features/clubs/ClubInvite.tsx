import "../rooms/room/invite.css";
import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { ClubPage } from "../../protocol";
import { CopyButton } from "../../ui/CopyButton";
import { QrCode } from "../../ui/QrCode";
import { ReachWarning, useInvitation } from "../../ui/Reach";

export function ClubInvite({ club, children }: { club: ClubPage; children?: ComponentChildren }) {
  const link = useInvitation(`join/${club.invite}`);
  return (
    <section class="invite felt stack">
      <div class="invite-main">
        <div class="stack">
          <h2>{t("Invite friends")}</h2>
          <p class="invite-link small">{link}</p>
          <CopyButton class="button gold" text={link}>
            {t("Copy invite link")}
          </CopyButton>
          {children}
        </div>
        <QrCode text={link} label={t("QR code of the invite link")} />
      </div>
      <ReachWarning base={link} />
    </section>
  );
}
