import { t } from "../../i18n";
import { session } from "../../session";
import { forgetful } from "../../session/storage";
import { useLoaded } from "../../ui/feature";
import { namesake } from "../../ui/NamePrompt";

const loadNamesake = () => import("./Namesake").then((m) => m.Namesake);

/** The ways in which this browser may be about to lose a player, or to double one. */
export function Warnings() {
  return (
    <>
      {forgetful.value && (
        <p class="notice gold">
          {t("This browser blocks site data, so a reload will lose your name and your seat.")}
        </p>
      )}
      {namesake.value && namesake.value.given === session.player.value?.name && <LazyNamesake />}
    </>
  );
}

function LazyNamesake() {
  const Namesake = useLoaded(loadNamesake);
  return Namesake && Namesake !== "failed" ? <Namesake /> : null;
}
