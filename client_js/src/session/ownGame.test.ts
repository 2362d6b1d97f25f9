import { describe, expect, test } from "vitest";
import type { OwnBoard, Request } from "../protocol";
import { cardNamed, NOTHING_KNOWN } from "../rules";
import { OwnGame } from "./ownGame";
import { type SavedMoves, textOf } from "./seat";

const FIRST_DRAWN = 28;
const ACE = cardNamed("AS");

/** A page's own game. Pages that share a `store` follow each other by reload. */
function page(store: { saved: SavedMoves | null } = { saved: null }) {
  const sent: Request[] = [];
  const ownGame = new OwnGame((request) => sent.push(request), {
    read: () => store.saved,
    write: (saved) => {
      store.saved = JSON.parse(JSON.stringify(saved));
    },
  });
  const sync = (snapshot: Partial<OwnBoard> = {}) =>
    ownGame.sync("trigon", {
      race: "r",
      seat: 0,
      from: 0,
      moves: [],
      type: "board",
      cards: [...NOTHING_KNOWN],
      last: 0,
      ...snapshot,
    });
  const play = (moves: string) => {
    for (const move of moves.split(" ")) ownGame.play(move);
    return sent.splice(0);
  };
  const moves = () => textOf(ownGame.seat.value?.played ?? []).join(" ");
  return { ownGame, sent, store, sync, play, moves };
}

function seated() {
  const seat = page();
  seat.sync();
  return seat;
}

describe("on a good connection", () => {
  test("a move shows before its ack, and names the move before it", () => {
    const { ownGame, play } = seated();
    const [first, second] = play("D D");
    expect(ownGame.seat.value?.board.position.waste).toHaveLength(2);
    expect(first).toMatchObject({ type: "move", race: "r", seq: 1, after: 0, move: "D" });
    expect(second).toMatchObject({ seq: 2, after: first?.id });
  });

  test("an ack turns up its card and empties the store", () => {
    const { ownGame, play, store } = seated();
    play("D");
    expect(store.saved?.played).toHaveLength(1);
    ownGame.ack(1, [FIRST_DRAWN, ACE]);
    expect(ownGame.seat.value?.board.known[FIRST_DRAWN]).toBe(ACE);
    expect(store.saved).toBeNull();
  });

  test("a card that came early shows with its move and not before, and in no other race", () => {
    const { ownGame, play, sync } = seated();
    ownGame.learn([FIRST_DRAWN, ACE, FIRST_DRAWN + 1, cardNamed("2S")]);
    const known = () => ownGame.seat.value?.board.known.filter((card) => card !== null);
    expect(known()).toEqual([]);
    play("D AS:W>F");
    expect(known()).toEqual([ACE]);
    ownGame.expect("next");
    sync({ race: "next" });
    play("D D");
    expect(known()).toEqual([]);
  });

  test("a refusal takes back its move and those after it, and says why once", () => {
    const { ownGame, play, moves } = seated();
    const [, refused, behind] = play("D D D");
    ownGame.refuse(refused?.id ?? 0, { code: "limit", text: "Too many." });
    ownGame.refuse(behind?.id ?? 0, { code: "not_racing", text: "Over." });
    expect(moves()).toBe("D");
    expect(ownGame.seat.value?.board.position.waste).toHaveLength(1);
    expect(ownGame.refusal.value).toEqual({ text: "Too many." });
  });
});

describe("after a break", () => {
  test("moves wait for the snapshot, and then only those that the server lacks are sent", () => {
    const { ownGame, play, sync, sent } = seated();
    const [stored, lost] = play("D D");
    ownGame.reconnected();
    expect(play("U")).toEqual([]);
    sync({ moves: ["D"], last: stored?.id });
    expect(sent).toEqual([lost, expect.objectContaining({ move: "U", seq: 3, after: lost?.id })]);
  });

  test("a resignation waits for the moves made before it", () => {
    const { ownGame, play, sync, sent } = seated();
    ownGame.reconnected();
    play("D");
    ownGame.whenStored(() => sent.push({ type: "resign", id: 1 }));
    sync();
    expect(sent).toHaveLength(1);
    ownGame.ack(1, []);
    expect(sent).toMatchObject([{ type: "move" }, { type: "resign" }]);
  });

  test("a snapshot may build on the moves that we hold", () => {
    const { ownGame, play, sync, sent, moves } = seated();
    const [, second] = play("D D");
    ownGame.ack(1, []);
    sync({ from: 1, moves: ["D"], last: second?.id });
    expect([moves(), sent]).toEqual(["D D", []]);
  });

  test("a log that went backwards gets acked moves again, cards and all", () => {
    const { ownGame, play, sync, sent } = seated();
    const drawn = play("D");
    ownGame.ack(1, [FIRST_DRAWN, ACE]);
    const banked = play("AS:W>F");
    ownGame.ack(2, []);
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
    const { ownGame, sync, sent } = seated();
    ownGame.finish();
    sync();
    expect(sent).toMatchObject([{ type: "finish", seq: 1 }, sent[0] ?? {}]);
    sync({ moves: ["D"], last: sent[0]?.id });
    expect([sent.length, ownGame.finishing.value]).toEqual([2, null]);
  });
});

describe("after a reload", () => {
  test("unacked moves are sent under their old ids", () => {
    const before = seated();
    const requests = before.play("D D");
    const after = page(before.store);
    after.sync();
    expect(after.sent).toEqual(requests);
  });

  test("moves of another race are not", () => {
    const before = seated();
    before.play("D");
    const after = page(before.store);
    after.sync({ race: "next" });
    expect([after.sent, after.store.saved]).toEqual([[], null]);
  });
});
