import "./styles/avatarPicker.css";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { Avatar } from "../protocol";
import { chooseAvatar } from "../session/avatars";
import { ActionButton } from "./ActionButton";
import { avatarOf, COLOURS, Disc } from "./Avatar";
import { Segmented } from "./controls";
import { Dialog } from "./Dialog";

const COLOUR_NAMES: Record<Avatar["colour"], string> = {
  sky: t("Sky blue"),
  coral: t("Coral"),
  lime: t("Green"),
  violet: t("Violet"),
  mint: t("Turquoise"),
  pink: t("Pink"),
  orange: t("Orange"),
  blue: t("Blue"),
};

const PICTURE_NAMES: Record<Avatar["picture"], string> = {
  cat: t("Cat"),
  dog: t("Dog"),
  fox: t("Fox"),
  bear: t("Bear"),
  panda: t("Panda"),
  rabbit: t("Rabbit"),
  mouse: t("Mouse"),
  lion: t("Lion"),
  owl: t("Owl"),
  penguin: t("Penguin"),
  frog: t("Frog"),
  octopus: t("Octopus"),
  butterfly: t("Butterfly"),
  ladybird: t("Ladybird"),
  mushroom: t("Mushroom"),
  rocket: t("Rocket"),
};

export function AvatarPicker({ player, onClose }: { player: string; onClose: () => void }) {
  const [changes, setChanges] = useState<Partial<Avatar>>({});
  const avatar = { ...avatarOf(player), ...changes };
  const pictures = Object.keys(PICTURE_NAMES) as Avatar["picture"][];
  return (
    <Dialog title={t("Your avatar")} onClose={onClose}>
      <div class="avatar-picker stack">
        <Segmented
          label={t("Picture")}
          value={avatar.picture}
          options={pictures.map((picture) => [
            picture,
            <span key={picture} role="img" aria-label={PICTURE_NAMES[picture]}>
              <Disc colour={avatar.colour} picture={picture} />
            </span>,
          ])}
          onChange={(picture) => setChanges({ ...changes, picture })}
        />
        <Segmented
          label={t("Colour")}
          value={avatar.colour}
          options={COLOURS.map((colour) => [
            colour,
            <span
              key={colour}
              class={`avatar colour-${colour}`}
              role="img"
              aria-label={COLOUR_NAMES[colour]}
            />,
          ])}
          onChange={(colour) => setChanges({ ...changes, colour })}
        />
      </div>
      <ActionButton class="primary" run={() => chooseAvatar(player, avatar).then(onClose)}>
        {t("Save")}
      </ActionButton>
    </Dialog>
  );
}
