import { t } from "../../../i18n";
import type { RaceView } from "../../../protocol";
import { textOf } from "../../../session/seat";
import type { Subscription } from "../../../session/subscription";
import { RelaxedGame } from "../../games/RelaxedGame";
import { endOf } from "../../games/saved";

interface Props {
  subscription: Subscription;
  race: RaceView;
  onBack: () => void;
}

/** A racer's unfinished game as a relaxed one. It is shown inside the room, so that they keep their place. */
export function PlayOn({ subscription, race, onBack }: Props) {
  const seat = subscription.ownGame.seat.value;
  const { id, deal, cards, settings, racers } = race;
  if (!seat || !deal || !cards) return null;
  const stored = textOf(seat.played.slice(0, racers[seat.index]?.moves));
  return (
    <RelaxedGame
      start={{ game: settings.game, deal, cards, ...endOf(id, seat.index, stored) }}
      back={{ label: t("Results"), go: onBack }}
      note={subscription.room.value?.phase === "lobby" ? t("A rematch is open") : undefined}
    />
  );
}
