import type { ComponentType } from "preact";
import { t } from "../i18n";
import { Features, useLoaded } from "../ui/feature";

import { NamePrompt } from "../ui/NamePrompt";
import { ErrorPage, LoadingPage, MastheadDialogs, NotLoaded } from "../ui/Page";
import { currentUrl, match } from "../ui/router";
import { Toasts } from "../ui/toasts";
import { FEATURES } from "./features";

type Params = Record<string, string>;

const ROUTES = FEATURES.flatMap(({ routes }) => Object.entries(routes));

export function App() {
  return (
    <Features value={FEATURES}>
      <Routed />
      <MastheadDialogs />
      <NamePrompt />
      <Toasts />
    </Features>
  );
}

function Routed() {
  const { path } = currentUrl.value;
  for (const [pattern, route] of ROUTES) {
    const params = match(pattern, path);
    if (!params) continue;
    if ("load" in route) return <Lazy key={path} load={route.load} params={params} />;
    const Shown = route as ComponentType<Params>;
    return <Shown key={pattern} {...params} />;
  }
  return (
    <ErrorPage title={t("No such page")}>{t("Check the address, or start from the home page.")}</ErrorPage>
  );
}

function Lazy({ load, params }: { load: () => Promise<unknown>; params: Params }) {
  const Shown = useLoaded(load as () => Promise<ComponentType<Params>>);
  if (Shown === "failed") return <NotLoaded />;
  return Shown ? <Shown {...params} /> : <LoadingPage />;
}
