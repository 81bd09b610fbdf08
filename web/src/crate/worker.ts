// Runs the crate off the page's thread. The first message is the compiled module; each later one is a request.

import { initSync, respond } from "../../generated/warodds_web";

/** Each report redraws the page, so quick work sends none. */
const REPORT_EVERY_MS = 200;
let lastReport = 0;

function reportProgress(fraction: number): void {
  if (performance.now() - lastReport < REPORT_EVERY_MS) return;
  lastReport = performance.now();
  postMessage(fraction);
}

// The module calls it by this name.
Object.assign(globalThis, { reportProgress });

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  lastReport = performance.now();
  if (typeof data === "string") postMessage(respond(data));
  else initSync({ module: data });
};
