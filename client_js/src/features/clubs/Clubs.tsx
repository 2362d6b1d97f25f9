import "../../ui/styles/lists.css";
import "./clubs.css";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { GamePicker } from "../../ui/GamePicker";
import { NameForm, needName } from "../../ui/NamePrompt";
import { ErrorPage, Page } from "../../ui/Page";
import { navigate } from "../../ui/router";
import { TextForm } from "../../ui/TextForm";
import { usualGame } from "../../ui/usualGame";
import { GAME_NAMES } from "../../ui/words";
import { memberCount, OWN_ZONE, Unavailable, ZoneField } from "./ClubFrame";

export function Clubs() {
  const { data } = useApi(route("api/clubs", {}));
  return (
    <Page title={t("Clubs")}>
      <div class="narrow stack">
        <h1>{t("Clubs")}</h1>
        {!!data?.clubs.length && (
          <ul class="club-list">
            {data.clubs.map(({ id, name, game, members }) => (
              <li key={id}>
                <a class="panel felt" href={`c/${id}`}>
                  <bdi>{name}</bdi>
                  <span class="small">
                    {GAME_NAMES[game]} · {memberCount(members)}
                  </span>
                </a>
              </li>
            ))}
          </ul>
        )}
        <NewClub />
      </div>
    </Page>
  );
}

function NewClub() {
  const [game, setGame] = useState(usualGame);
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
        {t(
          "A private league for friends who are never online together. It has a new round every day, and the first opens at once.",
        )}
      </p>
      <GamePicker compact value={game} onChange={setGame} />
      <ZoneField value={timezone} onChange={setTimezone} />
      <TextForm label={t("The club’s name")} action={t("Create")} primary onSubmit={create} />
    </section>
  );
}

export function Join({ invite }: { invite: string }) {
  const { data, error } = useApi(route("api/invites/{invite}", { invite }));
  const enter = (club: string) => navigate(`c/${club}`, { replace: true });
  const join = () => session.request("join_club", { invite }).then(({ club }) => enter(club));
  useEffect(() => void (data?.club && enter(data.club)), [data]);
  if (error?.status === 404)
    return <ErrorPage title={t("This invite has expired")}>{error.message}</ErrorPage>;
  if (!data || data.club) return <Unavailable error={error} />;
  const me = session.player.value;
  return (
    <Page title={data.name}>
      <div class="panel stack narrow">
        <p class="eyebrow">
          {GAME_NAMES[data.game]} · {memberCount(data.members)}
        </p>
        <h1>
          <bdi>{data.name}</bdi>
        </h1>
        <p>
          {t(
            "You are invited to this solitaire club. Everyone plays the same deals, each in their own time.",
          )}
        </p>
        {me ? (
          <ActionButton class="primary" run={join}>
            {t("Join as {name}", { name: me.name })}
          </ActionButton>
        ) : (
          <NameForm action={t("Join")} onNamed={join} />
        )}
      </div>
    </Page>
  );
}
