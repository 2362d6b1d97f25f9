import { navigate } from "../../../ui/router";
import { TextForm } from "../../../ui/TextForm";
import { enterRoom } from "./enter";
import { readInvitation } from "./invites";

async function join(typed: string): Promise<void> {
  const invitation = readInvitation(typed);
  if ("key" in invitation) navigate(`w/${invitation.key}`);
  else if (invitation.code) enterRoom(invitation);
  else throw new Error("Type the room's code, or paste its link.");
}

export function CodeForm({ initial }: { initial?: string }) {
  return (
    <TextForm
      label="Room code or link"
      placeholder="Code or link"
      action="Join"
      initial={initial}
      onSubmit={join}
    />
  );
}
