import { useState } from "preact/hooks";
import { Icon } from "../app/Icon";
import type { Race } from "../session";
import { textOf } from "../session/seat";
import type { Visit } from "../session/visit";
import { Practice } from "../table";

/** The racer's own game, from where the race left it. Nothing here reaches the server. */
export function PlayOn({ visit, race, onBack }: { visit: Visit; race: Race; onBack: () => void }) {
  const [moves] = useState(() => textOf(visit.hand.seat.peek()?.played ?? []));
  return (
    <div class="race practice">
      <header class="race-rail">
        <button type="button" class="button quiet" onClick={onBack}>
          <Icon name="back" /> Results
        </button>
        <p class="small">
          {visit.room.value?.phase === "lobby" ? "A rematch is open" : "Playing on, unranked"}
        </p>
      </header>
      <main class="race-stage">
        <h1 class="visually-hidden">Playing on</h1>
        {race.cards && <Practice game={race.settings.game} cards={race.cards} moves={moves} />}
      </main>
    </div>
  );
}
