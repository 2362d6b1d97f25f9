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
const inWords = (names: string[]): string => names.map((name) => cardWords(cardNamed(name))).join(", ");

/** One move, drawn with real cards. */
export function Example({ from, onto, home, refused, children }: Props) {
  const moving = namesIn(from.slice(from.indexOf("|") + 1));
  const target = inWords(namesIn(onto).slice(-1)) || "an empty pile";
  return (
    <figure class="guide-example">
      <div class="guide-move felt" role="img" aria-label={`${inWords(moving)} onto ${target}`}>
        <Pile names={namesIn(from)} moving={moving} />
        <span class="guide-arrow" data-sign={refused ? "✕" : "→"} />
        <Pile names={namesIn(onto)} moving={[]} home={home} />
      </div>
      <figcaption class="small">
        <strong class={refused ? "guide-no" : "guide-yes"}>{refused ? "No." : "Yes."}</strong> {children}
      </figcaption>
    </figure>
  );
}

function Pile({ names, moving, home }: { names: string[]; moving: string[]; home?: boolean }) {
  return (
    <div class={home ? "guide-pile home" : "guide-pile"}>
      {names.map((name, index) => (
        <div key={index} class={name === "??" ? "down" : moving.includes(name) ? "moving" : undefined}>
          {name !== "??" && <PlayingCard card={cardNamed(name)} />}
        </div>
      ))}
    </div>
  );
}
