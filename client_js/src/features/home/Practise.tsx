import { t } from "../../i18n";
import { stored } from "../../storage";
import { ActionButton } from "../../ui/ActionButton";
import { Switch } from "../../ui/controls";
import { ConnectionNotice } from "../../ui/Page";
import { currentUrl, navigate } from "../../ui/router";
import { useGameInAddress } from "../../ui/usualGame";
import { WayPage } from "../../ui/WayPage";
import { Unfinished } from "../games/Unfinished";
import { FirstGame } from "../guide/FirstGame";
import { createRoom } from "../rooms/room/enter";

const timed = stored("practise-timed", false);

/** Playing alone. With the clock it is a race of one, and without it a game that stays in this browser. `?deal` picks the deal. */
export function Practise() {
  const game = useGameInAddress();
  const seed = currentUrl.value.query.get("deal");
  const play = () =>
    timed.value
      ? createRoom({ settings: { game, seed, public: false } }, { ready: true })
      : navigate(seed ? `relaxed/${game}/${encodeURIComponent(seed)}` : `relaxed/${game}?new`);
  return (
    <WayPage way="practise" game={game} below={<Unfinished />}>
      {seed && <p class="notice accent">{t("You will play the deal that you picked.")}</p>}
      <Switch
        label={t("Against the clock")}
        note={
          timed.value
            ? t("Your time goes on the leaderboards. There are no hints.")
            : t("Take your time, ask for hints, and come back later.")
        }
        on={timed.value}
        onChange={(on) => {
          timed.value = on;
        }}
      />
      <FirstGame game={game} />
      <ActionButton class="gold large" run={play}>
        {t("Play")}
      </ActionButton>
      {timed.value && <ConnectionNotice />}
    </WayPage>
  );
}
