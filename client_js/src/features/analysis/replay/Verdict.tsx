import { t } from "../../../i18n";
import type { Review } from "../../../protocol";
import type { Fetched } from "../../../session/api";
import { moveWords } from "../../../table";

/** The game as it was played, the solver's first move in its place, or the solver's whole win. */
export type Showing = "game" | "better" | "win";

interface Props {
  review: Fetched<Review>;
  /** Whether the board shows the solver's way. */
  rescuing: boolean;
  /** The address at which to try again. */
  practice: string;
  onShow: (showing: Showing) => void;
}

export type Mistake = Review & { number: number; played: string; better: string };

export const mistakeIn = (review?: Review) => (review?.verdict === "mistake" ? (review as Mistake) : null);

function wordsFor(review: Review): [headline: string, text: string] {
  switch (review.verdict) {
    case "mistake":
      return [
        t("Move {number} lost the game", { number: (review as Mistake).number }),
        t("Until then it could be won. The solver sees every card, so there may have been no way to know."),
      ];
    case "winnable":
      return [
        t("It could still be won"),
        t("From where it stopped, the solver wins in {count, plural, one {# move} other {# moves}}.", {
          count: review.line?.length ?? 0,
        }),
      ];
    case "unwinnable":
      return [
        t("This deal cannot be won"),
        t("The solver has ruled out every way to play it. No move was to blame."),
      ];
    case "unknown":
      return [
        t("The solver cannot tell"),
        t(
          "There were more ways to play this game than it had time to try. It may or may not have been lost by one move.",
        ),
      ];
    case "won":
      return [t("This game was won"), t("There is nothing to mend.")];
  }
}

export function Verdict({ review: { data, error, reload }, rescuing, practice, onShow }: Props) {
  const waiting = error
    ? [t("No review for now"), error.message]
    : [t("The solver is looking…"), t("It can take a few seconds.")];
  const mistake = mistakeIn(data);
  const [headline, text] = data ? wordsFor(data) : waiting;
  return (
    <section class="panel stack review" aria-label={t("Review")}>
      <div role="status">
        <h2>{headline}</h2>
        <p class="small muted">{text}</p>
      </div>
      {mistake && (
        <div class="review-moves">
          <button type="button" class="review-played" aria-pressed={!rescuing} onClick={() => onShow("game")}>
            <span class="eyebrow">{t("Played")}</span> {moveWords(mistake.played)}
          </button>
          <button
            type="button"
            class="review-better"
            aria-pressed={rescuing}
            onClick={() => onShow("better")}
          >
            <span class="eyebrow">{t("Better")}</span> {moveWords(mistake.better)}
          </button>
        </div>
      )}
      {data && data.verdict !== "unwinnable" && (
        <div class="row">
          <a class="button primary" href={practice}>
            {t("Try again from here")}
          </a>
          {data.line && (
            <button type="button" class="button" onClick={() => onShow("win")}>
              {t("Play out the win")}
            </button>
          )}
          {rescuing && data.verdict === "winnable" && (
            <button type="button" class="button quiet" onClick={() => onShow("game")}>
              {t("Back to the game")}
            </button>
          )}
        </div>
      )}
      {!data && error && (
        <button type="button" class="button" onClick={reload}>
          {t("Ask again")}
        </button>
      )}
    </section>
  );
}
