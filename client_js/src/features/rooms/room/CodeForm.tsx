import { t } from "../../../i18n";
import { navigate } from "../../../ui/router";
import { TextForm } from "../../../ui/TextForm";
import { enterRoom } from "./enter";
import { readInvitation } from "./invites";

async function join(typed: string): Promise<void> {
  const invitation = readInvitation(typed);
  if ("key" in invitation) navigate(`w/${invitation.key}`);
  else if (invitation.code) enterRoom(invitation);
  else throw new Error(t("Type the room's code, or paste its link."));
}

export function CodeForm({ initial }: { initial?: string }) {
  return (
    <TextForm
      label={t("Room code or link")}
      placeholder={t("Code or link")}
      action={t("Join")}
      initial={initial}
      onSubmit={join}
    />
  );
}
