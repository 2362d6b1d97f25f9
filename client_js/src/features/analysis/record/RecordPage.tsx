import "../../../ui/styles/lists.css";
import "../replay/replay.css";
import "./record.css";
import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { banked, type Card, dealt, isStandard, isWon, play, Refusal, readStandard } from "../../../rules";
import { route, useApi } from "../../../session/api";
import { Details, Problem } from "../../../ui/controls";
import { Loading, Page } from "../../../ui/Page";
import { currentUrl, navigate, withQuery } from "../../../ui/router";
import { GAME_NAMES } from "../../../ui/words";
import { begun, dealAddress, save, setAside } from "../../games/saved";
import { TryAgain } from "../../games/TryAgain";
import { ThisDeal } from "../replay/panels";
import { Playback } from "../replay/playback";
import { boardAfter, branched, movesOf, practiceFrom, unplayed } from "../replay/run";
import { Tile, Viewer } from "../replay/Viewer";
import { RecordForm } from "./RecordForm";
import { type GameRecord, readRecord } from "./read";

/** The text travels in the history entry, so that going back or reloading never loses it. */
const kept = (): string => (typeof history.state?.record === "string" ? history.state.record : "");

export function RecordPage() {
  const viewing = currentUrl.value.query.has("view") && kept() !== "";
  const view = (record: string) => {
    navigate("record", { replace: true, state: { record } });
    navigate("record?view", { state: { record } });
  };
  return viewing ? <Loaded text={kept()} /> : <RecordForm initial={kept()} onRead={view} />;
}

function Loaded({ text }: { text: string }) {
  const record = useMemo<GameRecord>(() => readRecord(text), [text]);
  const { data, error, reload } = useApi(
    route("api/deals/{number}", { number: record.deal, game: record.game }),
  );
  if (data) return <RecordView record={record} cards={data.cards} />;
  return (
    <Page title={t("A game record")} wide>
      {error ? (
        <Problem>
          {error.message}{" "}
          <button type="button" class="link" onClick={reload}>
            {t("Reload")}
          </button>
        </Problem>
      ) : (
        <Loading />
      )}
    </Page>
  );
}

const COLOUR = "colour-sky";

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Plays a record up to its end or its first illegal move. */
function playRecord({ game, moves }: GameRecord, cards: Card[]) {
  let board = dealt(game, cards);
  let refusal: string | undefined;
  const legal: string[] = [];
  for (const { move, line } of moves) {
    try {
      const read = isStandard(move) ? readStandard(board, move) : move;
      board = play(board, read);
      legal.push(read);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = t("Line {line}, move {number} ({move}): {reason}", {
        line,
        number: board.moves + 1,
        move,
        reason: error.message,
      });
      break;
    }
  }
  const run = branched(unplayed(game, cards), 0, legal);
  return { last: board, refusal, run, playback: new Playback([run]) };
}

function RecordView({ record, cards }: { record: GameRecord; cards: Card[] }) {
  const { game, deal, notes } = record;
  const { last, refusal, run, playback } = useMemo(() => playRecord(record, cards), [record, cards]);
  const moves = playback.frame.value;
  const from = practiceFrom(run, moves);
  const practise = () => {
    const address = withQuery(dealAddress(game, deal), { from: from || null });
    setAside(address);
    save(begun({ address, game, deal, cards, given: movesOf(run, from) }));
    navigate(address);
  };
  const outcome = isWon(last.position)
    ? t("Solved in {moves, plural, one {# move} other {# moves}}", { moves: last.moves })
    : t("{cards} of 52 cards in {moves, plural, one {# move} other {# moves}}", {
        cards: banked(last.position),
        moves: last.moves,
      });
  return (
    <Page title={t("A game record")} wide>
      <header class="replay-head">
        <h1>{outcome}</h1>
        <p class="small muted">
          {GAME_NAMES[game]} · {t("A game record")}
        </p>
      </header>
      {refusal && (
        <Problem>
          <strong>{t("The game is shown up to a move that the rules do not allow.")}</strong> {refusal}
        </Problem>
      )}
      <div class="replay-seat">
        <Viewer playback={playback} curves={[{ run, className: COLOUR }]} timed={false}>
          <Tile board={boardAfter(run, moves)} className={COLOUR} spoken={!playback.playing.value}>
            <bdi class="truncate">{notes.get("player") || t("The record")}</bdi>
          </Tile>
        </Viewer>
        <div class="stack">
          <div class="row replay-actions">
            <TryAgain class="primary" from={from} onClick={practise} />
            <button type="button" class="button" onClick={() => history.back()}>
              {t("Change the record")}
            </button>
          </div>
          <div class="replay-more">
            <Details>
              {[...notes].map(([key, value]) => (
                <p key={key} class="small muted">
                  <bdi>{capitalised(key)}</bdi>: <bdi>{value}</bdi>
                </p>
              ))}
              <ThisDeal game={game} deal={deal} />
            </Details>
          </div>
        </div>
      </div>
    </Page>
  );
}
