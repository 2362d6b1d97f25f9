import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { locale, t } from "../../i18n";
import { moment } from "../../i18n/dates";
import type { ClubMember, ClubPage, Difficulty, Rhythm } from "../../protocol";
import { session } from "../../session";
import { ActionButton } from "../../ui/ActionButton";
import { Avatar } from "../../ui/Avatar";
import { Details, Segmented, Select } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { GamePicker } from "../../ui/GamePicker";
import { Icon } from "../../ui/Icon";
import { navigate } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { showError, toast } from "../../ui/toasts";
import { DIFFICULTY_NAMES } from "../../ui/words";
import { ClubFrame, ClubInvite, type ClubProps, WEEKDAYS, ZoneField } from "./ClubFrame";
import { GroupChat } from "./GroupChat";
import { Transfers } from "./Transfer";

export const Manage = ({ id }: { id: string }) => (
  <ClubFrame id={id}>
    {(props) => (
      <div class="columns">
        <div class="stack">
          <Invite {...props} />
          {props.organiser && <Schedule {...props} />}
          {props.organiser && <GroupChat club={props.club.id} />}
        </div>
        <div class="stack">
          <Members {...props} />
          {props.organiser ? (
            <Details label={t("More settings")}>
              <ClubSettings {...props} />
              <Transfers {...props} />
              <LeaveOrDelete {...props} />
            </Details>
          ) : (
            <>
              <Transfers {...props} />
              <LeaveOrDelete {...props} />
            </>
          )}
        </div>
      </div>
    )}
  </ClubFrame>
);

function Invite({ club, organiser, reload }: ClubProps) {
  return (
    <ClubInvite club={club}>
      {organiser && (
        <ConfirmedButton
          action={t("Replace the link")}
          run={() => session.request("replace_invite", { club: club.id }).then(reload)}
        >
          {t("The present link and its QR code stop working. Members stay.")}
        </ConfirmedButton>
      )}
    </ClubInvite>
  );
}

const hasOneOrganiser = ({ members }: ClubProps["club"]) =>
  members.filter(({ organiser }) => organiser).length === 1;

function Members(props: ClubProps) {
  const { club, organiser } = props;
  const [managed, setManaged] = useState<ClubMember>();
  return (
    <section class="panel stack">
      <h2>{t("Members")}</h2>
      <ul class="club-members lines">
        {club.members.map((member) => (
          <li key={member.player}>
            <Avatar player={{ id: member.player }} />
            <a class="plain truncate" href={`p/${member.player}`}>
              <bdi>{member.name}</bdi>
            </a>
            {member.organiser && <span class="badge accent">{t("Organiser")}</span>}
            {organiser && !(member.organiser && hasOneOrganiser(club)) && (
              <button
                type="button"
                class="button quiet small"
                aria-label={t("Manage {name}", { name: member.name })}
                onClick={() => setManaged(member)}
              >
                <Icon name="more" />
              </button>
            )}
          </li>
        ))}
      </ul>
      {managed && <MemberDialog {...props} member={managed} onClose={() => setManaged(undefined)} />}
    </section>
  );
}

function MemberDialog({
  club,
  reload,
  member,
  onClose,
}: ClubProps & { member: ClubMember; onClose: () => void }) {
  const { player, name, organiser } = member;
  const asked = { club: club.id, player };
  const role = organiser ? "member" : "organiser";
  return (
    <Dialog title={name} onClose={onClose}>
      <ActionButton
        run={() =>
          session
            .request("set_role", { ...asked, role })
            .then(reload)
            .then(onClose)
        }
      >
        {organiser ? t("Make a member") : t("Make an organiser")}
      </ActionButton>
      {player !== session.player.value?.id && (
        <>
          <ActionButton
            class="danger"
            run={() => session.request("remove_member", asked).then(reload).then(onClose)}
          >
            {t("Remove")}
          </ActionButton>
          <p class="small muted">
            {t(
              "{name} leaves the club and this month’s standings, and needs a new invite link to come back.",
              { name },
            )}
          </p>
        </>
      )}
    </Dialog>
  );
}

function LeaveOrDelete({ club, organiser }: ClubProps) {
  const player = session.player.value?.id ?? "";
  const away = () => navigate("clubs");
  const last = organiser && hasOneOrganiser(club);
  return (
    <div class="row">
      {club.members.length > 1 && (
        <ConfirmedButton
          action={t("Leave the club")}
          run={() => session.request("remove_member", { club: club.id, player }).then(away)}
        >
          {t("You will no longer see its rounds and results.")}{" "}
          {last && t("The member of longest standing becomes its organiser.")}
        </ConfirmedButton>
      )}
      {organiser && (
        <ConfirmedButton
          action={t("Delete the club")}
          run={() => session.request("delete_club", { club: club.id }).then(away)}
        >
          {t("Its rounds, standings and replays are gone for every member, for good.")}
        </ConfirmedButton>
      )}
    </div>
  );
}

interface ConfirmedButtonProps {
  action: string;
  run: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button that asks first. */
const ConfirmedButton = ({ action, run, children: text }: ConfirmedButtonProps) => (
  <ActionButton class="small" run={run} confirm={{ title: t("Are you sure?"), text }}>
    {action}
  </ActionButton>
);

type Changes = Partial<Pick<ClubPage, "name" | "game" | "timezone" | "difficulty" | "rhythm" | "night">>;

const configure = ({ club, reload }: ClubProps, changes: Changes) =>
  session.request("configure_club", { club: club.id, ...changes }).then(reload);

const DIFFICULTIES = Object.entries(DIFFICULTY_NAMES) as [Difficulty, string][];

function Schedule(props: ClubProps) {
  const { club } = props;
  return (
    <section class="panel stack">
      <h2>{t("Schedule")}</h2>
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
      {club.rhythm && (
        <Segmented
          label={t("Difficulty")}
          value={club.difficulty}
          options={DIFFICULTIES}
          onChange={(difficulty) => configure(props, { difficulty }).catch(showError)}
        />
      )}
      <RhythmField label={t("Club night")} saved={club.night} save={(night) => configure(props, { night })} />
      <div class="row">
        <OpenRound club={club} onOpened={() => navigate(`c/${club.id}`)} />
      </div>
    </section>
  );
}

function ClubSettings(props: ClubProps) {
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
      <GamePicker
        compact
        value={club.game}
        onChange={(game) => configure(props, { game }).catch(showError)}
      />
      <ZoneField
        value={club.timezone}
        onChange={(timezone) => configure(props, { timezone }).catch(showError)}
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
      showError(error);
    });
  };
  const days: (readonly [number | null, string])[] = [
    [NEVER, daily ? t("When I open one") : t("None")],
    ...(daily ? [[null, t("Every day")] as const] : []),
    ...WEEKDAYS.map((name, day) => [day, name] as const),
  ];
  return (
    <fieldset class="fields" aria-label={label}>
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

const HOUR_MS = 3_600_000;
const SPANS = [
  ...[1, 6].map((hours) => [hours, t("{hours, plural, one {# hour} other {# hours}}", { hours })] as const),
  ...[1, 2, 3, 7, 14].map(
    (days) => [24 * days, t("{days, plural, one {# day} other {# days}}", { days })] as const,
  ),
];

interface OpenRoundProps {
  club: ClubPage;
  onOpened: () => void;
  primary?: boolean;
}

export function OpenRound({ club, onOpened, primary }: OpenRoundProps) {
  const [asking, setAsking] = useState(false);
  const [hours, setHours] = useState(48);
  const [difficulty, setDifficulty] = useState(club.difficulty);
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
            options={DIFFICULTIES}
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
