import { t } from "../../../i18n";
import { Select } from "../../../ui/controls";

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function ZoneField(props: { value: string; onChange: (zone: string) => void }) {
  const zones = [...new Set([props.value, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Select
      label={t("Time zone")}
      options={zones.map((zone) => [zone, zone.replaceAll("_", " ")] as const)}
      {...props}
    />
  );
}
