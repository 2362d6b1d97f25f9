import "./interval.css";
import type { ComponentChildren } from "preact";
import { rich, t } from "../../../i18n";
import type { Kind, RoomView } from "../../../protocol";
import { ranked } from "../../../session/standings";
import type { Subscription } from "../../../session/subscription";
import { Confetti } from "../../../table/Confetti";
import { Avatar } from "../../../ui/Avatar";
import { Icon } from "../../../ui/Icon";
import { LinkScopeNote, QrCode, useInvitation, useSharedBase } from "../../../ui/sharing";
import { ordinal, resultOf } from "../../../ui/words";
import { headlineOf } from "../results/headline";
import { useResult } from "../results/useResult";
import { streamerMode } from "../room/enter";
import { championOf, firstTo, Pips } from "../room/Members";
import { Chart } from "../watch/Commentary";
import type { Coverage } from "../watch/useCoverage";

/** The most rows in one column of the standings. */
const ROWS = 8;

/** Between races: how to join, and the score. */
export function Interval({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  const base = useSharedBase();
  const invite = subscription.invite.value;
  const code = streamerMode.value ? null : invite?.code;
  const invitation = useInvitation(`r/${code}`);
  return (
    <div class="tv-interval">
      {invite && (
        <section class="tv-invite felt">
          <h2>{code ? t("Scan to race") : t("Scan to watch")}</h2>
          <QrCode
            text={code ? invitation : `${base}w/${invite.key}`}
            label={code ? t("QR code of the invite link") : t("QR code of the watch-only link")}
          />
          {code && (
            <p>
              {base.replace(/^\w+:\/\//, "")}r/<strong>{code}</strong>
            </p>
          )}
          <LinkScopeNote base={code ? invitation : base} />
        </section>
      )}
      <Standings room={room} />
    </div>
  );
}

function Standings({ room }: { room: RoomView }) {
  const target = room.settings.first_to;
  const match = target === null ? null : room.match;
  const winsOf = ({ id }: { id: string }) => match?.wins[id] ?? 0;
  const members = room.members.toSorted(
    (one, other) => winsOf(other) - winsOf(one) || other.points - one.points,
  );
  const champion = championOf(room);
  const { racers } = useResult(room.occasion, room.race);
  const latest = champion
    ? t("{name} won the match", { name: champion })
    : room.race && headlineOf(racers, undefined)[0];
  return (
    <section class="tv-standings">
      <header>
        <h2>{target ? firstTo(target) : room.race ? t("Score so far") : t("Players")}</h2>
        <p class="tv-aside truncate">{latest}</p>
      </header>
      <ol data-crowded={members.length > ROWS} style={{ "--rows": ROWS }}>
        {members.map((member) => (
          <li key={member.id} data-online={member.online}>
            <Avatar player={member} />
            <bdi class="truncate">{member.name}</bdi>
            {member.ready && room.phase === "lobby" && <Icon name="check" label={t("Ready")} />}
            {match && <Pips match={match} player={member.id} />}
            {!match && member.deals_won > 0 && (
              <small>{t("{count, number} solved", { count: member.deals_won })}</small>
            )}
            {room.race && (
              <span class="room-points numeric">
                {rich("<strong>{points}</strong> {points, plural, one {point} other {points}}", {
                  points: member.points,
                })}
              </span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Podium({ room, coverage }: { room: RoomView; coverage: Coverage }) {
  const { race, racers, story } = coverage;
  const placed = useResult(room.occasion, race).racers;
  const [headline, detail] = headlineOf(placed, undefined);
  const champion = championOf(room);
  const best = ranked(placed)
    .filter(({ seat }) => !placed[seat]?.void && !placed[seat]?.absent)
    .slice(0, 3);
  return (
    <section class="tv-podium felt">
      <header>
        <h2>{champion ? t("{name} wins the match!", { name: champion }) : headline}</h2>
        <p>{detail}</p>
      </header>
      <ol>
        {best.map((racer) => (
          <Step key={racer.id} player={racer} place={racer.place} result={resultOf(racer)}>
            {room.match && <Pips match={room.match} player={racer.id} />}
          </Step>
        ))}
      </ol>
      <Chart samples={story.chart} racers={racers} featured={best[0]?.seat} />
      {best[0]?.status === "won" && <Confetti />}
    </section>
  );
}

interface StepProps {
  player: { id: string | null; name: string; kind?: Kind };
  place: number;
  result: string;
  /** Under the name. */
  children?: ComponentChildren;
}

export function Step({ player, place, result, children }: StepProps) {
  return (
    <li data-place={place}>
      <Avatar player={player} />
      <bdi class="truncate">{player.name}</bdi>
      {children}
      <p class="tv-step numeric">
        <strong>{ordinal(place)}</strong>
        {result}
      </p>
    </li>
  );
}
