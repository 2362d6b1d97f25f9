import { useState } from "preact/hooks";
import { t } from "../i18n";
import { session } from "../session";
import { Avatar } from "./Avatar";
import { LazyPart } from "./feature";

const loadPicker = () => import("./AvatarPicker").then((m) => m.AvatarPicker);

/** The viewer's own avatar, as a button that changes it. */
export function MyAvatar() {
  const [open, setOpen] = useState(false);
  const player = session.player.value;
  if (!player) return null;
  return (
    <>
      <button
        type="button"
        class="my-avatar"
        aria-label={t("Change your avatar")}
        onClick={() => setOpen(true)}
      >
        <Avatar player={player} />
      </button>
      {open && <LazyPart load={loadPicker} props={{ player: player.id, onClose: () => setOpen(false) }} />}
    </>
  );
}
