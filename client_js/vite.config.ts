import { defineConfig, type Plugin, type Rolldown } from "vite";
import { compileMessages } from "./scripts/text/plugin.js";

const everyLanguage: Plugin = {
  name: "every-language",
  enforce: "pre",
  resolveId(source, importer) {
    return source === "./language" ? this.resolve("./language.worker", importer) : null;
  },
};

// The wait for a language would split the first load into many files, which Safari may run out of order.
const ONE_FIRST_FILE: Rolldown.OutputOptions = {
  codeSplitting: { groups: [{ name: "client", tags: ["$initial"] }] },
};

export default defineConfig({
  // Relative addresses let a proxy serve the client under any path.
  base: "./",
  plugins: [compileMessages()],
  worker: {
    plugins: () => [compileMessages(), everyLanguage],
    // A service worker's address is its identity, and its folder is its scope.
    rolldownOptions: { output: { entryFileNames: "[name].js" } },
  },
  builder: {},
  environments: {
    client: {
      build: {
        emptyOutDir: true,
        // The typeface and the libraries may be passed on only with their licences.
        license: { fileName: "licences.txt" },
        rolldownOptions: {
          output: {
            ...ONE_FIRST_FILE,
            // The first file lists all the others, so their names would cost every visitor. Languages keep theirs.
            assetFileNames: "assets/[hash][extname]",
            chunkFileNames: ({ name, facadeModuleId }) =>
              name === "client" || facadeModuleId?.endsWith(".json")
                ? "assets/[name]-[hash].js"
                : "assets/[hash].js",
          },
        },
      },
    },
    // Strangers may fetch the passphrase form's files and no others, so it shares none with the client.
    passphrase: {
      consumer: "client",
      build: {
        assetsDir: "door",
        emptyOutDir: false,
        copyPublicDir: false,
        rolldownOptions: { input: "passphrase.html", output: ONE_FIRST_FILE },
      },
    },
  },
  build: {
    outDir: "../server/samedeal/static",
    // The content security policy allows files from this host only, so nothing becomes a data: address.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
