import { list, t } from "../../i18n";
import { cardNamed, cardWords } from "../../rules";
import { PlayingCard } from "../../table";

interface Props {
  /** Cards by name, bottom first. A bar comes before those that move, and `??` lies face down. */
  from: string;
  /** Empty for an empty pile. */
  onto: string;
  /** Whether the cards go to a foundation, where they lie squarely. */
  home?: boolean;
  refused?: boolean;
  children: string;
}

const namesIn = (pile: string): string[] => pile.split(/[ |]/).filter(Boolean);
const inWords = (names: string[]): string => list(names.map((name) => cardWords(cardNamed(name))));

/** One move, drawn with real cards. */
export function Example({ from, onto, home, refused, children }: Props) {
  const moving = namesIn(from.slice(from.indexOf("|") + 1));
  const [cards, target] = [inWords(moving), inWords(namesIn(onto).slice(-1))];
  const label = target
    ? t("{cards} onto {target}", { cards, target })
    : t("{cards} onto an empty pile", { cards });
  return (
    <figure class="guide-example">
      <div class="guide-move felt" role="img" aria-label={label}>
        <Pile names={namesIn(from)} moving={moving} />
        <span class="guide-arrow" data-sign={refused ? "✕" : "→"} />
        <Pile names={namesIn(onto)} moving={[]} home={home} />
      </div>
      <figcaption class="small">
        <strong class={refused ? "guide-no" : "guide-yes"}>{refused ? t("No.") : t("Yes.")}</strong>{" "}
        {children}
      </figcaption>
    </figure>
  );
}

function Pile({ names, moving, home }: { names: string[]; moving: string[]; home?: boolean }) {
  return (
    <div class={home ? "guide-pile home" : "guide-pile"} data-label={home ? t("Foundation") : undefined}>
      {names.map((name, index) => (
        <div key={index} class={name === "??" ? "down" : moving.includes(name) ? "moving" : undefined}>
          {name !== "??" && <PlayingCard card={cardNamed(name)} />}
        </div>
      ))}
    </div>
  );
}
