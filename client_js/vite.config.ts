import { defineConfig } from "vite";
import { compileMessages } from "./scripts/text/plugin.js";

export default defineConfig({
  // Relative addresses let a proxy serve the client under any path.
  base: "./",
  plugins: [compileMessages],
  build: {
    outDir: "../server/samedeal/static",
    emptyOutDir: true,
    // The content security policy allows files from this host only, so nothing becomes a data: address.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The wait for a language would split the first load into many files, which Safari may run out of order.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "client", tags: ["$initial"] }] } } },
  },
});
