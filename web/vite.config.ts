import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of this build's files. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_options, bundle) {
      const files = [...new Set(["./", "index.html", ...Object.keys(bundle), ...readdirSync("public")])];
      // Built files have their content's hash in their names, so the list changes whenever they do.
      const build = createHash("sha256").update(files.join()).update(readFileSync("index.html")).digest("hex");
      const header = `const BUILD = "${build.slice(0, 16)}";\nconst FILES = ${JSON.stringify(files)};\n`;
      this.emitFile({ type: "asset", fileName: "offline.js", source: header + readFileSync("offline.js", "utf8") });
    },
  };
}

export default defineConfig({
  // Relative addresses let the site live in any folder of any host.
  base: "./",
  plugins: [offline()],
  worker: { format: "es" },
  build: { assetsInlineLimit: 0 },
});
