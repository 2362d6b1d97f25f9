import "./sharing.css";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { REACTIONS, type ResultReaction, type RoundStanding } from "../../protocol";
import { session } from "../../session";
import { type Fetched, route, useApi } from "../../session/api";
import { showError } from "../../ui/toasts";
import { REFRESH } from "./ClubFrame";
import { namesOf } from "./honours";

export const useReactions = (round: string) =>
  useApi(route("api/rounds/{round}/reactions", { round }), REFRESH);

interface Props {
  round: string;
  standing: RoundStanding;
  fetched: Fetched<{ reactions: ResultReaction[] }>;
  mayReact: boolean;
}

/** The reactions to one result. Each player has one, which a second tap takes back. */
export function Reactions({ round, standing: { player, name }, fetched, mayReact }: Props) {
  const [isChoosing, setChoosing] = useState(false);
  const me = session.player.value?.id;
  const given = fetched.data?.reactions.filter((each) => each.player === player) ?? [];
  const mine = given.find(({ by }) => by.some((each) => each.player === me))?.emoji;
  const react = (emoji: string) => {
    setChoosing(false);
    session
      .request("react_to_result", { round, player, emoji: emoji === mine ? null : emoji })
      .then(fetched.reload, showError);
  };
  const shown = isChoosing ? REACTIONS : given.map(({ emoji }) => emoji);
  return (
    <div class="club-reactions">
      {shown.map((emoji) => {
        const by = given.find((each) => each.emoji === emoji)?.by ?? [];
        return (
          <button
            key={emoji}
            type="button"
            aria-pressed={emoji === mine}
            data-once
            disabled={!mayReact}
            onClick={() => react(emoji)}
          >
            {emoji} {!isChoosing && <bdi>{by.length > 2 ? by.length : namesOf(by)}</bdi>}
          </button>
        );
      })}
      {mayReact && player !== me && (
        <button
          type="button"
          aria-label={t("React to the result of {name}", { name })}
          aria-expanded={isChoosing}
          data-once
          onClick={() => setChoosing(!isChoosing)}
        >
          {isChoosing ? t("Cancel") : t("React")}
        </button>
      )}
    </div>
  );
}
