import "./offer.css";
import { t } from "../../i18n";
import { session } from "../../session";
import { stored } from "../../storage";
import { currentUrl } from "../../ui/router";

/** Whether this browser has taken up the guided deal or turned it down. */
export const offered = stored("guided", false);

/** On the home page, for someone who has never played here. */
export function Offer() {
  if (currentUrl.value.path !== "" || offered.value || session.player.value) return null;
  const dismiss = () => {
    offered.value = true;
  };
  return (
    <p class="notice gold guide-offer">
      <a href="learn">{t("New here? Try a guided deal.")}</a>
      <button type="button" class="button quiet small" onClick={dismiss}>
        {t("No thanks")}
      </button>
    </p>
  );
}
