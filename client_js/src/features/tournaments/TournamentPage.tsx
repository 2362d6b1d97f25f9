import "./tournament.css";
import { rich, t } from "../../i18n";
import type { Bracket } from "../../protocol";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ConnectionNotice } from "../../ui/ConnectionNotice";
import { CopyButton } from "../../ui/CopyButton";
import { ErrorPage, Loading, Page } from "../../ui/Page";
import { QrCode } from "../../ui/QrCode";
import { ReachWarning, useLinks } from "../../ui/Reach";
import { GAME_NAMES } from "../../ui/words";
import { useWakeLock } from "../rooms/race/useWakeLock";
import { streamerMode } from "../rooms/room/enter";
import { termsOf } from "../rooms/room/terms";
import { Actions } from "./Actions";
import { Entrants } from "./Entrants";
import { NextStage } from "./NextStage";
import { Stages } from "./Stages";
import { cutWords, fateOf, fateWords } from "./standing";
import { useEscort } from "./useEscort";
import { type Tournament, useTournament } from "./useTournament";

export function TournamentPage({ id }: { id: string }) {
  const { tournament, error } = useTournament(id);
  if (error?.status === 404) return <ErrorPage title={t("Tournament not found")}>{error.message}</ErrorPage>;
  return (
    <Page title={tournament?.bracket.name}>
      {tournament ? <Shown {...tournament} /> : <Loading />}
      <ConnectionNotice />
    </Page>
  );
}

function Shown(tournament: Tournament) {
  const { bracket } = tournament;
  useEscort(tournament);
  return (
    <>
      <section class="tournament-hero felt stack">
        <p class="eyebrow">
          {t("Tournament")} · {GAME_NAMES[bracket.settings.game]}
        </p>
        <h1>
          <bdi>{bracket.name}</bdi>
        </h1>
        <p class={bracket.winner === null ? "tournament-state" : "tournament-state won"}>
          <span role="status">{stateOf(bracket)}</span> <NextStage bracket={bracket} />
        </p>
        <Actions {...tournament} />
      </section>
      {bracket.phase !== "finished" && <Awake />}
      {bracket.phase === "open" ? (
        <div class="columns">
          <About bracket={bracket} />
          <Entrants bracket={bracket} />
        </div>
      ) : (
        <>
          <Stages {...tournament} />
          <About bracket={bracket} />
        </>
      )}
    </>
  );
}

/** A phone that fell asleep would miss its heat. */
function Awake() {
  useWakeLock();
  return null;
}

function stateOf(bracket: Bracket) {
  const { phase, winner, organiser } = bracket;
  const me = session.player.value?.id;
  const fate = fateOf(bracket, me);
  if (phase === "finished")
    return winner === null ? t("It ended without a winner.") : rich("<bdi>{winner}</bdi> wins!", { winner });
  if (fate !== "outside") return fateWords(fate);
  if (organiser.player !== me) {
    return phase === "open"
      ? rich("<bdi>{name}</bdi> invites you. Every heat gets the same cards.", { name: organiser.name })
      : t("Entries are closed, but you can follow it here.");
  }
  if (phase === "open") return t("Share the link, and start when everyone is in.");
  return bracket.starts === null && t("Racing is under way.");
}

function About({ bracket }: { bracket: Bracket }) {
  const { id, phase, heat_size, settings } = bracket;
  const { base, key, invitation } = useLinks();
  const link = invitation(`t/${id}`);
  // A new passphrase changes both keys.
  const tvKey = useApi(key ? route("api/tournaments/{tournament}/tv-key", { tournament: id }) : null, {
    version: key,
  }).data?.key;
  const tv = `${base}t/${id}/tv${tvKey ? `?key=${tvKey}` : ""}`;
  return (
    <section class="panel stack tournament-about">
      <h2>{phase === "open" ? t("Invite players") : t("Share")}</h2>
      {phase === "open" && !streamerMode.value && (
        <QrCode text={link} label={t("QR code of the invite link")} />
      )}
      {phase === "open" && <ReachWarning base={link} />}
      <div class="row">
        <CopyButton text={link}>{t("Copy link")}</CopyButton>
        {(!key || tvKey) && <CopyButton text={tv}>{t("TV link")}</CopyButton>}
        {phase !== "open" && (
          <a
            class="button"
            href={route("api/tournaments/{tournament}/results.csv", { tournament: id })}
            download
          >
            {t("Download CSV")}
          </a>
        )}
      </div>
      <details class="tournament-details">
        <summary>{t("How it works")}</summary>
        <div class="stack small">
          <p>
            {t("Heats of up to {size} are seeded by rating.", { size: heat_size })} {cutWords(bracket)}
          </p>
          <p>
            {t(
              "If too few finish, the most cards home counts, then who had them first, then the better seed. A no-show is out.",
            )}
          </p>
          <p class="muted">{termsOf(settings).join(" · ")}</p>
        </div>
      </details>
    </section>
  );
}
