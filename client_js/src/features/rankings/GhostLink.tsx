import { t } from "../../i18n";
import { Glyph } from "../../ui/Glyph";

export function GhostLink({ href, name }: { href: string; name: string }) {
  return (
    <a class="button quiet" href={href} aria-label={t("Race the ghost of {name}", { name })}>
      <Glyph name="ghost" /> <span>{t("verb|Race")}</span>
    </a>
  );
}
