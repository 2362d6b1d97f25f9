import "../../ui/styles/lists.css";
import "./player.css";
import type { ComponentChildren } from "preact";
import { locale, t } from "../../i18n";
import type { CareerView, PlayerPage } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { choose, chosen, GAME_IDS, replayOf } from "../../ui/address";
import { Select } from "../../ui/controls";
import { Slot } from "../../ui/feature";
import { ErrorPage, Loading, Page } from "../../ui/Page";
import { GAME_NAMES, ordinal, raceTime } from "../../ui/words";
import { History } from "./History";
import { RatingChart } from "./RatingChart";
import { Rivals } from "./Rivals";

export function Player({ player }: { player: string }) {
  const { data, error } = useApi(route("api/players/{player}", { player }), { live: true });
  if (error && (!data || error.status === 404)) {
    return (
      <ErrorPage title={error.status === 404 ? t("No such player") : t("This page did not load")}>
        {error.message}
      </ErrorPage>
    );
  }
  return (
    <Page title={data?.name}>
      {data ? <Figures profile={data} mine={player === session.player.value?.id} /> : <Loading />}
      {data && <History player={player} />}
    </Page>
  );
}

function Figures({ profile: { id, name, bot, games }, mine }: { profile: PlayerPage; mine: boolean }) {
  const racesOf = (game: GameId) => games[game]?.races ?? 0;
  const played = GAME_IDS.filter((id) => id in games).sort((a, b) => racesOf(b) - racesOf(a));
  const game = chosen("game", played);
  const career = games[game];
  return (
    <>
      <header class="career-head">
        <h1>
          <bdi>{name}</bdi> {bot && <span class="badge">{t("Bot")}</span>}
          {mine && <span class="badge accent">{t("You")}</span>}
        </h1>
        {career && (
          <Select
            label={t("Ranked races of")}
            value={game}
            options={played.map((id) => [id, GAME_NAMES[id]] as const)}
            onChange={(game) => choose({ game })}
          />
        )}
      </header>
      {!mine && !bot && <Slot name="player" player={id} game={game ?? "trigon"} />}
      {career && !career.races ? (
        <Rivals name={name} rivals={career.rivals} />
      ) : career ? (
        <>
          <Totals career={career} />
          <Slot name="career" player={id} game={game} />
          <div class="career-columns">
            <RatingChart chart={career.chart} />
            <Rivals name={name} rivals={career.rivals} />
          </div>
        </>
      ) : (
        <p class="muted">
          {bot
            ? t("Bots are not ranked.")
            : t(
                "No ranked races yet. A race on a sealed deal is ranked, unless it has hints or shows hidden cards live.",
              )}
        </p>
      )}
    </>
  );
}

function Totals({ career: { races, wins, streak, best_streak, best, rating } }: { career: CareerView }) {
  return (
    <dl class="career-totals felt">
      <Total
        label={t("Rating")}
        note={
          rating
            ? rating.provisional
              ? `${ordinal(rating.rank)} · ${t("Provisional")}`
              : ordinal(rating.rank)
            : t("Not rated")
        }
      >
        {rating?.rating ?? "–"}
      </Total>
      <Total
        label={t("Win rate")}
        note={t("{wins, number} of {races, plural, one {# deal} other {# deals}} won", { wins, races })}
      >
        {(wins / races).toLocaleString(locale, { style: "percent" })}
      </Total>
      <Total label={t("Streak")} note={t("Longest {streak}", { streak: best_streak })}>
        {streak}
      </Total>
      <Total
        label={t("Best time")}
        note={best ? t("{place} of all time", { place: ordinal(best.rank) }) : t("No win yet")}
      >
        {best ? <a href={replayOf(best) ?? undefined}>{raceTime(best.ms)}</a> : "–"}
      </Total>
    </dl>
  );
}

function Total({ label, note, children }: { label: string; note: string; children: ComponentChildren }) {
  return (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd>
        <strong>{children}</strong> <span class="small">{note}</span>
      </dd>
    </div>
  );
}
