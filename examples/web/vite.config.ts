import { defineConfig } from "vite";

export default defineConfig({
  // Relative links, so that the built files work from any folder of a site.
  base: "./",
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 4000 },
});
