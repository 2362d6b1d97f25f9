import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { ClubPage, Difficulty } from "../../../protocol";
import { session } from "../../../session";
import { ActionButton } from "../../../ui/ActionButton";
import { Segmented, Select } from "../../../ui/controls";
import { Dialog } from "../../../ui/Dialog";
import { DIFFICULTY_NAMES } from "../../../ui/words";

const HOUR_MS = 3_600_000;
const SPANS = [
  ...[1, 6].map((hours) => [hours, t("{hours, plural, one {# hour} other {# hours}}", { hours })] as const),
  ...[1, 2, 3, 7, 14].map(
    (days) => [24 * days, t("{days, plural, one {# day} other {# days}}", { days })] as const,
  ),
];

interface Props {
  club: ClubPage;
  onOpened: () => void;
  primary?: boolean;
}

export function OpenRound({ club, onOpened, primary }: Props) {
  const [asking, setAsking] = useState(false);
  const [hours, setHours] = useState(48);
  const [difficulty, setDifficulty] = useState<Difficulty>("easy");
  const open = async () => {
    const closes = Math.round(session.clock.now()) + hours * HOUR_MS;
    await session.request("open_round", { club: club.id, closes, settings: { difficulty } });
    setAsking(false);
    onOpened();
  };
  return (
    <>
      <button type="button" class={primary ? "button primary" : "button"} onClick={() => setAsking(true)}>
        {t("Open a round")}
      </button>
      {asking && (
        <Dialog title={t("Open a round")} onClose={() => setAsking(false)}>
          <Select label={t("Open for")} value={hours} options={SPANS} onChange={setHours} />
          <Segmented
            label={t("Difficulty")}
            value={difficulty}
            options={Object.entries(DIFFICULTY_NAMES) as [Difficulty, string][]}
            onChange={setDifficulty}
          />
          <p class="small muted">{t("It closes sooner once every member has played.")}</p>
          <ActionButton class="primary" run={open}>
            {t("Open it")}
          </ActionButton>
        </Dialog>
      )}
    </>
  );
}
