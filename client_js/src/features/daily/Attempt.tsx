import { t } from "../../i18n";
import { dayWords } from "../../i18n/dates";
import type { DailyPage, PastRace } from "../../protocol";
import { DECK_SIZE, type GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { useClock } from "../../session/hooks";
import { ActionButton } from "../../ui/ActionButton";
import { needName } from "../../ui/NamePrompt";
import { ShareText, useSharedBase } from "../../ui/sharing";
import { clockTime, GAME_NAMES, raceTime, rankAmong, reachWords } from "../../ui/words";
import { FirstGame } from "../guide/FirstGame";
import { enterRoom } from "../rooms/room/enter";

/** `stale` means that another game has been picked, whose board is on its way. */
export function Attempt({ today, stale }: { today: DailyPage; stale: boolean }) {
  return (
    <section class="daily-attempt panel felt" aria-label={t("Your attempt")}>
      <div class="stack">
        <p class="eyebrow">
          {dayWords(today.overnight ?? today.day)} · {GAME_NAMES[today.game]}
        </p>
        {today.attempt && !today.overnight ? (
          <Result today={today} attempt={today.attempt} />
        ) : (
          <Start {...{ today, stale }} />
        )}
      </div>
      <NextDeal today={today} />
    </section>
  );
}

function Start({ today, stale }: { today: DailyPage; stale: boolean }) {
  // Naming the day keeps a Resume that is tapped just after midnight from starting the next deal.
  const day = today.overnight ?? (today.started ? today.day : null);
  const started = day !== null;
  const enter = async () => {
    if (await needName())
      enterRoom({ code: (await session.request("daily", { game: today.game, day })).code });
  };
  return (
    <>
      <h2 class="headline">{started ? t("Your clock is running") : t("Same cards for everyone")}</h2>
      <p>
        {started
          ? t("Your cards are as you left them.")
          : t("You have one try, of up to 15 minutes. The clock keeps running if you leave.")}
      </p>
      {!started && <FirstGame game={today.game} />}
      <div class="row">
        <ActionButton class="gold large" disabled={stale} run={enter}>
          {started ? t("Resume") : t("Play today’s deal")}
        </ActionButton>
      </div>
    </>
  );
}

function Result({ today, attempt }: { today: DailyPage; attempt: PastRace }) {
  const text = shareText(today, attempt, useSharedBase());
  const rank = rankOf(today);
  return (
    <>
      <h2 class="headline">{attempt.status === "won" ? resultOf(attempt) : t("Not solved")}</h2>
      <p>
        {attempt.status !== "won" && `${t("Your progress: {reach}.", { reach: reachWords(attempt) })} `}
        {rank && `${t("You are {rank} so far.", { rank })} `}
        {t("Your replay opens shortly after the next deal.")}
      </p>
      {attempt.mistimed && (
        <p>{t("The server’s clock went wrong, so these times do not count on the leaderboards.")}</p>
      )}
      <div class="row">
        <ShareText text={text} class="button gold large" />
      </div>
    </>
  );
}

/** On the results of an attempt: its place on the day so far, and Share. */
export function PlaceToday({ game, day }: { game: GameId; day: string }) {
  const player = session.player.value?.id;
  const { data } = useApi(route("api/daily/{game}", { game, day, player, size: 1 }), { live: true });
  const base = useSharedBase();
  if (!data?.attempt) return null;
  const rank = rankOf(data);
  return (
    <>
      {rank && <p>{t("You are {rank} so far.", { rank })}</p>}
      <ShareText text={shareText(data, data.attempt, base)} />
    </>
  );
}

function NextDeal({ today: { ends, now } }: { today: DailyPage }) {
  // Until the socket has told the time, the board's own is the later of the two.
  const left = Math.min(ends - now, -useClock(ends));
  return (
    <p class="daily-next" role="timer">
      <span class="eyebrow">{t("Next deal in")}</span> <strong class="numeric">{clockTime(left)}</strong>
    </p>
  );
}

const SQUARES = 13;

/** `Solved in 3:07.4`, or `63%`. */
export const resultOf = (attempt: PastRace): string =>
  attempt.status === "won" ? t("Solved in {time}", { time: raceTime(attempt.ms) }) : reachWords(attempt);

const rankOf = ({ me, total }: DailyPage): string | null => me && rankAmong(me.rank, total);

/** How far and how fast, with no word of the cards or the moves. */
function shareText(daily: DailyPage, attempt: PastRace, base: string): string {
  const { best, best_progress } = attempt;
  const filled = Math.floor(
    best_progress === null ? (best * SQUARES) / DECK_SIZE : (best_progress * SQUARES) / 100,
  );
  return [
    `${t("Same Deal")} · ${GAME_NAMES[daily.game]} · ${daily.day}`,
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    [resultOf(attempt), rankOf(daily)].filter(Boolean).join(" · "),
    `${base}daily?game=${daily.game}`,
  ].join("\n");
}
