import { type Feature, LazyPart } from "../../ui/feature";

const loadPlace = () => import("./Attempt").then((m) => m.PlaceToday);

export const daily: Feature = {
  routes: { daily: { load: () => import("./Daily").then((m) => m.Daily) } },
  slots: {
    results: ({ room: { occasion, settings } }) =>
      occasion.kind === "daily" ? (
        <LazyPart load={loadPlace} props={{ game: settings.game, day: occasion.day }} />
      ) : null,
  },
};
