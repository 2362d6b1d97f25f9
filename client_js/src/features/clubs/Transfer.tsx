/** An organiser's help for a member who has lost their device, and has joined again as a new player. */

import { useState } from "preact/hooks";
import { rich, t } from "../../i18n";
import type { Person } from "../../protocol";
import { session } from "../../session";
import { ActionButton } from "../../ui/ActionButton";
import { Select } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import type { ClubProps } from "./ClubFrame";

/** Every member sees the moves that have been made. */
export function Transfers(props: ClubProps) {
  const { club, organiser, reload } = props;
  const [moving, setMoving] = useState(false);
  const moves = club.members.flatMap((member) => member.earlier.map((old) => ({ old, name: member.name })));
  if (!moves.length && !(organiser && club.members.length > 1)) return null;
  return (
    <section class="panel stack">
      <h2>{t("Lost devices")}</h2>
      {moves.map(({ old, name }) => (
        <div key={old.player} class="row spread">
          <p>{rich("<bdi>{name}</bdi> has the history of <bdi>{old}</bdi>.", { name, old: old.name })}</p>
          {organiser && (
            <ActionButton
              class="small"
              run={() =>
                session.request("undo_member_move", { club: club.id, player: old.player }).then(reload)
              }
            >
              {t("Undo the move")}
            </ActionButton>
          )}
        </div>
      ))}
      {organiser && (
        <>
          <p class="small muted">
            {t(
              "A member who has lost their device joins again under a new name. You then move their history to it.",
            )}
          </p>
          <button type="button" class="button" onClick={() => setMoving(true)}>
            {t("Move a member’s history")}
          </button>
        </>
      )}
      {moving && <MoveDialog {...props} onClose={() => setMoving(false)} />}
    </section>
  );
}

function MoveDialog({ club, reload, onClose }: ClubProps & { onClose: () => void }) {
  const [player, setPlayer] = useState("");
  const [to, setTo] = useState("");
  const former = club.former.map((it) => ({
    ...it,
    name: t("{name} (no longer a member)", { name: it.name }),
  }));
  const choices = (people: Person[], without: (string | undefined)[]) => [
    ["", t("Choose a member")] as const,
    ...people.filter((it) => !without.includes(it.player)).map((it) => [it.player, it.name] as const),
  ];
  const move = () => session.request("move_member", { club: club.id, player, to }).then(reload).then(onClose);
  return (
    <Dialog title={t("Move a member’s history")} onClose={onClose}>
      <Select
        label={t("Lost player")}
        value={player}
        options={choices([...club.members, ...former], [to])}
        onChange={setPlayer}
      />
      <Select
        label={t("New player")}
        value={to}
        options={choices(club.members, [player, session.player.value?.id])}
        onChange={setTo}
      />
      <p class="small muted">
        {t(
          "The new player gets their role, points, usual times and honours in this club, and the lost one leaves it. You can undo this.",
        )}
      </p>
      <ActionButton class="primary" disabled={!player || !to} run={move}>
        {t("Move it")}
      </ActionButton>
    </Dialog>
  );
}
