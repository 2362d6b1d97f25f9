import { useState } from "preact/hooks";
import { t } from "../../i18n";
import type { Bracket, TournamentEntrant } from "../../protocol";
import { session } from "../../session";
import { Confirm } from "../../ui/Confirm";
import { report } from "../../ui/toasts";
import { entrantCount, planWords } from "./standing";

export const FEWEST = 4;

export function Entrants({ bracket: { id, entrants, organiser, plan } }: { bracket: Bracket }) {
  const me = session.player.value?.id;
  const [removing, setRemoving] = useState<TournamentEntrant | null>(null);
  const withdraw = (player: string) =>
    void session.request("withdraw", { tournament: id, player }).catch(report);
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
                <button type="button" class="button quiet small" onClick={() => withdraw(me)}>
                  {t("Withdraw")}
                </button>
              ) : (
                organiser.player === me && (
                  <button
                    type="button"
                    class="button quiet small"
                    aria-label={t("Remove {name}", { name: entrant.name })}
                    onClick={() => setRemoving(entrant)}
                  >
                    ✕
                  </button>
                )
              )}
            </li>
          ))}
        </ul>
      )}
      {removing && (
        <Confirm
          title={t("Remove {name}?", { name: removing.name })}
          action={t("Remove")}
          onConfirm={() => withdraw(removing.player)}
          onClose={() => setRemoving(null)}
        >
          {t("They cannot enter again.")}
        </Confirm>
      )}
    </section>
  );
}
