/** How a feature joins the client: its pages, and what it shows in other features' pages. */

import { type ComponentType, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { loadLazyMessages } from "../i18n/lazyMessages";
import type { RaceView, RoomView } from "../protocol";
import type { Subscription } from "../session/subscription";

/** The places that any feature may add to, each with the props that it hands over. */
interface Slots {
  /** The masthead's links. */
  nav: object;
  /** The dialog that the name in the masthead opens, if this browser has several players. */
  switchPlayer: { onDone: () => void };
  /** Wherever someone who has played before may need their player on this device. */
  signIn: { onSignedIn?: () => void };
  /** Above every page but the card table. */
  banner: object;
  /** At the top of the home page. */
  homeLead: object;
  /** The home page, below the ways to play. */
  home: object;
  /** Beside the table, under the standings. */
  race: { subscription: Subscription; race: RaceView };
  /** Under the podium of a race's results: lines of text, and buttons to go beside the main one. */
  results: { subscription: Subscription; room: RoomView; race: RaceView };
  /** At the end of a race's results. */
  afterResults: { subscription: Subscription; race: RaceView };
  /** Among the settings on one's own page. */
  account: object;
  /** On a club's page, under its room. */
  club: { club: string; organiser: boolean };
}

type Load<Props> = () => Promise<ComponentType<Props>>;

/** A component that comes with the first load, or one that is fetched when it is first shown. */
type Part<Props> = ComponentType<Props> | { load: Load<Props> };

export interface Feature {
  /** Pages by pattern. A page's props are the `:names` in its pattern. */
  routes: Record<string, Part<never>>;
  slots?: { [Name in keyof Slots]?: Part<Slots[Name]> };
}

export const Features = createContext<readonly Feature[]>([]);

/** Renders every feature's component for one slot, in the order of the features. */
export function Slot<Name extends keyof Slots>({ name, ...rest }: { name: Name } & Slots[Name]) {
  const props: object = rest;
  return useContext(Features).map(({ slots }, index) => {
    const Shown = slots?.[name] as Part<object> | undefined;
    if (!Shown) return null;
    if ("load" in Shown) return <LazyPart key={index} load={Shown.load} props={props} />;
    return <Shown key={index} {...props} />;
  });
}

/** A lazily loaded component that renders nothing while it loads, or if loading fails. */
export function LazyPart<Props extends object>({ load, props }: { load: Load<Props>; props: Props }) {
  const Shown = useLoaded(load);
  return Shown && Shown !== "failed" && <Shown {...props} />;
}

let lastLoad: Promise<unknown> | undefined;

/** Loads one part at a time. Safari can hand over a module before it has run, if two imports need it at once (WebKit bug 242740). */
export function loadPart<Props>(load: Load<Props>): Promise<ComponentType<Props>> {
  const loading = Promise.resolve(lastLoad).then(loadLazyMessages).then(load);
  lastLoad = loading.catch(() => {});
  return loading;
}

export function useLoaded<Props>(load: Load<Props>): ComponentType<Props> | "failed" | undefined {
  const [loaded, setLoaded] = useState<ComponentType<Props> | "failed">();
  useEffect(() => {
    loadPart(load).then(
      (component) => setLoaded(() => component),
      () => setLoaded("failed"),
    );
  }, [load]);
  return loaded;
}
