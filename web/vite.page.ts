import { loadEnv, type UserConfig } from "vite";

/** How the page in the folder of that name is built, and how its dev server reaches a running demo. */
export function page(name: string): UserConfig {
  const target = `http://${loadEnv("development", ".", "LARDER_").LARDER_LISTEN ?? "127.0.0.1:8080"}`;
  return {
    base: `/${name}/`,
    cacheDir: `../node_modules/.cache/vite-${name}`,
    build: {
      outDir: `../dist/${name}`,
      emptyOutDir: true,
      license: true, // for the archives' THIRD-PARTY.md
      reportCompressedSize: false,
      chunkSizeWarningLimit: 5000, // the Monaco editor is one large piece
      // Libraries mark their modules "use client", which means nothing in a browser.
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
    worker: { format: "es" },
    server: { proxy: { "/graphql": { target, ws: true }, "/demo": target, "/trace": target } },
  };
}
