// A Trigon race room on Colyseus, for benchmarks/compare.py. Usage: node server.js PORT
//
// Where there was a choice, it is the one that costs Colyseus least. Nothing is stored or hidden, every
// message type is one byte, and a draw changes one number, not the position of each card that it turns.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Trigon } from "./trigon.js";

const MOVE = 0;
const ACK = 1;
const REFUSAL = 2;

const Player = schema({ positions: t.array("uint8"), drawn: t.uint8() }, "Player");
const Race = schema({ players: t.map(Player) }, "Race");

class RaceRoom extends Room {
  state = new Race();

  onCreate({ deal }) {
    this.deal = deal;
    this.onMessage(MOVE, (client, [seq, move]) => {
      client.send(client.userData?.play(move) ? ACK : REFUSAL, seq);
    });
  }

  onJoin(client, { racer }) {
    if (!racer) return;
    const player = new Player();
    player.positions.push(...new Array(52).fill(0));
    this.state.players.set(client.sessionId, player);
    client.userData = new Trigon(this.deal, player);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", RaceRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1");
