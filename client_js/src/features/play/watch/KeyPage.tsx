import type { Visit } from "../../../session/visit";
import { useTitle } from "../../../ui/Page";
import { here } from "../../../ui/router";
import { GAME_NAMES } from "../../../ui/words";
import { Clock } from "../race/Clock";
import { Tracks } from "../race/Tracks";
import { Members } from "../room/Members";
import { Visiting } from "../room/RoomPage";
import { useVisit } from "../room/useVisit";

/** A watch-only link. */
export function KeyPage({ pass }: { pass: string }) {
  const visit = useVisit({ type: "watch", key: pass });
  return here.value.query.has("overlay") ? <Overlay visit={visit} /> : <Visiting visit={visit} />;
}

/** Standings on a transparent page, for a browser source in OBS. */
function Overlay({ visit }: { visit: Visit }) {
  useTitle("Standings");
  const [room, ended] = [visit.room.value, visit.ended.value];
  const race = room?.phase !== "lobby" && room?.race;
  return (
    <main class="overlay">
      <header class="row spread">
        <h1 class="eyebrow">{room ? GAME_NAMES[room.settings.game] : "Same Deal"}</h1>
        {race && <Clock race={race} />}
      </header>
      {ended ? (
        <p>{ended.text}</p>
      ) : race ? (
        <Tracks visit={visit} />
      ) : (
        room && <Members visit={visit} room={room} />
      )}
    </main>
  );
}
