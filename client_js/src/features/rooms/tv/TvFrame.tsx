import "./tv.css";
import type { ComponentChildren } from "preact";
import { ConnectionNotice } from "../../../ui/ConnectionNotice";
import { useTitle } from "../../../ui/Page";
import { useRootData } from "../../../ui/useRootData";
import { useWakeLock } from "../race/useWakeLock";

interface Props {
  title: string;
  /** At the far end of the title's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** Fills the screen and keeps it on. Within it a rem is a 45th of the height, at any resolution. */
export function TvFrame({ title, aside, children }: Props) {
  useTitle(title);
  useWakeLock();
  useRootData("screen", "tv");
  return (
    <main class="tv">
      <header class="tv-head">
        <img src="icon.svg" alt="" />
        <h1 class="truncate">{title}</h1>
        {aside}
      </header>
      {children}
      <ConnectionNotice />
    </main>
  );
}
