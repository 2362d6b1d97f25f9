import { useMemo, useState } from "preact/hooks";
import { banked, type Card, DECK_SIZE, dealt, isWon, play, Refusal } from "../../rules";
import { Page } from "../../ui/Page";
import { capitalised, counted, GAME_NAMES } from "../../ui/words";
import { PracticeScreen } from "../play/race/PracticeScreen";
import { Playback } from "../replay/playback";
import { boardAfter, branched, movesOf, practiceFrom, unplayed } from "../replay/run";
import { ThisDeal } from "../replay/ThisDeal";
import { Tile } from "../replay/Tile";
import { Viewer } from "../replay/Viewer";
import type { GameRecord } from "./read";

const LOOK = "seat-0";

/** Plays a record up to its end or its first illegal move. */
function judged({ game, moves }: GameRecord, cards: Card[]) {
  let board = dealt(game, cards);
  let refusal: string | undefined;
  for (const { move, line } of moves) {
    try {
      board = play(board, move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = `Line ${line}, move ${board.moves + 1} (${move}): ${error.message}`;
      break;
    }
  }
  const legal = moves.slice(0, board.moves).map(({ move }) => move);
  const run = branched(unplayed(game, cards), 0, legal);
  return { last: board, refusal, run, playback: new Playback([run]) };
}

export function RecordView({ record, cards }: { record: GameRecord; cards: Card[] }) {
  const { game, deal, notes } = record;
  const { last, refusal, run, playback } = useMemo(() => judged(record, cards), [record, cards]);
  const [practising, setPractising] = useState(false);
  const moves = playback.frame.value;
  const from = practiceFrom(run, moves);
  if (practising) {
    return (
      <PracticeScreen
        game={game}
        cards={cards}
        moves={movesOf(run, from)}
        back="Record"
        note="Practice, unranked"
        onBack={() => setPractising(false)}
      />
    );
  }
  const outcome = isWon(last.position) ? "Won" : `${banked(last.position)} of ${DECK_SIZE} cards`;
  return (
    <Page title="A game record" wide>
      <header class="replay-head">
        <div>
          <p class="eyebrow">{GAME_NAMES[game]} · A game record</p>
          <h1>
            {outcome} in {counted(last.moves, "move")}
          </h1>
        </div>
      </header>
      {refusal && (
        <p class="notice danger" role="alert">
          <strong>The game is shown up to an illegal move.</strong> {refusal}
        </p>
      )}
      <div class="replay-seat">
        <div class="replay-stage">
          <Viewer playback={playback} curves={[{ run, look: LOOK }]} timed={false}>
            <Tile board={boardAfter(run, moves)} look={LOOK} spoken={!playback.playing.value}>
              <bdi class="truncate">{notes.get("player") || "The record"}</bdi>
            </Tile>
          </Viewer>
        </div>
        <section class="panel stack replay-actions">
          <header>
            <h2>This record</h2>
            {[...notes].map(([key, value]) => (
              <p key={key} class="small muted">
                <bdi>{capitalised(key)}</bdi>: <bdi>{value}</bdi>
              </p>
            ))}
          </header>
          <button type="button" class="button primary" onClick={() => setPractising(true)}>
            Practise from {from ? `move ${from}` : "the start"}
          </button>
          <button type="button" class="button" onClick={() => history.back()}>
            Change the record
          </button>
        </section>
        <ThisDeal game={game} deal={deal} />
      </div>
    </Page>
  );
}
