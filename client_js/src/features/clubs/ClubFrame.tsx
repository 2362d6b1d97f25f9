import "../../ui/styles/lists.css";
import "./clubs.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { locale, rich, t } from "../../i18n";
import type { ClubPage } from "../../protocol";
import { session } from "../../session";
import { type ApiError, route, useApi } from "../../session/api";
import { Slot } from "../../ui/feature";
import { ErrorPage, LoadingPage, NavLink, Page } from "../../ui/Page";
import { GAME_NAMES } from "../../ui/words";
import "../rooms/room/invite.css";
import { DAY_MS } from "../../i18n/dates";
import { Select } from "../../ui/controls";
import { CopyButton, LinkScopeNote, QrCode, useInvitation } from "../../ui/sharing";
import { noteMembership } from "./membership";

export interface ClubProps {
  club: ClubPage;
  organiser: boolean;
  reload: () => void;
}

/** What each of a club's pages begins with. */
export function ClubFrame({
  id,
  children,
}: {
  id: string;
  children: (props: ClubProps) => ComponentChildren;
}) {
  const { data: club, error, reload } = useApi(route("api/clubs/{club}", { club: id }), REFRESH);
  useEffect(() => club && noteMembership(true), [club]);
  if (club?.id !== id || isGone(error)) return <Unavailable error={error} />;
  const organiser = club.members.some(
    ({ player, organiser }) => organiser && player === session.player.value?.id,
  );
  return (
    <Page title={club.name}>
      <header class="club-head">
        <div>
          <p class="eyebrow">
            {GAME_NAMES[club.game]} · {memberCount(club.members.length)}
          </p>
          <h1>
            <bdi>{club.name}</bdi>
          </h1>
        </div>
        <nav class="tabs" aria-label={t("Club")}>
          <NavLink path={`c/${id}`}>{t("Play")}</NavLink>
          <NavLink path={`c/${id}/seasons`}>{t("Seasons")}</NavLink>
          <NavLink path={`c/${id}/members`}>{organiser ? t("Organise") : t("Members")}</NavLink>
        </nav>
      </header>
      {children({ club, organiser, reload })}
    </Page>
  );
}

/** Rounds open and close, and members come and go, with no result to announce it. So these pages also poll. */
export const REFRESH = { live: true, everyMs: 10_000 };

/** Whether a page that has this error must stop showing what it had. A lost connection is no reason to. */
export const isGone = (error: ApiError | undefined): boolean => error?.status === 404;

/** In place of a page that has not come. */
export function Unavailable({ error }: { error: ApiError | undefined }) {
  if (!error) return <LoadingPage />;
  if (!isGone(error)) return <ErrorPage title={t("This page did not load")}>{error.message}</ErrorPage>;
  // The server answers a stranger as if the page did not exist, so this cannot tell which is the case.
  const name = session.player.value?.name;
  const ways = (
    <>
      {name && (
        <p>
          {rich(
            "You are playing as <bdi>{name}</bdi>. If you joined under another name, sign in as that player.",
            { name },
          )}
        </p>
      )}
      <Slot name="signIn" />
      <p class="small muted">
        {t(
          "New here, or lost your old device? Ask a member for the club’s invite link. An organiser can then move your history to your new name.",
        )}
      </p>
    </>
  );
  return (
    <ErrorPage title={name ? t("This page is for members") : t("Sign in to see this")} form={ways}>
      {name ? error.message : t("This page is for members, and this browser does not know who you are yet.")}
    </ErrorPage>
  );
}

interface InviteProps {
  club: ClubPage;
  /** Something else on the page is its main action. */
  secondary?: boolean;
  children?: ComponentChildren;
}

export function ClubInvite({ club, secondary, children }: InviteProps) {
  const link = useInvitation(`join/${club.invite}`);
  return (
    <section class="invite panel felt stack">
      <div class="invite-main">
        <div class="stack">
          <h2>{t("Invite friends")}</h2>
          <p class="invite-link small">{link}</p>
          <CopyButton class={secondary ? "button" : "button gold"} text={link}>
            {t("Copy invite link")}
          </CopyButton>
          {children}
        </div>
        <QrCode text={link} label={t("QR code of the invite link")} />
      </div>
      <LinkScopeNote base={link} />
    </section>
  );
}

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function ZoneField(props: { value: string; onChange: (zone: string) => void }) {
  const zones = [...new Set([props.value, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Select
      label={t("Time zone")}
      options={zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
      {...props}
    />
  );
}

/** `December 2026`, for 2026-12. */
export const seasonName = (season: string): string =>
  new Date(season).toLocaleDateString(locale, { month: "long", year: "numeric", timeZone: "UTC" });

const A_MONDAY = Date.UTC(2024, 0, 1);

/** From Monday. */
export const WEEKDAYS = Array.from({ length: 7 }, (_, day) =>
  new Date(A_MONDAY + day * DAY_MS).toLocaleDateString(locale, { weekday: "long", timeZone: "UTC" }),
);

export const memberCount = (count: number): string =>
  t("{count, plural, one {# member} other {# members}}", { count });
