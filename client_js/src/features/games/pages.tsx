/** The addresses of relaxed games. One that was played in this browser opens from what it kept. */

import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ConnectionNotice, ErrorPage, Loading, LoadingPage, Page } from "../../ui/Page";
import { currentUrl, GAME_IDS, navigate, playAgainOf, withQuery } from "../../ui/router";
import { RelaxedGame } from "./RelaxedGame";
import { begun, dealAddress, endOf, save, savedGames, setAside } from "./saved";

const HOME = { label: t("Home"), go: () => navigate("") };

const savedAt = (wanted: string) => savedGames.value.find(({ address }) => address === wanted);

const asked = (name: string) => currentUrl.value.query.get(name);

const gameNamed = (name: string) => GAME_IDS.find((id) => id === name);

/** Goes on to the unfinished deal of a game, or to a new one if there is none or `?new` asks for it. */
export function SoloPage(params: { game: string }) {
  const game = gameNamed(params.game);
  const [error, setError] = useState<Error>();
  useEffect(() => {
    if (!game) return undefined;
    let wanted = true;
    soloAddress(game).then((address) => wanted && navigate(address, { replace: true }), setError);
    return () => {
      wanted = false;
    };
  }, []);
  if (!game) return <NoGame>{t("Check the address, or start from the home page.")}</NoGame>;
  if (error) return <NoGame>{error.message}</NoGame>;
  return (
    <Page>
      <Loading>{t("Shuffling…")}</Loading>
      <ConnectionNotice />
    </Page>
  );
}

async function soloAddress(game: GameId): Promise<string> {
  const latest = savedGames.peek().find(({ address, deal }) => address === dealAddress(game, deal));
  if (latest && !latest.won && !currentUrl.peek().query.has("new")) return latest.address;
  const { deal, cards } = await session.request("deal_relaxed", { game });
  const address = dealAddress(game, deal);
  save(begun({ address, game, deal, cards, given: [] }));
  return address;
}

/** A deal by its number. `?from` names a game that was taken over from a record. */
export function DealPage(params: { game: string; deal: string }) {
  const game = gameNamed(params.game);
  const address = withQuery(currentUrl.value.path, { from: asked("from"), earlier: asked("earlier") });
  const saved = savedAt(address);
  const { data, error } = useApi(
    saved || !game ? null : route("api/deals/{number}", { number: params.deal, game }),
  );
  if (!game) return <NoGame>{t("Check the address, or start from the home page.")}</NoGame>;
  const start = saved ?? (data && { ...data, address, game, given: [] });
  if (!start) return <Pending error={error} />;
  const next = start.given.length ? undefined : (
    <a class="button small" href={`relaxed/${game}?new`}>
      {t("New deal")}
    </a>
  );
  return <RelaxedGame key={address} start={start} back={HOME} next={next} />;
}

/** One seat of a finished race, after so many of its moves. `?new` starts afresh, and a reload goes on. */
export function PlayAgainPage({ race, seat, move }: { race: string; seat: string; move: string }) {
  const position = playAgainOf({ race, seat: Number(seat) }, Number(move));
  const address = withQuery(position, { earlier: asked("earlier") });
  const afresh = asked("new") !== null;
  useEffect(() => {
    if (!afresh) return;
    setAside(address);
    navigate(address, { replace: true });
  }, [afresh]);
  const saved = afresh ? undefined : savedAt(address);
  const { data, error } = useApi(saved ? null : route("api/races/{race}", { race }));
  const back = { label: t("Replay"), go: () => navigate(withQuery(`race/${race}`, { seat })) };
  if (saved) return <RelaxedGame start={saved} back={back} />;
  if (afresh || !data) return <Pending error={error} />;
  const { game, deal, cards } = data;
  const stored = data.racers[Number(seat)]?.steps.map(([, played]) => played);
  if (!stored || !/^\d+$/.test(move) || Number(move) > stored.length)
    return <NoGame>{t("That race has no such position.")}</NoGame>;
  const given =
    Number(move) < stored.length ? stored.slice(0, Number(move)) : endOf(race, Number(seat), stored).given;
  return <RelaxedGame start={{ address, game, deal, cards, given }} back={back} />;
}

function Pending({ error }: { error: Error | undefined }) {
  return error ? <NoGame>{error.message}</NoGame> : <LoadingPage />;
}

function NoGame({ children }: { children: string }) {
  return <ErrorPage title={t("This game did not open")}>{children}</ErrorPage>;
}
