import { useState } from "preact/hooks";
import { t } from "../../../i18n";
import type { RoomView, Settings } from "../../../protocol";
import { GAMES, type GameId } from "../../../rules";
import type { Subscription } from "../../../session/subscription";
import { Details, Segmented, Select, Switch } from "../../../ui/controls";
import { GamePicker } from "../../../ui/GamePicker";
import { usualSettings } from "../../../ui/preferences";
import { showError } from "../../../ui/toasts";
import { firstTo } from "../room/Members";
import { duration, WATCHING, watchingNote } from "../room/words";
import { DealForm, DealNotice } from "./DealForm";

const DEALS = [
  ["easy", t("Easy")],
  ["medium", t("Medium")],
  ["hard", t("Hard")],
  ["chosen", t("Pick a deal")],
] as const;
const VIEWS = (["live", "delayed", "progress"] as const).map((view) => [view, WATCHING[view]] as const);

/** The usual numbers, and the room's own if a program has set another. */
const offered = (usual: number[], current: number | null) =>
  [...new Set([...usual, current ?? 0])].filter(Boolean).sort((a, b) => a - b);
const lengths = (usual: number[], current: number | null) =>
  offered(usual, current).map((seconds) => [seconds, duration(seconds)] as const);
const targets = (current: number | null) =>
  offered([2, 3, 5, 7], current).map((wins) => [wins, firstTo(wins)] as const);

function difficultyNote({ game, difficulty }: Settings): string {
  if (difficulty === "easy" && GAMES[game].defaultDifficulty !== "easy")
    return t("A sprint: it needs little care, so speed decides.");
  return GAMES[game].dealtFaceDown
    ? t("Careful play solves it, and nobody has seen it before.")
    : t("It can be solved, and nobody has seen it before.");
}

export function SettingsForm({ subscription, room }: { subscription: Subscription; room: RoomView }) {
  // Changes show at once, and so build on each other, while the server's answer is on its way.
  const [pending, setPending] = useState<Partial<Settings>[]>([]);
  const [typing, setTyping] = useState(false);
  const settings: Settings = Object.assign({}, room.settings, ...pending);
  const configure = (chosen: Partial<Settings>, implied: Partial<Settings> = {}) => {
    const change = { ...implied, ...chosen };
    setPending((changes) => [...changes, change]);
    return subscription
      .request("configure", { settings: change })
      .then(() => {
        usualSettings.value = { ...usualSettings.peek(), ...chosen, seed: null };
      })
      .finally(() => setPending((changes) => changes.filter((other) => other !== change)));
  };
  const set = (change: Partial<Settings>) => void configure(change).catch(showError);
  // Until the host picks a grade, the room follows each game's default.
  const pickGame = (game: GameId) => {
    const isDefault = settings.difficulty === GAMES[settings.game].defaultDifficulty;
    const follows = isDefault && usualSettings.peek().difficulty !== settings.difficulty;
    configure({ game }, follows ? { difficulty: GAMES[game].defaultDifficulty } : {}).catch(showError);
  };
  const pickDeal = (deal: (typeof DEALS)[number][0]) => {
    setTyping(deal === "chosen");
    if (deal !== "chosen") set({ difficulty: deal, seed: null });
  };
  const numbered = typing || settings.seed !== null;
  return (
    <>
      <GamePicker value={settings.game} onChange={pickGame} />
      <div class="field">
        <Segmented
          label={t("Deal")}
          value={numbered ? "chosen" : settings.difficulty}
          options={DEALS}
          onChange={pickDeal}
        />
        {!numbered && <p class="small muted">{difficultyNote(settings)}</p>}
      </div>
      {numbered && (
        <DealForm key={room.settings.seed} seed={room.settings.seed} onSet={(seed) => configure({ seed })} />
      )}
      {numbered && room.deal && (
        <DealNotice deal={room.deal} seed={room.settings.seed} onPick={(seed) => set({ seed })} />
      )}
      <Details label={t("More settings")}>
        <Select<number | null>
          label={t("Match")}
          value={settings.first_to}
          options={[[null, t("Single races")], ...targets(settings.first_to)]}
          onChange={(first_to) => set({ first_to })}
        />
        {room.occasion.kind !== "club" && (
          <Switch
            label={t("Public room")}
            note={t("Anyone can find it on the home page, and join")}
            on={settings.public}
            onChange={(on) => set({ public: on })}
          />
        )}
        <div>
          <Switch
            label={t("Undo and restart")}
            note={t("Moves can be taken back, while the clock runs on")}
            on={settings.undo}
            onChange={(undo) => set({ undo })}
          />
          <Switch
            label={t("Hints")}
            note={t("Times will not count on the leaderboards")}
            on={settings.hints}
            onChange={(hints) => set({ hints })}
          />
        </div>
        <div class="fields">
          <Select
            label={t("Time limit")}
            value={settings.time_limit}
            options={lengths([180, 300, 600, 900, 1800, 3600], settings.time_limit)}
            onChange={(time_limit) => set({ time_limit })}
          />
          <Select<number | null>
            label={t("Once the winner finishes")}
            value={settings.grace}
            options={[
              [0, t("End at once")],
              ...lengths([30, 60, 120, 300], settings.grace),
              [null, t("Play it out")],
            ]}
            onChange={(grace) => set({ grace })}
          />
        </div>
        <Segmented
          label={t("Spectators")}
          value={settings.watching}
          options={VIEWS}
          onChange={(watching) => set({ watching })}
        />
        <p class="small muted">{watchingNote(settings, room.occasion.kind === "club")}</p>
      </Details>
    </>
  );
}
