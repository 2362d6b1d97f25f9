import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { NamePrompt } from "../ui/NamePrompt";
import { DeadEnd, Loading, Page } from "../ui/Page";
import { here, match } from "../ui/router";
import { Toasts } from "../ui/toasts";
import { ROUTES } from "./routes";

type Params = Record<string, string>;

export function App() {
  return (
    <>
      <Routed />
      <NamePrompt />
      <Toasts />
    </>
  );
}

function Routed() {
  const { path } = here.value;
  for (const [pattern, route] of Object.entries(ROUTES)) {
    const params = match(pattern, path);
    if (!params) continue;
    if ("load" in route) return <Lazy key={path} load={route.load} params={params} />;
    const Shown = route as ComponentType<Params>;
    return <Shown key={pattern} {...params} />;
  }
  return <DeadEnd title="No such page">Check the address, or start from the home page.</DeadEnd>;
}

function Lazy({ load, params }: { load: () => Promise<unknown>; params: Params }) {
  const [loaded, setLoaded] = useState<{ Shown: ComponentType<Params> } | "failed">();
  useEffect(() => {
    load().then(
      (page) => setLoaded({ Shown: page as ComponentType<Params> }),
      () => setLoaded("failed"),
    );
  }, [load]);
  if (loaded === "failed") {
    return (
      <DeadEnd title="This page did not load" action={{ label: "Reload", run: () => location.reload() }}>
        The connection dropped, or the server has been upgraded.
      </DeadEnd>
    );
  }
  if (loaded) return <loaded.Shown {...params} />;
  return (
    <Page>
      <Loading />
    </Page>
  );
}
