import "../../ui/styles/lists.css";
import "./leaderboards.css";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n";
import { dayWords } from "../../i18n/dates";
import type { Settings } from "../../protocol";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { getJson, route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { ActionButton } from "../../ui/ActionButton";
import { Details, Select } from "../../ui/controls";
import { GamePicker } from "../../ui/GamePicker";
import { FetchResult } from "../../ui/lists";
import { Loading, Page } from "../../ui/Page";
import {
  currentUrl,
  GAME_IDS,
  navigate,
  queryChoice,
  queryNumber,
  setQuery,
  withQuery,
} from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { usualGame } from "../../ui/usualGame";
import { WAY_NAMES, WayIcon } from "../../ui/ways";
import { GAME_NAMES } from "../../ui/words";
import { createRoom } from "../rooms/room/enter";
import { clubLeaderboard } from "./ClubLeaderboard";
import { type Filter, filter, type Leaderboard } from "./filters";
import { Ranking, useDealsDay } from "./Ranking";

const BOARDS = [
  ["fastest", t("Best time")],
  ["wins", t("Deals solved")],
  ["rating", t("Skill rating")],
  ["par", t("Fewest moves")],
  ["deal", t("One deal, by time")],
  ["moves", t("One deal, by moves")],
] as const;
const ABOUT = {
  fastest: t("Each player’s best time on a new deal, without hints."),
  wins: t("How many new deals each player has solved without hints."),
  rating: t("It rises when you finish ahead of other people, and settles after 10 races."),
  par: t("Each player’s best game, by how many more moves it took than the computer."),
  deal: t("Each player’s best time on these cards, practice included."),
  moves: t(
    "Each player’s shortest solution of these cards. Draws, undos and the automatic finish all count.",
  ),
};
const PERIODS = [
  ["", t("All time")],
  ["week", t("This week")],
  ["day", t("Today")],
] as const;
const DIFFICULTIES = [
  ["", t("Any")],
  ["easy", t("Easy")],
  ["medium", t("Medium")],
  ["hard", t("Hard")],
] as const;
const UNDO = [
  ["", t("Any")],
  ["off", t("No undo")],
] as const;

/** A member's leaderboards open on their club, unless the address asks for one of the server's. */
export function Leaderboards() {
  const { data, error } = useApi(route("api/clubs", {}));
  const clubs = data?.clubs ?? [];
  const { query } = currentUrl.value;
  const club = query.size ? clubs.find(({ id }) => id === query.get("club")) : clubs[0];
  const loaded = !!(data || error);
  const bare = loaded && !query.size;
  // The address is filled in, so that a copied link shows the same list.
  useLayoutEffect(() => {
    if (bare)
      navigate(withQuery("leaderboards", club ? { club: club.id } : { game: usualGame() }), {
        replace: true,
      });
  }, [bare]);
  const everyone = t("Everyone on this server");
  const players: Filter<string | null> = {
    label: t("Players"),
    value: club?.id ?? null,
    options: [...clubs.map(({ id, name }) => [id, name] as const), [null, everyone]],
    onChange: (id) => navigate(withQuery("leaderboards", id ? { club: id } : { game: club?.game })),
  };
  return (
    <Page title={t("Leaderboards")}>
      <div class="leaderboard stack">
        <h1>{t("Leaderboards")}</h1>
        {loaded && !bare ? (
          <Filtered
            {...(club ? clubLeaderboard(club) : serverLeaderboard())}
            players={clubs.length ? players : null}
          />
        ) : (
          <Loading />
        )}
      </div>
    </Page>
  );
}

const chosenIn = <T,>({ value, options }: Filter<T>) => options.find(([option]) => option === value)?.[1];

/** The list, under a line that says what it shows and opens to change that. */
function Filtered(props: Leaderboard & { players: Filter<string | null> | null }) {
  const { game, board, narrowing, about, list, players } = props;
  const narrowed = narrowing.filter(({ value }) => value).map(chosenIn);
  const choices = [players && chosenIn(players), GAME_NAMES[game], ...narrowed].filter(Boolean).join(" · ");
  return (
    <section class="panel stack">
      <header>
        <h2>{chosenIn(board)}</h2>
        <p class="small muted">{about}</p>
      </header>
      <Details label={t("Filters: {choices}", { choices })}>
        <GamePicker compact value={game} onChange={(game) => setQuery({ game })} />
        <div class="fields">
          {players && <Select {...players} />}
          {[board, ...narrowing].map((each) => (
            <Select key={each.label} {...each} />
          ))}
        </div>
      </Details>
      {list}
    </section>
  );
}

type Board = (typeof BOARDS)[number][0];

const isOneDeal = (board: string) => board === "deal" || board === "moves";

function serverLeaderboard(): Leaderboard {
  const deal = currentUrl.value.query.get("deal") || null;
  const game = queryChoice("game", GAME_IDS);
  const asked = filter("board", t("Ranked by"), BOARDS).value;
  const board = deal && !isOneDeal(asked) ? "deal" : asked;
  const period = (board === "fastest" || board === "wins") && filter("period", t("Period"), PERIODS);
  const difficulty = board === "fastest" && filter("difficulty", t("Difficulty"), DIFFICULTIES);
  const undo = board !== "wins" && board !== "rating" && filter("undo", t("Undo"), UNDO);
  const chosen = <T extends string>(each: Filter<T> | false) => (each ? each.value : null);
  return {
    game,
    board: {
      label: t("Ranked by"),
      value: board,
      options: BOARDS,
      onChange: (next) => setQuery({ board: next, deal: isOneDeal(next) ? deal : null }),
    },
    narrowing: [period, difficulty, undo].filter((each) => each !== false),
    about: ABOUT[board],
    list: (
      <>
        {isOneDeal(board) && <DealForm key={deal} deal={deal} />}
        {(!isOneDeal(board) || deal) && (
          <Entries
            {...{ game, board, deal }}
            period={chosen(period)}
            difficulty={chosen(difficulty)}
            undo={chosen(undo)}
          />
        )}
      </>
    ),
  };
}

function DealForm({ deal }: { deal: string | null }) {
  // The server knows every way to write a number, and gives back the plain one.
  const show = async (typed: string) =>
    setQuery({ deal: (await getJson(route("api/deals/{number}", { number: typed }))).deal });
  return (
    <TextForm
      label={t("Deal number")}
      action={t("Show")}
      initial={deal ?? ""}
      placeholder="12345"
      onSubmit={show}
    />
  );
}

interface EntriesProps {
  game: GameId;
  board: Board;
  deal: string | null;
  /** Null marks a filter that this leaderboard does not have. */
  period: (typeof PERIODS)[number][0] | null;
  difficulty: (typeof DIFFICULTIES)[number][0] | null;
  undo: (typeof UNDO)[number][0] | null;
}

function Entries({ game, board, deal, period, difficulty, undo }: EntriesProps) {
  const page = queryNumber("page") || null;
  const query = { deal, period, difficulty, undo, page, player: session.player.value?.id };
  const live = useApi(
    route("api/leaderboards/{game}", { game, board: board === "deal" ? null : board, ...query }),
    { live: true },
  );
  const daily = useDealsDay(game, undo ? null : deal, queryNumber("past") || null);
  const settings: Partial<Settings> = { game, seed: deal, undo: !undo, ...(difficulty && { difficulty }) };
  const race = (
    <ActionButton class="primary" run={() => createRoom({ settings })}>
      <WayIcon name="race" /> {deal ? t("Race friends on this deal") : WAY_NAMES.race}
    </ActionButton>
  );
  if (daily === undefined) return <Loading />;
  if (daily && live.data) {
    return (
      <>
        <h3>
          <a href={withQuery("daily", { game, day: daily.day })}>
            {t("The daily deal of {day}", { day: dayWords(daily.day) })}
          </a>
        </h3>
        <Ranking of={daily} param="past">
          <p class="muted">{t("Nobody solved it.")}</p>
        </Ranking>
        {live.data.total > 0 && <h3>{t("Since then")}</h3>}
        <Ranking of={live.data}>{null}</Ranking>
        <div>{race}</div>
      </>
    );
  }
  return (
    <FetchResult to={live}>
      {(leaderboard) => (
        <>
          <Ranking of={leaderboard}>
            <Empty title={t("Nobody is here yet")}>
              <p class="muted">
                {board === "rating"
                  ? t("Race a friend, and you will both be on this list.")
                  : t("Solve one deal to take first place.")}
              </p>
              {race}
            </Empty>
          </Ranking>
          {deal && leaderboard.total > 0 && <div>{race}</div>}
        </>
      )}
    </FetchResult>
  );
}
