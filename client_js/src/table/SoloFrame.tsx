import "./solo.css";
import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { useTitle } from "../ui/Page";
import { useRootData } from "../ui/useRootData";

interface Props {
  title: string;
  back: { label: string; go: () => void };
  note: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** The whole screen, for a table that has no race around it. */
export function SoloFrame({ title, back, note, action, children }: Props) {
  useTitle(title);
  useRootData("screen", "solo");
  return (
    <div class="solo">
      <header class="solo-bar">
        <button type="button" class="button quiet" onClick={back.go}>
          <Icon name="back" /> {back.label}
        </button>
        <div class="solo-title">
          <h1 class="truncate">{title}</h1>
          <p class="truncate" role="status">
            {note}
          </p>
        </div>
        {action}
      </header>
      <main>{children}</main>
    </div>
  );
}
