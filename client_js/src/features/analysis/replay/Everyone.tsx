import { t } from "../../../i18n";
import type { Replay, Story } from "../../../protocol";
import { ghostOf } from "../../../ui/address";
import { RacerName } from "../../../ui/RacerName";
import { GhostLink } from "../../rankings/GhostLink";
import { Moments } from "./Moments";
import type { Playback } from "./playback";
import { boardAfter } from "./run";
import { detailOf, resultOf, type Seat } from "./seats";
import { ThisDeal } from "./ThisDeal";
import { Tile } from "./Tile";
import { Viewer } from "./Viewer";

interface Props {
  race: Replay;
  seats: Seat[];
  story: Story;
  playback: Playback;
}

/** All the boards side by side. */
export function Everyone({ race, seats, story, playback }: Props) {
  const moves = playback.moves.value;
  const addressOf = ({ seat }: Seat) => `race/${race.id}?seat=${seat}`;
  return (
    <>
      <Viewer playback={playback} curves={seats.toReversed()} timed>
        {seats.map((seat, index) => (
          <Tile
            key={seat.seat}
            board={boardAfter(seat.run, moves[index] ?? 0)}
            look={seat.look}
            told={{ story, seat: seat.seat }}
          >
            <a class="plain truncate" href={addressOf(seat)}>
              <RacerName name={seat.name} kind={seat.kind} />
            </a>
          </Tile>
        ))}
      </Viewer>
      <div class="replay-columns">
        <section class="panel stack">
          <h2>{t("Results")}</h2>
          <table class="data ranking">
            <thead>
              <tr>
                <th class="ranking-rank">{t("Place")}</th>
                <th>{t("Player")}</th>
                <th class="numeric">{t("Result")}</th>
                <th class="ranking-ghost">{t("Ghost")}</th>
              </tr>
            </thead>
            <tbody>
              {seats.map((seat) => (
                <tr key={seat.seat}>
                  <td class="ranking-rank">
                    <span data-rank={seat.status === "won" ? seat.place : 0}>{seat.place}</span>
                  </td>
                  <td class="fill">
                    <p class="truncate">
                      <a class="plain" href={seat.player ? `p/${seat.player}` : addressOf(seat)}>
                        <bdi>{seat.name}</bdi>
                      </a>
                    </p>
                    <p class="detail truncate">{detailOf(seat)}</p>
                  </td>
                  <td class="numeric score">
                    {resultOf(seat)}
                    <p class="detail">
                      <a href={addressOf(seat)}>{seat.status === "won" ? t("Watch") : t("Review")}</a>
                    </p>
                  </td>
                  <td class="ranking-ghost">
                    {seat.moves > 0 && (
                      <GhostLink href={ghostOf({ race: race.id, seat: seat.seat })} name={seat.name} />
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
        <div class="stack">
          <Moments story={story} seats={seats} playback={playback} />
          <ThisDeal game={race.game} deal={race.deal} />
        </div>
      </div>
    </>
  );
}
