// Runs the crate off the page's thread. The first message is the compiled module; each later one is a request.

import { initSync, respond } from "../../generated/warodds_web";

Object.assign(globalThis, { reportProgress: (fraction: number): void => postMessage(fraction) });

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data === "string") postMessage(respond(data));
  else initSync({ module: data });
};
