import "./tournament.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { shortDate } from "../../i18n/dates";
import type { Difficulty } from "../../protocol";
import { GAMES } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { Details, Problem, Select, Switch } from "../../ui/controls";
import { GamePicker } from "../../ui/GamePicker";
import { needName } from "../../ui/NamePrompt";
import { ConnectionNotice, Page } from "../../ui/Page";
import { currentUrl, navigate } from "../../ui/router";
import { usualGame } from "../../ui/usualGame";
import { DIFFICULTY_NAMES } from "../../ui/words";
import { duration } from "../rooms/room/words";
import { entrantCount } from "./bracket";

const usualPlan = () => ({
  name: "",
  heat_size: 8,
  advance: 2,
  pause: 30,
  open_final: false,
  live: false,
  when: "",
  game: usualGame(),
  /** Null follows the game's default. */
  difficulty: null as Difficulty | null,
  time_limit: 600,
  grace: 120,
});
type Plan = ReturnType<typeof usualPlan>;

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)] as const);
const lengths = (...seconds: number[]) => seconds.map((each) => [each, duration(each)] as const);
const named = <Id extends string>(names: Record<Id, string>) => Object.entries(names) as [Id, string][];

export function Organise() {
  const club = currentUrl.value.query.get("club");
  return (
    <Page title={t("Tournaments")}>
      <header>
        <h1>{t("Run a tournament")}</h1>
        <p class="muted">
          {club
            ? t("For the members of your club. The best of each heat go on to a final.")
            : t("For 4 to 256 people, from one link. The best of each heat go on to a final.")}
        </p>
      </header>
      <div class="columns">
        <Form club={club} />
        <TournamentList club={club} />
      </div>
    </Page>
  );
}

function Form({ club }: { club: string | null }) {
  const [plan, setPlan] = useState(usualPlan);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const set = (change: Partial<Plan>) => setPlan({ ...plan, ...change });
  const choice = <Name extends keyof Plan>(name: Name) => ({
    value: plan[name],
    onChange: (value: Plan[Name]) => set({ [name]: value }),
  });
  const delayed = !club && GAMES[plan.game].dealtFaceDown;
  const difficulty = plan.difficulty ?? GAMES[plan.game].defaultDifficulty;
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy || !(await needName())) return;
    const { when, game, difficulty: _, time_limit, grace, live, ...shape } = plan;
    const settings = { game, difficulty, time_limit, grace, ...(live && { watching: "live" as const }) };
    const starts = when ? Date.parse(when) : null;
    setBusy(true);
    session
      .request("create_tournament", { ...shape, settings, starts, club })
      .then(
        ({ tournament }) => navigate(`t/${tournament}`),
        (error) => setProblem(error.message),
      )
      .finally(() => setBusy(false));
  };
  return (
    <form class="panel stack" onSubmit={submit}>
      <label class="field">
        <span>{t("Name of the tournament")}</span>
        <input
          class="input"
          required
          maxLength={60}
          placeholder={t("Friday Cup")}
          value={plan.name}
          onInput={(event) => set({ name: event.currentTarget.value })}
        />
      </label>
      <GamePicker {...choice("game")} />
      <div class="fields">
        <Select
          label={t("Racers in a heat")}
          options={range(2, 16)}
          value={plan.heat_size}
          onChange={(heat_size) => set({ heat_size, advance: Math.min(plan.advance, heat_size - 1) })}
        />
        <Select label={t("Going through")} options={range(1, plan.heat_size - 1)} {...choice("advance")} />
      </div>
      <Details label={t("Deals, times and the final")}>
        <div class="fields">
          <Select
            label={t("Difficulty")}
            options={named(DIFFICULTY_NAMES)}
            value={difficulty}
            onChange={(difficulty) => set({ difficulty })}
          />
          <Select
            label={t("Time limit")}
            options={lengths(180, 300, 600, 900, 1800)}
            {...choice("time_limit")}
          />
          <Select
            label={t("Once the winner finishes")}
            options={lengths(30, 60, 120, 300)}
            {...choice("grace")}
          />
          <Select label={t("Between stages")} options={lengths(30, 60, 120, 300)} {...choice("pause")} />
        </div>
        <label class="field">
          <span>{t("Start by itself at")}</span>
          <input
            class="input"
            type="datetime-local"
            value={plan.when}
            onInput={(event) => set({ when: event.currentTarget.value })}
          />
        </label>
        <Switch
          label={t("Show the final’s cards on TV")}
          note={delayed && !plan.live ? t("30 s behind") : t("Live")}
          on={plan.open_final}
          onChange={(open_final) => set({ open_final })}
        />
        {delayed && (
          <Switch
            label={t("Live boards")}
            note={t("Times will not count on the leaderboards")}
            on={plan.live}
            onChange={(live) => set({ live })}
          />
        )}
      </Details>
      {problem && <Problem>{problem}</Problem>}
      <button type="submit" class="button primary large" aria-busy={busy}>
        {t("Create")}
      </button>
      {busy && <ConnectionNotice />}
    </form>
  );
}

const PHASES = { open: t("Open for entries"), running: t("Under way") };

/** A club's tournaments, or else the player's own. With none, and no `children`, it shows nothing. */
function TournamentList({ club, children }: { club: string | null; children?: ComponentChildren }) {
  const player = session.player.value?.id;
  const listed = useApi(player ? route("api/tournaments", { club }) : null).data?.tournaments ?? [];
  if (!listed.length && !children) return null;
  return (
    <section class="panel stack">
      <h2>{club ? t("Tournaments") : t("Your tournaments")}</h2>
      {listed.length > 0 && (
        <ul class="lines">
          {listed.map(({ id, name, phase, created, entrants }) => (
            <li key={id}>
              <a href={`t/${id}`}>
                <div class="fill">
                  <bdi class="plain">{name}</bdi>
                  <p class="small muted">
                    {phase === "finished" ? shortDate(created) : PHASES[phase]} · {entrantCount(entrants)}
                  </p>
                </div>
              </a>
            </li>
          ))}
        </ul>
      )}
      {children}
    </section>
  );
}

export const ClubTournaments = ({ club, organiser }: { club: string; organiser: boolean }) => (
  <TournamentList club={club}>
    {organiser && (
      <div class="row">
        <a class="button" href={`tournaments?club=${club}`}>
          {t("Run a tournament")}
        </a>
      </div>
    )}
  </TournamentList>
);
