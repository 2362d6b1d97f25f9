import type { Feature } from "../../ui/feature";
import { NavLink } from "../../ui/Page";

export const daily: Feature = {
  routes: { daily: { load: () => import("./Daily").then((m) => m.Daily) } },
  slots: { nav: () => <NavLink path="daily">Daily deal</NavLink>, homeWays: DailyCard },
};

function DailyCard() {
  return (
    <section class="panel">
      <h2>Daily deal</h2>
      <p class="small muted">The same deal for everyone today, and one attempt each.</p>
      <a class="button" href="daily">
        Today’s deal
      </a>
    </section>
  );
}
