import "../../../ui/styles/lists.css";
import "./replay.css";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../../i18n";
import { shortDate } from "../../../i18n/dates";
import type { Replay as RecordedRace } from "../../../protocol";
import { route, useApi } from "../../../session/api";
import { playAgainOf, wholeNumber, withParams } from "../../../ui/address";
import { ErrorPage, Loading, Page } from "../../../ui/Page";
import { navigate } from "../../../ui/router";
import { GAME_NAMES, raceTime, titleOf } from "../../../ui/words";
import { UNTOLD } from "../../rooms/commentary/story";
import { Everyone } from "./Everyone";
import { Playback } from "./playback";
import { SealedRace } from "./SealedRace";
import { SeatView } from "./SeatView";
import { type Seat, seatsOf } from "./seats";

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
  const seats = useMemo(() => seatsOf(race), [race]);
  const asked = seats.length > 1 ? wholeNumber("seat") : 0;
  const focus = seats.find(({ seat }) => seat === asked);
  const playback = usePlayback(seats, focus);
  // The replay is of use without the commentary, which may have to wait for a busy solver.
  const story =
    useApi(route("api/races/{race}/commentary", { race: race.id }), { retryMs: 10_000 }).data ?? UNTOLD;
  const from = wholeNumber("from");
  // Links from the first release name a position this way.
  useLayoutEffect(() => {
    if (!focus || from === null) return;
    navigate(playAgainOf({ race: race.id, seat: focus.seat }, Math.min(from, focus.moves)), {
      replace: true,
    });
  }, [from]);
  return (
    <Page title={t("Replay: {headline}", { headline: headlineOf(seats) })} wide>
      <header class="replay-head">
        <div>
          <p class="eyebrow">
            {GAME_NAMES[race.game]} · {originOf(race)} · {shortDate(race.ended)}
          </p>
          <h1>{headlineOf(seats)}</h1>
        </div>
        {seats.length > 1 && <Tabs seats={seats} focus={focus} />}
      </header>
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

function headlineOf([first, second]: Seat[]): string {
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
