// As much of Trigon as the benchmark plays: draws, restarts, and moves from the waste or a pile.
// Cards are 0 to 51 in the order AC AD AH AS 2C ... KS, so the next rank in a suit is 4 more.

const TALON = 7; // The stock and the waste: the first `drawn` of its cards are the waste.
const FOUNDATION = 8;
const PLACES = "1234567WF";
const FIRST_KING = 48;

export class Trigon {
  constructor(deal, player) {
    this.deal = deal;
    this.player = player;
    this.restart();
  }

  /** Plays a move such as `D` or `7H:3>5`, and says whether it was legal. */
  play(move) {
    if (move === "R") return this.restart();
    if (move === "D") return this.draw();
    const card = "A23456789TJQK".indexOf(move[0]) * 4 + "CDHS".indexOf(move[1]);
    return this.transfer(card, PLACES.indexOf(move[3]), PLACES.indexOf(move[5]));
  }

  restart() {
    const cards = [...this.deal];
    this.down = [0, 1, 2, 3, 4, 5, 6];
    this.piles = [...this.down.map((pile) => cards.splice(0, pile + 1)), cards];
    this.wanted = [0, 1, 2, 3];
    this.player.drawn = 0;
    for (const [place, pile] of this.piles.entries()) this.place(pile, place);
    return true;
  }

  draw() {
    const { length } = this.piles[TALON];
    this.player.drawn = (this.player.drawn + 1) % (length + 1);
    return length > 0;
  }

  transfer(card, source, target) {
    const pile = this.piles[source];
    const at = pile?.indexOf(card) ?? -1;
    if (at < 0 || (source === TALON ? at !== this.player.drawn - 1 : at < this.down[source])) return false;
    const count = source === TALON ? 1 : pile.length - at;
    if (!this.takes(target, card, count)) return false;

    const run = pile.splice(at, count);
    if (source === TALON) this.player.drawn -= 1;
    else if (at > 0 && at === this.down[source]) this.down[source] -= 1;
    if (target === FOUNDATION) this.wanted[card % 4] += 4;
    else this.piles[target].push(...run);
    this.place(run, target);
    return true;
  }

  takes(target, card, count) {
    if (target === FOUNDATION) return count === 1 && this.wanted[card % 4] === card;
    if (target < 0 || target === TALON) return false;
    const top = this.piles[target].at(-1);
    return top === undefined ? card >= FIRST_KING : top === card + 4;
  }

  /** A card's place is enough: its order there follows from the deal and its rank. */
  place(cards, place) {
    for (const card of cards) {
      if (this.player.positions[card] !== place) this.player.positions[card] = place;
    }
  }
}
