import type { Review } from "../../protocol/shapes";
import type { Fetched } from "../../session/api";
import { moveWords } from "../../table";
import { counted } from "../../ui/words";

/** The game as it was played, the solver's first move in its place, or the solver's whole win. */
export type Showing = "game" | "better" | "win";

interface Props {
  review: Fetched<Review>;
  /** Whether the board shows the solver's way. */
  rescuing: boolean;
  /** The address at which to try again. */
  practice: string;
  onShow: (showing: Showing) => void;
  onRetry: () => void;
}

function wordsFor(review: Review): [headline: string, text: string] {
  switch (review.verdict) {
    case "mistake":
      return [
        `Move ${review.number} lost the game`,
        "Until then it could be won. The solver sees every card, so there may have been no way to know.",
      ];
    case "winnable":
      return [
        "It could still be won",
        `From where it stopped, the solver wins in ${counted(review.line.length, "move")}.`,
      ];
    case "unwinnable":
      return [
        "This deal cannot be won",
        "The solver has ruled out every way to play it. No move was to blame.",
      ];
    case "unknown":
      return [
        "The solver cannot tell",
        "There were more ways to play this game than it had time to try. It may or may not have been lost by one move.",
      ];
    case "won":
      return ["This game was won", "There is nothing to mend."];
  }
}

export function Verdict({ review: { data, error }, rescuing, practice, onShow, onRetry }: Props) {
  const waiting = error
    ? ["No review for now", error.message]
    : ["The solver is looking…", "It can take a few seconds."];
  const [headline, text] = data ? wordsFor(data) : waiting;
  return (
    <section class="panel stack review" aria-label="Review">
      <div role="status">
        <h2>{headline}</h2>
        <p class="small muted">{text}</p>
      </div>
      {data?.verdict === "mistake" && (
        <div class="review-moves">
          <button type="button" class="review-played" aria-pressed={!rescuing} onClick={() => onShow("game")}>
            <span class="eyebrow">Played</span> {moveWords(data.played)}
          </button>
          <button
            type="button"
            class="review-better"
            aria-pressed={rescuing}
            onClick={() => onShow("better")}
          >
            <span class="eyebrow">Better</span> {moveWords(data.better)}
          </button>
        </div>
      )}
      {data && data.verdict !== "unwinnable" && (
        <div class="row">
          <a class="button primary" href={practice}>
            Try again from here
          </a>
          {data.line && (
            <button type="button" class="button" onClick={() => onShow("win")}>
              Play out the win
            </button>
          )}
          {rescuing && data.verdict === "winnable" && (
            <button type="button" class="button quiet" onClick={() => onShow("game")}>
              Back to the game
            </button>
          )}
        </div>
      )}
      {!data && error && (
        <button type="button" class="button" onClick={onRetry}>
          Ask again
        </button>
      )}
    </section>
  );
}
