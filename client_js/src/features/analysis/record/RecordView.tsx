import { useMemo } from "preact/hooks";
import { t } from "../../../i18n";
import { banked, type Card, dealt, isStandard, isWon, play, Refusal, readStandard } from "../../../rules";
import { withQuery } from "../../../ui/address";
import { Page } from "../../../ui/Page";
import { navigate } from "../../../ui/router";
import { GAME_NAMES } from "../../../ui/words";
import { dealAddress, resumed, save } from "../../games/saved";
import { Playback } from "../replay/playback";
import { boardAfter, branched, movesOf, practiceFrom, unplayed } from "../replay/run";
import { practiseFrom } from "../replay/seats";
import { ThisDeal } from "../replay/ThisDeal";
import { Tile } from "../replay/Tile";
import { Viewer } from "../replay/Viewer";
import type { GameRecord } from "./read";

const LOOK = "seat-0";

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Plays a record up to its end or its first illegal move. */
function judged({ game, moves }: GameRecord, cards: Card[]) {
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

export function RecordView({ record, cards }: { record: GameRecord; cards: Card[] }) {
  const { game, deal, notes } = record;
  const { last, refusal, run, playback } = useMemo(() => judged(record, cards), [record, cards]);
  const moves = playback.frame.value;
  const from = practiceFrom(run, moves);
  const practise = () => {
    const address = withQuery(dealAddress(game, deal), { from: from || null });
    save(resumed({ address, game, deal, cards, given: movesOf(run, from) }));
    navigate(address);
  };
  const outcome = isWon(last.position)
    ? t("Won in {moves, plural, one {# move} other {# moves}}", { moves: last.moves })
    : t("{cards} of 52 cards in {moves, plural, one {# move} other {# moves}}", {
        cards: banked(last.position),
        moves: last.moves,
      });
  return (
    <Page title={t("A game record")} wide>
      <header class="replay-head">
        <div>
          <p class="eyebrow">
            {GAME_NAMES[game]} · {t("A game record")}
          </p>
          <h1>{outcome}</h1>
        </div>
      </header>
      {refusal && (
        <p class="notice danger" role="alert">
          <strong>{t("The game is shown up to an illegal move.")}</strong> {refusal}
        </p>
      )}
      <div class="replay-seat">
        <div class="replay-stage">
          <Viewer playback={playback} curves={[{ run, look: LOOK }]} timed={false}>
            <Tile board={boardAfter(run, moves)} look={LOOK} spoken={!playback.playing.value}>
              <bdi class="truncate">{notes.get("player") || t("The record")}</bdi>
            </Tile>
          </Viewer>
        </div>
        <section class="panel stack replay-actions">
          <header>
            <h2>{t("This record")}</h2>
            {[...notes].map(([key, value]) => (
              <p key={key} class="small muted">
                <bdi>{capitalised(key)}</bdi>: <bdi>{value}</bdi>
              </p>
            ))}
          </header>
          <button type="button" class="button primary" onClick={practise}>
            {practiseFrom(from)}
          </button>
          <button type="button" class="button" onClick={() => history.back()}>
            {t("Change the record")}
          </button>
        </section>
        <ThisDeal game={game} deal={deal} />
      </div>
    </Page>
  );
}
