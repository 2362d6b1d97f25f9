import { andList, t } from "../../../i18n";
import { moment } from "../../../i18n/dates";
import type { RoundPage, RoundStanding } from "../../../protocol";
import { session } from "../../../session";
import { ActionButton } from "../../../ui/ActionButton";
import { needName } from "../../../ui/NamePrompt";
import { ShareButton } from "../../../ui/ShareButton";
import { cardsOfDeck, GAME_NAMES, ordinal, raceTime } from "../../../ui/words";
import { enterRoom } from "../../rooms/room/enter";

const NAMED = 6;

export const ownStanding = (round: RoundPage): RoundStanding | undefined =>
  round.standings.find(({ player }) => player === session.player.value?.id);

export const scoreOf = ({ status, ms, best, mistimed }: RoundStanding): string =>
  status === "won" && !mistimed ? raceTime(ms ?? 0) : cardsOfDeck(best ?? 0);

/** A round that is open, and what the viewer can do about it. A `brief` one leads to the round's own page. */
export function RoundCard({ round, brief }: { round: RoundPage; brief?: boolean }) {
  const own = ownStanding(round);
  const play = async () => {
    if (await needName()) enterRoom(await session.request("attempt", { round: round.id }));
  };
  return (
    <section class="round-card felt stack">
      <p class="eyebrow">
        {GAME_NAMES[round.settings.game]} · {t("Until {when}", { when: moment(round.closes) })}
      </p>
      <h2>{headline(round, own)}</h2>
      <p>{advice(round, own)}</p>
      <div class="row">
        {round.may_play && (
          <ActionButton class="gold large" run={play}>
            {own ? t("Resume") : t("Play this round")}
          </ActionButton>
        )}
        {!round.may_play && own && <Nudge round={round} own={own} />}
        {brief && round.standings.length > 0 && (
          <a class="button" href={`round/${round.id}`}>
            {t("So far")}
          </a>
        )}
      </div>
      {round.club && round.to_play.length > 0 && <p class="small">{stillToPlay(round)}</p>}
    </section>
  );
}

function headline(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your clock is running");
  if (own)
    return own.status === "won" && !own.mistimed ? t("Won in {time}", { time: scoreOf(own) }) : scoreOf(own);
  if (round.may_play) return round.sender && round.standings.length ? t("Your turn") : t("One deal, one try");
  return round.now < round.closes ? t("Not your turn yet") : t("The deadline has passed");
}

function advice(round: RoundPage, own: RoundStanding | undefined): string {
  if (own?.status === "racing") return t("Your cards are as you left them.");
  if (own?.place && round.club) {
    return t("You are {place} so far. The replay opens once everyone has played, or at the deadline.", {
      place: ordinal(own.place),
    });
  }
  if (own) return t("Now it is your friend’s turn. Send them the link, and you will both get the result.");
  if (!round.may_play) return t("Someone else has a game to finish first.");
  return t(
    "{ghosts, plural, =0 {You go first.} other {Whoever has played runs beside you as a ghost.}} You have {minutes, plural, one {# minute} other {# minutes}}, and the clock keeps running if you leave.",
    {
      ghosts: round.standings.filter(({ place }) => place).length,
      minutes: Math.ceil(round.settings.time_limit / 60),
    },
  );
}

function stillToPlay({ to_play }: RoundPage): string {
  const names = to_play.slice(0, NAMED).map(({ name }) => name);
  const more = to_play.length - NAMED;
  return t("Still to play: {names}", {
    names: andList(more > 0 ? [...names, t("{more} more", { more })] : names),
  });
}

function Nudge({ round, own }: { round: RoundPage; own: RoundStanding }) {
  const text = t("I got {score} at {game}. Your turn!", {
    score: scoreOf(own),
    game: GAME_NAMES[round.settings.game],
  });
  return (
    <ShareButton text={text} path={`round/${round.id}`} class={round.club ? "button" : "button gold large"}>
      {round.club ? t("Tell the others") : t("Send it")}
    </ShareButton>
  );
}
