import "../../ui/styles/lists.css";
import "./leaderboards.css";
import type { ComponentChildren, RenderableProps } from "preact";
import { t } from "../../i18n";
import { dayWords } from "../../i18n/dates";
import type { Settings } from "../../protocol";
import { session } from "../../session";
import { getJson, route, useApi } from "../../session/api";
import { Empty } from "../../table/Empty";
import { ActionButton } from "../../ui/ActionButton";
import { Segmented, Select } from "../../ui/controls";
import { GamePicker } from "../../ui/GamePicker";
import { FetchResult } from "../../ui/lists";
import { Loading, Page } from "../../ui/Page";
import { currentUrl, navigate, queryChoice, queryNumber, setQuery, withQuery } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { useGameInAddress } from "../../ui/usualGame";
import { GAME_NAMES } from "../../ui/words";
import { createRoom } from "../rooms/room/enter";
import { ClubLeaderboard } from "./ClubLeaderboard";
import { Ranking, useDealsDay } from "./Ranking";

const LEADERBOARDS = [
  ["fastest", t("Fastest")],
  ["wins", t("Solved")],
  ["rating", t("Rating")],
  ["par", t("Par")],
  ["deal", t("One deal")],
] as const;
const ORDERS = [
  ["deal", t("Fastest")],
  ["moves", t("Fewest moves")],
] as const;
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

const ABOUT = {
  fastest: [t("Best time"), t("Each player’s best time on a fresh sealed deal, without hints.")],
  wins: [t("Deals solved"), t("Fresh sealed deals solved without hints.")],
  rating: [
    t("Rating"),
    t("From races against other people on sealed deals. It is provisional until the tenth."),
  ],
  par: [
    t("Against par"),
    t("Each player’s fewest moves over the solver’s short solution, on a fresh sealed deal without hints."),
  ],
  moves: [
    t("One deal"),
    t("Each player’s shortest solution of these cards. Draws, undos and the automatic finish all count."),
  ],
  deal: [t("One deal"), t("Each player’s best time on these cards, practice and ghost races included.")],
};

const picked = <T extends string>(name: string, options: readonly (readonly [T, string])[]) =>
  queryChoice(
    name,
    options.map(([value]) => value),
  );

function readFilters() {
  const deal = currentUrl.value.query.get("deal") || null;
  const byMoves = currentUrl.value.query.get("board") === "moves";
  const board = deal || byMoves ? picked("board", ORDERS) : picked("board", LEADERBOARDS);
  // Null marks a filter that this board does not have.
  return {
    game: useGameInAddress(),
    board,
    deal,
    oneDeal: board === "deal" || board === "moves",
    period: board === "fastest" || board === "wins" ? picked("period", PERIODS) : null,
    difficulty: board === "fastest" ? picked("difficulty", DIFFICULTIES) : null,
    undo: board === "wins" || board === "rating" ? null : picked("undo", UNDO),
  };
}

type Filters = ReturnType<typeof readFilters>;

/** A member's leaderboards open on their club, unless the address asks for one of the server's. */
export function Leaderboards() {
  const { data, error } = useApi(route("api/clubs", {}));
  const clubs = data?.clubs ?? [];
  const { query } = currentUrl.value;
  const club = String(query) ? clubs.find(({ id }) => id === query.get("club")) : clubs[0];
  const players = clubs.length > 0 && (
    <Select
      label={t("Players")}
      value={club?.id ?? null}
      options={[...clubs.map(({ id, name }) => [id, name] as const), [null, t("Everyone on this server")]]}
      onChange={(id) => navigate(withQuery("leaderboards", id ? { club: id } : { game: club?.game }))}
    />
  );
  return (
    <Page title={t("Leaderboards")}>
      <h1>{t("Leaderboards")}</h1>
      {!data && !error ? (
        <Loading />
      ) : club ? (
        <ClubLeaderboard club={club}>{players}</ClubLeaderboard>
      ) : (
        <ServerLeaderboard>{players}</ServerLeaderboard>
      )}
    </Page>
  );
}

function ServerLeaderboard({ children }: { children: ComponentChildren }) {
  const filters = readFilters();
  const { game, board, deal, oneDeal } = filters;
  const [title, about] = ABOUT[board];
  return (
    <div class="filtered">
      <Choices {...filters}>{children}</Choices>
      <section class="panel stack">
        <header>
          <h2>{deal ? t("Deal {deal}", { deal }) : title}</h2>
          <p class="small muted">
            {GAME_NAMES[game]}. {about} {filters.period && t("Days and weeks turn with the daily deal.")}
          </p>
        </header>
        {oneDeal && <DealForm key={deal} deal={deal} />}
        {(!oneDeal || deal) && <Entries {...filters} />}
      </section>
    </div>
  );
}

function Choices({ game, board, oneDeal, period, difficulty, undo, children }: RenderableProps<Filters>) {
  return (
    <section class="filters" aria-label={t("Filters")}>
      {children}
      <GamePicker compact value={game} onChange={(game) => setQuery({ game })} />
      <Segmented
        label={t("Board")}
        value={board === "moves" ? "deal" : board}
        options={LEADERBOARDS}
        onChange={(board) => setQuery({ board, deal: null })}
      />
      <div class="filters-fine">
        {oneDeal && (
          <Select
            label={t("Order")}
            value={board}
            options={ORDERS}
            onChange={(board) => setQuery({ board })}
          />
        )}
        {period !== null && (
          <Select
            label={t("Period")}
            value={period}
            options={PERIODS}
            onChange={(period) => setQuery({ period })}
          />
        )}
        {difficulty !== null && (
          <Select
            label={t("Difficulty")}
            value={difficulty}
            options={DIFFICULTIES}
            onChange={(difficulty) => setQuery({ difficulty })}
          />
        )}
        {undo !== null && (
          <Select label={t("Undo")} value={undo} options={UNDO} onChange={(undo) => setQuery({ undo })} />
        )}
      </div>
    </section>
  );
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

function Entries({ game, board, deal, period, difficulty, undo }: Filters) {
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
      {deal ? t("Race this deal") : t("Start a race")}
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
                  ? t("Race a friend, and you will both be rated.")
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
