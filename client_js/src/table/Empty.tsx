import type { ComponentChildren } from "preact";
import { cardNamed } from "../rules";
import { PlayingCard } from "./index";

export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="empty stack">
      <div class="empty-cards">
        {["AC", "AH", "AS"].map((name) => (
          <PlayingCard key={name} card={cardNamed(name)} />
        ))}
      </div>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
