import { t } from "../../i18n";
import type { Bracket } from "../../protocol";
import { session } from "../../session";
import { ActionButton } from "../../ui/ActionButton";
import { entrantCount, planWords } from "./standing";

export const FEWEST = 4;

export function Entrants({ bracket: { id, entrants, organiser, plan } }: { bracket: Bracket }) {
  const me = session.player.value?.id;
  const withdraw = (player: string) => session.request("withdraw", { tournament: id, player });
  return (
    <section class="panel stack">
      <header>
        <h2 aria-live="polite">{entrantCount(entrants.length)}</h2>
        <p class="small muted">
          {entrants.length < FEWEST ? t("It takes at least {count}.", { count: FEWEST }) : planWords(plan)}
        </p>
      </header>
      {entrants.length > 0 && (
        <ul class="tournament-entrants">
          {entrants.map((entrant) => (
            <li key={entrant.player}>
              <bdi class="truncate">{entrant.name}</bdi>
              {entrant.player === me ? (
                <ActionButton class="quiet small" run={() => withdraw(me)}>
                  {t("Withdraw")}
                </ActionButton>
              ) : (
                organiser.player === me && (
                  <ActionButton
                    class="quiet small"
                    label={t("Remove {name}", { name: entrant.name })}
                    run={() => withdraw(entrant.player)}
                    confirm={{
                      title: t("Remove {name}?", { name: entrant.name }),
                      text: t("They cannot enter again."),
                      action: t("Remove"),
                    }}
                  >
                    ✕
                  </ActionButton>
                )
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
