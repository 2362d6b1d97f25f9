import "../../ui/styles/lists.css";
import "./clubs.css";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { GameId } from "../../rules";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { GamePicker } from "../../ui/GamePicker";
import { needName } from "../../ui/NamePrompt";
import { Page } from "../../ui/Page";
import { navigate } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { GAME_NAMES } from "../../ui/words";
import { OWN_ZONE, ZoneField } from "./manage/fields";
import { Turns } from "./round/Turns";
import { memberCount } from "./words";

export function Clubs() {
  const { data } = useApi(route("api/clubs", {}));
  return (
    <Page title={t("Clubs")}>
      <h1>{t("Clubs")}</h1>
      {!!data?.clubs.length && (
        <ul class="club-list">
          {data.clubs.map(({ id, name, game, members }) => (
            <li key={id}>
              <a class="felt" href={`c/${id}`}>
                <bdi>{name}</bdi>
                <span class="small">
                  {GAME_NAMES[game]} · {memberCount(members)}
                </span>
              </a>
            </li>
          ))}
        </ul>
      )}
      <div class="columns">
        <NewClub />
        <Turns />
      </div>
    </Page>
  );
}

function NewClub() {
  const [game, setGame] = useState<GameId>("trigon");
  const [timezone, setTimezone] = useState(OWN_ZONE);
  const create = async (name: string) => {
    if (!(await needName())) return;
    const { club } = await session.request("create_club", { name, game, timezone });
    navigate(`c/${club}`);
  };
  return (
    <section class="panel stack">
      <h2>{t("Start a club")}</h2>
      <p class="muted">
        {t("A private league for friends who are never online together, with a table each month.")}
      </p>
      <GamePicker compact value={game} onChange={setGame} />
      <ZoneField value={timezone} onChange={setTimezone} />
      <TextForm label={t("The club’s name")} action={t("Create")} primary onSubmit={create} />
    </section>
  );
}
