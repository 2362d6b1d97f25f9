import type { ComponentChildren } from "preact";
import { t } from "../../../i18n";
import { session } from "../../../session";
import { ActionButton } from "../../../ui/ActionButton";
import { navigate } from "../../../ui/router";
import { ClubFrame, type ClubProps } from "../ClubFrame";
import { ClubInvite } from "../ClubInvite";
import { Particulars, Schedule } from "./Settings";

export const Manage = ({ id }: { id: string }) => (
  <ClubFrame id={id}>
    {(props) => (
      <div class="columns">
        {props.organiser && (
          <div class="stack">
            <Schedule {...props} />
            <Particulars {...props} />
          </div>
        )}
        <div class="stack">
          <Invite {...props} />
          <Members {...props} />
          <Parting {...props} />
        </div>
      </div>
    )}
  </ClubFrame>
);

function Invite({ club, organiser, reload }: ClubProps) {
  return (
    <ClubInvite club={club}>
      {organiser && (
        <Careful
          action={t("Replace the link")}
          run={() => session.request("replace_invite", { club: club.id }).then(reload)}
        >
          {t("The present link and its QR code stop working. Members stay.")}
        </Careful>
      )}
    </ClubInvite>
  );
}

const hasOneOrganiser = ({ members }: ClubProps["club"]) =>
  members.filter(({ organiser }) => organiser).length === 1;

function Members({ club, organiser, reload }: ClubProps) {
  return (
    <section class="panel stack">
      <h2>{t("Members")}</h2>
      <ul class="club-members">
        {club.members.map(({ player, name, organiser: organises }) => {
          const asked = { club: club.id, player };
          const role = organises ? "member" : "organiser";
          return (
            <li key={player}>
              <a class="plain truncate" href={`p/${player}`}>
                <bdi>{name}</bdi>
              </a>
              {organises && <span class="badge accent">{t("Organiser")}</span>}
              {organiser && !(organises && hasOneOrganiser(club)) && (
                <fieldset class="row" aria-label={name}>
                  <ActionButton
                    class="small"
                    run={() => session.request("set_role", { ...asked, role }).then(reload)}
                  >
                    {organises ? t("Make a member") : t("Make an organiser")}
                  </ActionButton>
                  {player !== session.player.value?.id && (
                    <Careful
                      action={t("Remove")}
                      run={() => session.request("remove_member", asked).then(reload)}
                    >
                      {t(
                        "{name} leaves the club and this month’s table, and needs a new invite link to come back.",
                        { name },
                      )}
                    </Careful>
                  )}
                </fieldset>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Parting({ club, organiser }: ClubProps) {
  const player = session.player.value?.id ?? "";
  const away = () => navigate("clubs");
  const last = organiser && hasOneOrganiser(club);
  return (
    <div class="row">
      {club.members.length > 1 && (
        <Careful
          action={t("Leave the club")}
          run={() => session.request("remove_member", { club: club.id, player }).then(away)}
        >
          {t("You will no longer see its rounds and results.")}{" "}
          {last && t("The member of longest standing becomes its organiser.")}
        </Careful>
      )}
      {organiser && (
        <Careful
          action={t("Delete the club")}
          run={() => session.request("delete_club", { club: club.id }).then(away)}
        >
          {t("Its rounds, tables and replays are gone for every member, for good.")}
        </Careful>
      )}
    </div>
  );
}

interface CarefulProps {
  action: string;
  run: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button that asks first. */
const Careful = ({ action, run, children: text }: CarefulProps) => (
  <ActionButton class="small" run={run} confirm={{ title: t("Are you sure?"), text }}>
    {action}
  </ActionButton>
);
