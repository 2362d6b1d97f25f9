/** Holds the direction of imports. */

/** From the bottom up. A folder imports only from those before it. */
const LAYERS = ["storage", "i18n", "rules", "protocol", "session", "ui", "table", "features", "app"];

/** The other features that each may import. One that is not here imports none. Never list two both ways. */
const USES = {
  accounts: ["rooms"],
  analysis: ["games", "rooms", "rankings"],
  clubs: ["guide", "rooms", "rankings"],
  daily: ["guide", "rooms", "rankings"],
  games: ["guide"],
  home: ["clubs", "games", "guide", "rooms"],
  rankings: ["rooms"],
  rooms: ["games", "guide"],
  tournaments: ["guide", "rooms"],
};

const oneOf = (names) => `(${names.join("|")})`;

const forbidden = [
  { name: "no-cycle", from: {}, to: { circular: true } },
  { name: "no-unresolved", from: {}, to: { couldNotResolve: true, path: "^\\." } },
  { name: "no-folder-outside-the-layers", from: { path: `^src/(?!${oneOf(LAYERS)}/|main\\.tsx$)` }, to: {} },
  ...LAYERS.map((layer, index) => ({
    name: "no-upward-import",
    from: { path: `^src/${layer}/` },
    to: { path: `^src/(?!${oneOf(LAYERS.slice(0, index + 1))}/)` },
  })),
  ...Object.entries(USES).map(([feature, used]) => ({
    name: "feature-not-in-USES",
    from: { path: `^src/features/${feature}/` },
    to: { path: `^src/features/(?!${oneOf([feature, ...used])}/)` },
  })),
  {
    name: "feature-not-in-USES",
    from: { path: "^src/features/([^/]+)/", pathNot: `^src/features/${oneOf(Object.keys(USES))}/` },
    to: { path: "^src/features/", pathNot: "^src/features/$1/" },
  },
];

export default {
  forbidden: forbidden.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    exclude: "node_modules",
    // Types tie files together as much as values do.
    tsPreCompilationDeps: true,
  },
};
