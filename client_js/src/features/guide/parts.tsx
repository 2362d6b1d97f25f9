import type { ComponentChildren } from "preact";

export function Topic({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="guide-topic">
      <h2>{title}</h2>
      <div class="stack">{children}</div>
    </section>
  );
}

export function Terms({ of }: { of: [term: string, meaning: ComponentChildren][] }) {
  return (
    <dl class="guide-terms">
      {of.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
