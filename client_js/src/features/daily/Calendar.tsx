import { locale, rich, t } from "../../i18n";
import { dayAfter, dayWords } from "../../i18n/dates";
import type { DailyPage } from "../../protocol";
import { Glyph } from "../../ui/Glyph";
import { withQuery } from "../../ui/router";

const A_MONDAY = "2024-01-01";

const worded = (day: string, options: Intl.DateTimeFormatOptions) =>
  new Date(day).toLocaleDateString(locale, { ...options, timeZone: "UTC" });

/** The player's streak, and the month of the day that is shown. Each day leads to its results. */
export function Calendar({ of: page }: { of: DailyPage }) {
  const { game, day: shown, today, streak, best_streak } = page;
  const month = shown.slice(0, 8);
  const first = `${month}01`;
  const days = Array.from({ length: 31 }, (_, n) => dayAfter(first, n)).filter((day) =>
    day.startsWith(month),
  );
  const next = dayAfter(first, days.length);
  const won = new Map(page.month.map(({ day, won }) => [day, won]));
  const to = (day: string) => withQuery("daily", { game, day: day === today ? null : day });
  return (
    <section class="panel stack" aria-labelledby="month">
      <header class="daily-days">
        <h2 id="month">{worded(first, { month: "long", year: "numeric" })}</h2>
        <a class="button quiet small" href={to(dayAfter(first, -1))} aria-label={t("The month before")}>
          <Glyph name="previous" />
        </a>
        {next <= today && (
          <a class="button quiet small" href={to(next)} aria-label={t("The month after")}>
            <Glyph name="next" />
          </a>
        )}
      </header>
      <p>
        {rich("Days played in a row: <strong>{streak}</strong>. Your best is {best}.", {
          streak,
          best: best_streak,
        })}
      </p>
      <div class="daily-calendar numeric">
        {[0, 1, 2, 3, 4, 5, 6].map((n) => (
          <span key={n} class="small muted" aria-hidden="true">
            {worded(dayAfter(A_MONDAY, n), { weekday: "narrow" })}
          </span>
        ))}
        {days.map((day, index) => {
          const style = index ? undefined : { gridColumn: new Date(first).getUTCDay() || 7 };
          const mark = won.has(day) ? (won.get(day) ? "won" : "played") : "missed";
          const label = t("{day}: {mark, select, won {solved} played {played} other {not played}}", {
            day: dayWords(day),
            mark,
          });
          return day > today ? (
            <span key={day} class="muted" style={style} aria-hidden="true">
              {index + 1}
            </span>
          ) : (
            <a
              key={day}
              href={to(day)}
              style={style}
              data-mark={mark}
              aria-label={label}
              aria-current={day === shown ? "date" : undefined}
            >
              {index + 1}
            </a>
          );
        })}
      </div>
    </section>
  );
}
