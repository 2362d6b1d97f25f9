import { t } from "../../i18n";
import { stored } from "../../storage";
import { Switch } from "../../ui/controls";
import { currentUrl, navigate } from "../../ui/router";
import { StartButton } from "../../ui/StartButton";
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
        note={t("With the clock, your time goes on the leaderboards. Without it, you get hints.")}
        on={timed.value}
        onChange={(on) => {
          timed.value = on;
        }}
      />
      <FirstGame game={game} />
      <StartButton run={play}>{t("Play")}</StartButton>
    </WayPage>
  );
}
