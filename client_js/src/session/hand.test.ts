import { describe, expect, test } from "vitest";
import type { OwnSnapshot, Request } from "../protocol";
import { cardNamed, NOTHING_KNOWN } from "../rules";
import { Hand } from "./hand";
import { type Memory, textOf, undosToLastCard } from "./seat";

const FIRST_DRAWN = 28;
const ACE = cardNamed("AS");

/** A page's hand. Pages that share a `drawer` follow each other by reload. */
function page(drawer: { memory: Memory | null } = { memory: null }) {
  const sent: Request[] = [];
  const hand = new Hand((request) => sent.push(request), {
    read: () => drawer.memory,
    write: (memory) => {
      drawer.memory = JSON.parse(JSON.stringify(memory));
    },
  });
  const sync = (snapshot: Partial<OwnSnapshot> = {}) =>
    hand.sync("trigon", {
      race: "r",
      seat: 0,
      from: 0,
      moves: [],
      cards: NOTHING_KNOWN,
      last: 0,
      ...snapshot,
    });
  const play = (moves: string) => {
    for (const move of moves.split(" ")) hand.play(move);
    return sent.splice(0);
  };
  const moves = () => textOf(hand.seat.value?.played ?? []).join(" ");
  return { hand, sent, drawer, sync, play, moves };
}

function seated() {
  const seat = page();
  seat.sync();
  return seat;
}

describe("on a good link", () => {
  test("a move shows before its ack, and names the move before it", () => {
    const { hand, play } = seated();
    const [first, second] = play("D D");
    expect(hand.seat.value?.board.position.waste).toHaveLength(2);
    expect(first).toMatchObject({ type: "move", race: "r", seq: 1, after: 0, move: "D" });
    expect(second).toMatchObject({ seq: 2, after: first?.id });
  });

  test("an ack turns up its card and empties the drawer", () => {
    const { hand, play, drawer } = seated();
    play("D");
    expect(drawer.memory?.played).toHaveLength(1);
    hand.ack(1, [FIRST_DRAWN, ACE]);
    expect(hand.seat.value?.board.known[FIRST_DRAWN]).toBe(ACE);
    expect(drawer.memory).toBeNull();
  });

  test("a refusal takes back its move and those after it, and says why once", () => {
    const { hand, play, moves } = seated();
    const [, refused, behind] = play("D D D");
    hand.refuse(refused?.id ?? 0, { code: "limit", text: "Too many." });
    hand.refuse(behind?.id ?? 0, { code: "not_racing", text: "Over." });
    expect(moves()).toBe("D");
    expect(hand.seat.value?.board.position.waste).toHaveLength(1);
    expect(hand.refusal.value).toEqual({ text: "Too many." });
  });
});

describe("after a break", () => {
  test("moves wait for the snapshot, and then only those that the server lacks are sent", () => {
    const { hand, play, sync, sent } = seated();
    const [stored, lost] = play("D D");
    hand.reconnected();
    expect(play("U")).toEqual([]);
    sync({ moves: ["D"], last: stored?.id });
    expect(sent).toEqual([lost, expect.objectContaining({ move: "U", seq: 3, after: lost?.id })]);
  });

  test("a resignation waits for the moves made before it", () => {
    const { hand, play, sync, sent } = seated();
    hand.reconnected();
    play("D");
    hand.whenStored(() => sent.push({ type: "resign", id: 1 }));
    sync();
    expect(sent).toHaveLength(1);
    hand.ack(1, []);
    expect(sent).toMatchObject([{ type: "move" }, { type: "resign" }]);
  });

  test("a snapshot may build on the moves that we hold", () => {
    const { hand, play, sync, sent, moves } = seated();
    const [, second] = play("D D");
    hand.ack(1, []);
    sync({ from: 1, moves: ["D"], last: second?.id });
    expect([moves(), sent]).toEqual(["D D", []]);
  });

  test("a log that went backwards gets acked moves again, cards and all", () => {
    const { hand, play, sync, sent } = seated();
    const drawn = play("D");
    hand.ack(1, [FIRST_DRAWN, ACE]);
    const banked = play("AS:W>F");
    hand.ack(2, []);
    sync();
    expect(sent).toEqual([...drawn, ...banked]);
  });

  test("so it does when we know those moves only from a snapshot", () => {
    const { sync, sent } = page();
    sync({ moves: ["D", "D", "U"], last: 9 });
    sync({ moves: ["D"], last: 7 });
    expect(sent).toMatchObject([
      { move: "D", seq: 2, after: 7 },
      { move: "U", seq: 3, id: 9, after: sent[0]?.id },
    ]);
    expect(sent[0]?.id).toBeGreaterThan(0);
  });

  test.each([
    ["other moves", ["D", "U"]],
    ["the same move, made elsewhere", ["D"]],
  ])("the server's board wins if it has %s", (_, theirs) => {
    const { play, sync, sent, moves } = seated();
    play("D D D");
    sync({ moves: theirs, last: 77 });
    expect([moves(), sent]).toEqual([theirs.join(" "), []]);
    expect(play("D")).toMatchObject([{ seq: theirs.length + 1, after: 77 }]);
  });

  test("a finish is asked for again until its moves arrive", () => {
    const { hand, sync, sent } = seated();
    hand.finish();
    sync();
    expect(sent).toMatchObject([{ type: "finish", seq: 1 }, sent[0] ?? {}]);
    sync({ moves: ["D"], last: sent[0]?.id });
    expect([sent.length, hand.finishing.value]).toEqual([2, null]);
  });
});

describe("after a reload", () => {
  test("unacked moves are sent under their old ids", () => {
    const before = seated();
    const requests = before.play("D D");
    const after = page(before.drawer);
    after.sync();
    expect(after.sent).toEqual(requests);
  });

  test("moves of another race are not", () => {
    const before = seated();
    before.play("D");
    const after = page(before.drawer);
    after.sync({ race: "next" });
    expect([after.sent, after.drawer.memory]).toEqual([[], null]);
  });
});

test.each([
  ["D", 0],
  ["D AS:W>F", 1],
  ["D AS:W>F D D U D", 3],
  ["D AS:W>F R D", 0],
])("after %s the last card is %i undos back", (moves, undos) => {
  const { hand, play, sync } = page();
  sync({ cards: NOTHING_KNOWN.with(FIRST_DRAWN, ACE) });
  play(moves);
  expect(hand.seat.value && undosToLastCard(hand.seat.value)).toBe(undos);
});
