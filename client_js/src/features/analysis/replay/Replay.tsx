import "../../../ui/styles/lists.css";
import "./replay.css";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay as RecordedRace, Story } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { RacerName } from "../../../ui/lists";
import { ErrorPage, Loading, Page } from "../../../ui/Page";
import { ghostOf, queryNumber, withParams } from "../../../ui/router";
import { GAME_NAMES, raceDate, raceTime, titleOf } from "../../../ui/words";
import { GhostLink } from "../../rankings/Ranking";
import { rulingOn } from "../../rooms/results/headline";
import { asInBracket } from "../../rooms/results/heat";
import { EMPTY_STORY } from "../../rooms/watch/story";
import { Moments, ThisDeal } from "./panels";
import { Playback } from "./playback";
import { SealedRace } from "./RacePage";
import { boardAfter } from "./run";
import { SeatView } from "./SeatView";
import { detailOf, resultOf, type Seat, seatsOf } from "./seats";
import { Tile, Viewer } from "./Viewer";

export function Replay({ race }: { race: string }) {
  const { data, error } = useApi(route("api/races/{race}", { race }));
  if (error?.status === 403) return <SealedRace />;
  if (error) {
    return (
      <ErrorPage title={error.status === 404 ? t("No such race") : t("This race did not load")}>
        {error.message}
      </ErrorPage>
    );
  }
  if (data) return <Loaded race={data} />;
  return (
    <Page title={t("Replay")} wide>
      <Loading />
    </Page>
  );
}

function Loaded({ race }: { race: RecordedRace }) {
  const { occasion } = race;
  const bracket = useApi(
    occasion.kind === "heat"
      ? route("api/tournaments/{tournament}", { tournament: occasion.tournament })
      : null,
  ).data;
  const seats = useMemo(
    () => seatsOf({ ...race, racers: [...asInBracket(race.racers, occasion, bracket)] }),
    [race, bracket],
  );
  const asked = seats.length > 1 ? queryNumber("seat") : 0;
  const focus = seats.find(({ seat }) => seat === asked);
  const playback = usePlayback(seats, focus);
  // The replay is of use without the commentary, which may have to wait for a busy solver.
  const story =
    useApi(route("api/races/{race}/commentary", { race: race.id }), { retryMs: 10_000 }).data ?? EMPTY_STORY;

  return (
    <Page title={t("Replay: {headline}", { headline: headlineOf(seats) })} wide>
      <header class="replay-head">
        <div>
          <p class="eyebrow">
            {GAME_NAMES[race.game]} · {originOf(race)} · {raceDate(race.occasion, race.ended)}
          </p>
          <h1>{headlineOf(seats)}</h1>
        </div>
        {seats.length > 1 && <Tabs seats={seats} focus={focus} />}
      </header>
      {race.mistimed && (
        <p class="notice">{t("The server’s clock went wrong during this race, so its times do not rank.")}</p>
      )}
      {focus ? (
        <SeatView
          key={focus.seat}
          race={race}
          seats={seats}
          focus={focus}
          story={story}
          playback={playback}
        />
      ) : (
        <Everyone race={race} seats={seats} story={story} playback={playback} />
      )}
    </Page>
  );
}

function Tabs({ seats, focus }: { seats: Seat[]; focus: Seat | undefined }) {
  const strip = useRef<HTMLElement>(null);
  // On a phone the strip scrolls sideways. Either way, a change of boards should bring them into view.
  useLayoutEffect(() => {
    strip.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [focus]);
  return (
    <nav ref={strip} class="segmented" aria-label={t("Boards")}>
      {[undefined, ...seats].map((seat) => (
        <a
          key={seat?.seat}
          href={withParams({ seat: seat?.seat })}
          aria-current={seat === focus || undefined}
        >
          <bdi class="truncate">{seat ? titleOf(seat) : t("Everyone")}</bdi>
        </a>
      ))}
    </nav>
  );
}

/** A change of boards keeps the moment and the speed. */
function usePlayback(seats: Seat[], focus: Seat | undefined): Playback {
  const last = useRef<Playback>(undefined);
  last.current = useMemo(() => {
    const playback = new Playback((focus ? [focus] : seats).map(({ run }) => run));
    if (last.current?.frame.peek()) playback.seek(last.current.ms.peek());
    playback.speed.value = last.current?.speed.peek() ?? 1;
    return playback;
  }, [seats, focus]);
  return last.current;
}

function headlineOf(seats: Seat[]): string {
  const [first, second] = seats;
  const ruling = rulingOn(seats);
  if (ruling) return ruling[0];
  if (first?.status !== "won") return second ? t("Nobody won") : t("Not this time");
  const time = raceTime(first.ms);
  return second?.place === 1
    ? t("A dead heat in {time}", { time })
    : t("{name} won in {time}", { name: titleOf(first), time });
}

function originOf({ origin, settings }: RecordedRace): string {
  const sealed = t("{difficulty, select, easy {Easy} medium {Medium} other {Hard}} deal", {
    difficulty: settings.difficulty,
  });
  return { sealed, numbered: t("Chosen deal"), ghost: t("Ghost race"), daily: t("Daily deal") }[origin];
}

interface EveryoneProps {
  race: RecordedRace;
  seats: Seat[];
  story: Story;
  playback: Playback;
}

/** All the boards side by side. */
export function Everyone({ race, seats, story, playback }: EveryoneProps) {
  const moves = playback.moves.value;
  const addressOf = ({ seat }: Seat) => `race/${race.id}?seat=${seat}`;
  return (
    <>
      <Viewer playback={playback} curves={seats.toReversed()} timed>
        {seats.map((seat, index) => (
          <Tile
            key={seat.seat}
            board={boardAfter(seat.run, moves[index] ?? 0)}
            className={seat.className}
            commentary={{ story, seat: seat.seat }}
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
                    <span data-rank={seat.status === "won" && !seat.void ? seat.place : 0}>{seat.place}</span>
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
          {!race.in_play && <ThisDeal game={race.game} deal={race.deal} />}
        </div>
      </div>
    </>
  );
}
