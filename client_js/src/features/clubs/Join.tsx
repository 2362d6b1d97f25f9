import { useEffect } from "preact/hooks";
import { t } from "../../i18n";
import { session } from "../../session";
import { route, useApi } from "../../session/api";
import { ActionButton } from "../../ui/ActionButton";
import { NameForm } from "../../ui/NamePrompt";
import { ErrorPage, Page } from "../../ui/Page";
import { navigate } from "../../ui/router";
import { GAME_NAMES } from "../../ui/words";
import { Unavailable } from "./Unavailable";
import { memberCount } from "./words";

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
