import { t } from "../../../i18n";
import type { GameId } from "../../../rules";
import { session } from "../../../session";
import { ActionButton } from "../../../ui/ActionButton";
import { needName } from "../../../ui/NamePrompt";
import { navigate } from "../../../ui/router";

interface Props {
  game: GameId;
  friend?: string;
  class?: string;
  children: string;
}

export function SendRound({ game, friend, class: look, children }: Props) {
  const send = async () => {
    if (!(await needName())) return;
    const { round } = await session.request("send_round", { friend: friend ?? null, settings: { game } });
    navigate(`round/${round}`);
  };
  return (
    <ActionButton class={look} run={send}>
      {children}
    </ActionButton>
  );
}

export function SendToPlayer({ player, game }: { player: string; game: GameId }) {
  return (
    <div class="row">
      <SendRound game={game} friend={player}>
        {t("Send them a round")}
      </SendRound>
    </div>
  );
}
