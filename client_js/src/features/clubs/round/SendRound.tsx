import { t } from "../../../i18n";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { needName } from "../../../ui/NamePrompt";
import { navigate } from "../../../ui/router";
import { useAction } from "../../../ui/useAction";

interface Props {
  game: GameId;
  friend?: string;
  class: string;
  children: string;
}

export function SendRound({ game, friend, class: look, children }: Props) {
  const send = useAction(async () => {
    if (!(await needName())) return;
    const { round } = await session.request("send_round", { friend: friend ?? null, settings: { game } });
    navigate(`round/${round}`);
  });
  return (
    <button type="button" class={look} {...send}>
      {children}
    </button>
  );
}

export function SendToPlayer({ player, game }: { player: string; game: GameId }) {
  return (
    <div class="row">
      <SendRound class="button" game={game} friend={player}>
        {t("Send them a round")}
      </SendRound>
    </div>
  );
}
