import "./challenge.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { rich, t } from "../../../i18n";
import { moment } from "../../../i18n/dates";
import type { RoundPage, RoundStanding } from "../../../protocol";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { ActionButton } from "../../../ui/ActionButton";
import { Avatar } from "../../../ui/Avatar";
import { needName } from "../../../ui/NamePrompt";
import { WayIcon } from "../../../ui/ways";
import { GAME_NAMES, raceTime, reachWords } from "../../../ui/words";
import { FirstGame } from "../../guide/FirstGame";
import { enterRoom } from "../room/enter";
import { ChallengeButton, SendLink } from "./Challenge";

function Card({ game, children }: { game: GameId; children: ComponentChildren }) {
  return (
    <section class="challenge panel felt stack">
      <p class="eyebrow">
        <WayIcon name="challenge" /> {t("A challenge")} · {GAME_NAMES[game]}
      </p>
      {children}
    </section>
  );
}

type Outcome = Pick<RoundStanding, "status" | "ms" | "best" | "best_progress"> & { mistimed?: boolean };

const timeOf = ({ status, ms, mistimed }: Outcome) => (status === "won" && !mistimed ? ms : null);

function outcomeWords(outcome: Outcome): string {
  const ms = timeOf(outcome);
  if (ms !== null) return t("Solved in {time}", { time: raceTime(ms) });
  if (outcome.status === "won") return t("Solved!");
  return t("Reached {reach}", { reach: reachWords({ ...outcome, best: outcome.best ?? 0 }) });
}

interface InvitationProps {
  game: GameId;
  from: Outcome & { player: string | null; name: string };
  accept: () => Promise<unknown>;
  children?: ComponentChildren;
}

/** What the friend sees, whichever kind of link they were sent. */
export function Invitation({ game, from, accept, children }: InvitationProps) {
  return (
    <Card game={game}>
      <Avatar player={{ id: from.player }} />
      <h1>{rich("Can you beat <bdi>{name}</bdi>?", { name: from.name })}</h1>
      <p class="challenge-score headline">{outcomeWords(from)}</p>
      <p>{t("You get the same cards, and their game plays beside yours at the pace they set.")}</p>
      <FirstGame game={game} />
      <ActionButton class="gold large" run={async () => (await needName()) && accept()}>
        {t("Accept the challenge")}
      </ActionButton>
      {children}
    </Card>
  );
}

export const playRound = async (round: string) => enterRoom(await session.request("attempt", { round }));

const isMe = ({ player }: { player: string }) => player === session.player.value?.id;

/** A challenge on a fresh deal, at each of its steps. It holds the page's heading. */
export function ChallengeRound({ round }: { round: RoundPage }) {
  const { id, standings, settings, sender, may_play, news_key } = round;
  // The result has now been seen, so it leaves the home page on every device.
  useEffect(() => {
    if (news_key && session.player.value) session.request("dismiss", { key: news_key }).catch(() => {});
  }, [news_key]);
  const { game } = settings;
  const [own, rival] = [standings.find(isMe), standings.find((each) => !isMe(each))];
  const deadline = <p class="small">{t("It closes on {when}.", { when: moment(round.closes) })}</p>;
  if (round.closed) {
    return (
      <Card game={game}>
        <h1>{resultOf(round)}</h1>
        {own && rival && <HeadToHead rival={rival} />}
        <ChallengeButton class="gold large" game={game} friend={own && rival?.player} />
        {round.race && (
          <a class="button" href={`race/${round.race}?play`}>
            {rival ? t("Watch it as one race") : t("Replay")}
          </a>
        )}
      </Card>
    );
  }
  if (own?.place) {
    return (
      <Card game={game}>
        <h1>{outcomeWords(own)}</h1>
        {rival ? (
          <p>{t("{name} is playing it now.", { name: rival.name })}</p>
        ) : (
          <SendLink game={game} played={{ path: `round/${id}`, ms: timeOf(own) }} />
        )}
        {own.race && (
          <a class="button quiet" href={`race/${own.race}?seat=0`}>
            {t("Watch your replay")}
          </a>
        )}
        {deadline}
      </Card>
    );
  }
  if (may_play && rival && !own) {
    return (
      <Invitation game={game} from={rival} accept={() => playRound(id)}>
        <p class="small">{t("You have one try, and the clock keeps running if you leave.")}</p>
        {deadline}
      </Invitation>
    );
  }
  if (may_play) {
    return (
      <Card game={game}>
        <h1>{own ? t("Your clock is running") : t("You play first")}</h1>
        <ActionButton class="gold large" run={() => playRound(id)}>
          {own ? t("Resume") : t("Play")}
        </ActionButton>
      </Card>
    );
  }
  return (
    <Card game={game}>
      <h1>{round.now < round.closes ? t("Not your turn yet") : t("The deadline has passed")}</h1>
      {round.now < round.closes && sender && <p>{t("{name} plays first.", { name: sender.name })}</p>}
    </Card>
  );
}

/** How a closed challenge went, for the viewer. */
export function resultOf({ standings }: RoundPage): string {
  const [first, second] = standings;
  if (!first || !second) return t("Unanswered");
  if (second.place === 1) return t("A tie");
  return isMe(first) ? t("You win!") : t("{name} wins", { name: first.name });
}

function HeadToHead({ rival }: { rival: RoundStanding }) {
  const { data } = useApi(route("api/players/{player}", { player: session.player.value?.id ?? "" }), {
    live: true,
  });
  const record = data?.head_to_head.find(({ player }) => player === rival.player);
  if (!record) return null;
  const { ahead, behind, name } = record;
  return <p>{t("In all your games together: you {ahead}, {name} {behind}.", { ahead, name, behind })}</p>;
}
