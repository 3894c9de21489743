import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../actio_gateway/static",
    emptyOutDir: true,
    // The content security policy allows no inline asset.
    assetsInlineLimit: 0,
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rollupOptions: {
      // Libraries change seldom, so a rebuild adds little to the repository's history.
      output: { manualChunks: (id) => (/node_modules.*js$/.test(id) ? "libraries" : undefined) },
      onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning),
    },
  },
  server: { proxy: { "^/(v1/|ready)": "http://127.0.0.1:8400" } },
});
