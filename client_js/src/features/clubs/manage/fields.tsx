import { t } from "../../../i18n";
import type { GameId } from "../../../rules";
import { GAME_IDS } from "../../../ui/address";
import { Select } from "../../../ui/controls";
import { GAME_NAMES } from "../../../ui/words";

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

interface Props<T> {
  value: T;
  onChange: (value: T) => void;
}

export const GameField = (props: Props<GameId>) => (
  <Select label={t("Game")} options={GAME_IDS.map((id) => [id, GAME_NAMES[id]] as const)} {...props} />
);

export function ZoneField(props: Props<string>) {
  const zones = [...new Set([props.value, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Select
      label={t("Time zone")}
      options={zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
      {...props}
    />
  );
}
