import { useState } from "preact/hooks";
import type { Career } from "../../protocol/shapes";

const AT_FIRST = 5;

export function Rivals({ name, rivals }: { name: string; rivals: Career["rivals"] }) {
  const [all, setAll] = useState(false);
  return (
    <section class="panel stack">
      <h2>Head to head</h2>
      {rivals.length ? (
        <table class="data career-rivals">
          <caption class="visually-hidden">
            How often {name} finished ahead of, level with and behind each rival
          </caption>
          <thead>
            <tr>
              <th>Rival</th>
              <th class="numeric">Ahead</th>
              <th class="numeric">Level</th>
              <th class="numeric">Behind</th>
            </tr>
          </thead>
          <tbody>
            {rivals.slice(0, all ? undefined : AT_FIRST).map(({ player, name, ahead, level, behind }) => (
              <tr key={player}>
                <td class="fill">
                  <p class="truncate">
                    <a class="plain" href={`p/${player}`}>
                      <bdi>{name}</bdi>
                    </a>
                  </p>
                  <div class="career-balance">
                    {Object.entries({ ahead, level, behind }).map(
                      ([side, races]) =>
                        races > 0 && <span key={side} class={side} style={{ flex: races }} />,
                    )}
                  </div>
                </td>
                <td class="numeric score">{ahead}</td>
                <td class="numeric muted">{level}</td>
                <td class="numeric score">{behind}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">No ranked races against other people yet.</p>
      )}
      {rivals.length > AT_FIRST && (
        <button type="button" class="link small" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${rivals.length}`}
        </button>
      )}
    </section>
  );
}
