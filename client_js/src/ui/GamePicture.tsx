import { GAMES, type GameId, stockSize } from "../rules";

const [WIDTH, HEIGHT] = [100, 72];
const [CARD_WIDTH, CARD_HEIGHT] = [10, 14];
const [TOP, TABLEAU_TOP, OVERLAP] = [5, 23, 5];
const FOUNDATIONS = 4;
/** As bits, which of a pile's cards are red: any mix that looks shuffled. */
const REDS = 0b1001101001011001;
// The selector after each sign keeps phones from drawing it as an emoji.
const [HEARTS, SPADES] = ["♥\ufe0e", "♠\ufe0e"];

/** A game's opening in miniature, with two cards that show how it builds. It is drawn from the game's rules. */
export function GamePicture({ game }: { game: GameId }) {
  const { piles, cells, dealtFaceDown, buildsInSuit } = GAMES[game];
  const left = (column: number) => 4 + (column * (WIDTH - 8 - CARD_WIDTH)) / (piles.length - 1);
  const card = (column: number, y: number, look: string) => (
    <g class={look} transform={`translate(${left(column)} ${y})`}>
      <rect width={CARD_WIDTH} height={CARD_HEIGHT} rx="1.5" />
      {(look === "red" || look === "black") && <circle cx={CARD_WIDTH / 2} cy="2.8" r="1.7" />}
    </g>
  );
  const times = (count: number) => [...Array(count).keys()];
  return (
    <svg class="game-picture" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      {stockSize(game) > 0 && card(0, TOP, "back")}
      {times(cells).map((cell) => card(cell, TOP, "cell"))}
      {times(FOUNDATIONS).map((at) => card(piles.length - 1 - at, TOP, "empty"))}
      {piles.map((size, pile) =>
        times(size).map((depth) => {
          const face = (REDS >> ((3 * pile + depth) % 16)) & 1 ? "red" : "black";
          return card(pile, TABLEAU_TOP + depth * OVERLAP, dealtFaceDown && depth < size - 1 ? "back" : face);
        }),
      )}
      <LargeCard x={3} y={39} red={buildsInSuit} rank={9} />
      <LargeCard x={10} y={55} red rank={8} />
    </svg>
  );
}

function LargeCard({ x, y, red, rank }: { x: number; y: number; red: boolean; rank: number }) {
  return (
    <g class={red ? "large red" : "large black"} transform={`translate(${x} ${y})`}>
      <rect width="28" height="38" rx="3" />
      <text x="14" y="13.5">
        {rank}
        {red ? HEARTS : SPADES}
      </text>
    </g>
  );
}
