import { useEffect, useState } from "preact/hooks";
import { locale, t } from "../../../i18n";
import { moment } from "../../../i18n/dates";
import type { ClubPage, Rhythm } from "../../../protocol";
import { session } from "../../../session";
import { Select } from "../../../ui/controls";
import { GamePicker } from "../../../ui/GamePicker";
import { navigate } from "../../../ui/router";
import { TextForm } from "../../../ui/TextForm";
import { report, toast } from "../../../ui/toasts";
import type { ClubProps } from "../ClubFrame";
import { WEEKDAYS } from "../words";
import { ZoneField } from "./fields";
import { OpenRound } from "./OpenRound";

type Changes = Partial<Pick<ClubPage, "name" | "game" | "timezone" | "rhythm" | "night">>;

const configure = ({ club, reload }: ClubProps, changes: Changes) =>
  session.request("configure_club", { club: club.id, ...changes }).then(reload);

export function Schedule(props: ClubProps) {
  const { club } = props;
  return (
    <section class="panel stack">
      <h2>{t("Rounds and nights")}</h2>
      <p class="small muted">
        {t("Hours are those of {zone}.", { zone: club.timezone.replaceAll("_", " ") })}
      </p>
      <RhythmField
        label={t("A new round")}
        saved={club.rhythm}
        daily
        save={(rhythm) => configure(props, { rhythm })}
      />
      <p class="small muted" role="status">
        {club.next_round && t("The next opens on {when}, your time.", { when: moment(club.next_round) })}
      </p>
      <RhythmField label={t("Club night")} saved={club.night} save={(night) => configure(props, { night })} />
      <div class="row">
        <OpenRound club={club} onOpened={() => navigate(`c/${club.id}`)} />
      </div>
    </section>
  );
}

export function Particulars(props: ClubProps) {
  const { club } = props;
  return (
    <section class="panel stack">
      <h2>{t("The club")}</h2>
      <TextForm
        label={t("The club’s name")}
        action={t("Rename")}
        initial={club.name}
        onSubmit={(name) => configure(props, { name }).then(() => toast(t("The club is renamed.")))}
      />
      <GamePicker compact value={club.game} onChange={(game) => configure(props, { game }).catch(report)} />
      <ZoneField
        value={club.timezone}
        onChange={(timezone) => configure(props, { timezone }).catch(report)}
      />
    </section>
  );
}

const NEVER = -1;
const HALF_HOURS = Array.from({ length: 48 }, (_, half) => {
  const text = new Date(half * 1_800_000).toLocaleTimeString(locale, { timeStyle: "short", timeZone: "UTC" });
  return [half * 30, text] as const;
});

interface RhythmProps {
  label: string;
  saved: Rhythm | null;
  daily?: boolean;
  save: (rhythm: Rhythm | null) => Promise<unknown>;
}

function RhythmField({ label, saved, daily, save }: RhythmProps) {
  // The second of two quick choices builds on the first, whether or not that has been read back.
  const [rhythm, setRhythm] = useState(saved);
  useEffect(() => setRhythm(saved), [JSON.stringify(saved)]);
  const change = (changed: Rhythm | null) => {
    setRhythm(changed);
    save(changed).catch((error) => {
      setRhythm(saved);
      report(error);
    });
  };
  const days: (readonly [number | null, string])[] = [
    [NEVER, daily ? t("When I open one") : t("None")],
    ...(daily ? [[null, t("Every day")] as const] : []),
    ...WEEKDAYS.map((name, day) => [day, name] as const),
  ];
  return (
    <fieldset class="club-fields" aria-label={label}>
      <Select
        label={label}
        value={rhythm ? rhythm.weekday : NEVER}
        options={days}
        onChange={(weekday) => change(weekday === NEVER ? null : { hour: 18, minute: 0, ...rhythm, weekday })}
      />
      {rhythm && (
        <Select
          label={t("Starting at")}
          value={rhythm.hour * 60 + (rhythm.minute ?? 0)}
          options={HALF_HOURS}
          onChange={(minutes) => change({ ...rhythm, hour: Math.floor(minutes / 60), minute: minutes % 60 })}
        />
      )}
    </fieldset>
  );
}
