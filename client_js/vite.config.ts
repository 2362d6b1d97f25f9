import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let a proxy serve the client under any path.
  base: "./",
  build: {
    outDir: "../server/samedeal/static",
    emptyOutDir: true,
    // The content security policy allows files from this host only, so nothing becomes a data: address.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
