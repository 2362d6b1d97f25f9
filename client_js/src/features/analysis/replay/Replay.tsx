import "../../../ui/styles/lists.css";
import "./replay.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import type { Replay as RecordedRace, Story } from "../../../protocol";
import { session } from "../../../session";
import { route, useApi } from "../../../session/api";
import { Avatar } from "../../../ui/Avatar";
import { Details } from "../../../ui/controls";
import { RacerName } from "../../../ui/lists";
import { ErrorPage, Loading, Page } from "../../../ui/Page";
import { currentUrl, queryNumber, withParams } from "../../../ui/router";
import { GAME_NAMES, raceDate, raceTime, titleOf } from "../../../ui/words";
import { rulingOn } from "../../rooms/results/headline";
import { asInBracket } from "../../rooms/results/heat";
import { EMPTY_STORY } from "../../rooms/watch/story";
import { Moments, Results, ThisDeal } from "./panels";
import { Playback } from "./playback";
import { SealedRace } from "./RacePage";
import { boardAfter } from "./run";
import { SeatView } from "./SeatView";
import { type Seat, seatsOf, useColoured } from "./seats";
import { Tile, Viewer } from "./Viewer";

const PHONE = matchMedia("(width < 44rem), (height < 30rem)");
/** A phone has room for one board that can be read. */
const onPhone = signal(PHONE.matches);
PHONE.addEventListener("change", () => {
  onPhone.value = PHONE.matches;
});

/** The racer whose board is shown alone: the one asked for, or else the viewer or the winner if only one fits. */
function focusAmong(seats: Seat[]): Seat | undefined {
  const asked = seats.find(({ seat }) => seat === queryNumber("seat"));
  if (asked || (seats.length > 1 && !onPhone.value)) return asked;
  return seats.find(({ id }) => id === session.player.value?.id) ?? seats[0];
}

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
  const seats = useColoured(
    useMemo(
      () => seatsOf({ ...race, racers: [...asInBracket(race.racers, occasion, bracket)] }),
      [race, bracket],
    ),
  );
  const focus = focusAmong(seats);
  const playback = usePlayback(seats, focus);
  // The replay is of use without the commentary, which may have to wait for a busy solver.
  const story =
    useApi(route("api/races/{race}/commentary", { race: race.id }), { retryMs: 10_000 }).data ?? EMPTY_STORY;

  const headline = headlineOf(seats, race.mistimed);
  const tabs = seats.length > 1 && <Tabs seats={seats} focus={focus} />;
  const shared = { race, seats, story, playback, tabs };
  return (
    <Page title={t("Replay: {headline}", { headline })} wide>
      <header class="replay-head">
        <h1>{headline}</h1>
        <p class="small muted">
          {[GAME_NAMES[race.game], originOf(race), raceDate(race.occasion, race.ended)].join(" · ")}
        </p>
        {race.mistimed && (
          <p class="small replay-mistimed">{t("Not timed: the server’s clock went wrong")}</p>
        )}
      </header>
      {focus ? <SeatView key={focus.seat} focus={focus} {...shared} /> : <Everyone {...shared} />}
    </Page>
  );
}

function Tabs({ seats, focus }: { seats: Seat[]; focus: Seat | undefined }) {
  const strip = useRef<HTMLElement>(null);
  // On a phone the strip scrolls sideways. Either way, a change of boards should bring them into view.
  useLayoutEffect(() => {
    const current = strip.current?.querySelector<HTMLElement>("[aria-current]");
    current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [focus]);
  return (
    <nav ref={strip} class="replay-tabs" aria-label={t("Players")}>
      {(onPhone.value ? seats : [undefined, ...seats]).map((seat) => (
        <a
          key={seat?.seat}
          class={seat?.className}
          href={withParams({ seat: seat?.seat })}
          aria-current={seat === focus || undefined}
        >
          {seat && <Avatar player={seat} />}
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
    if (!last.current) playback.playing.value = currentUrl.peek().query.has("play");
    playback.speed.value = last.current?.speed.peek() ?? 1;
    return playback;
  }, [seats, focus]);
  return last.current;
}

function headlineOf(seats: Seat[], mistimed: boolean): string {
  const [first, second] = seats;
  const ruling = rulingOn(seats);
  if (ruling) return ruling[0];
  if (first?.status !== "won") return second ? t("Nobody solved it") : t("Not this time");
  const [name, time] = [titleOf(first), raceTime(first.ms)];
  if (second?.place === 1) return mistimed ? t("A tie") : t("A tie in {time}", { time });
  if (second) return mistimed ? t("{name} won", { name }) : t("{name} won in {time}", { name, time });
  return mistimed ? t("{name} solved it", { name }) : t("{name} solved it in {time}", { name, time });
}

function originOf({ origin, settings }: RecordedRace): string {
  const sealed = t("{difficulty, select, easy {Easy} medium {Medium} other {Hard}} deal", {
    difficulty: settings.difficulty,
  });
  const others = { numbered: t("Picked deal"), ghost: t("A challenge"), daily: t("Daily deal") };
  return origin === "sealed" ? sealed : others[origin];
}

interface EveryoneProps {
  race: RecordedRace;
  seats: Seat[];
  story: Story;
  playback: Playback;
  tabs: ComponentChildren;
}

/** All the boards side by side. */
function Everyone({ race, seats, story, playback, tabs }: EveryoneProps) {
  const moves = playback.moves.value;
  return (
    <>
      <Viewer playback={playback} curves={seats.toReversed()} tabs={tabs} timed>
        {seats.map((seat, index) => (
          <Tile
            key={seat.seat}
            board={boardAfter(seat.run, moves[index] ?? 0)}
            className={seat.className}
            commentary={{ story, seat }}
          >
            <Avatar player={seat} />
            <a class="plain truncate" href={withParams({ seat: seat.seat })}>
              <RacerName name={seat.name} kind={seat.kind} />
            </a>
          </Tile>
        ))}
      </Viewer>
      <div class="replay-columns">
        <Results race={race} seats={seats} />
        <div class="replay-more">
          <Moments story={story} seats={seats} playback={playback} />
          {!race.in_play && (
            <Details>
              <ThisDeal game={race.game} deal={race.deal} />
            </Details>
          )}
        </div>
      </div>
    </>
  );
}
