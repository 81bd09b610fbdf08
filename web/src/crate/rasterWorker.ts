// Turns one SVG into a PNG, off the page's thread.

import start, { png } from "../../generated/warodds_raster";
import address from "../../generated/warodds_raster_bg.wasm?url";

self.onmessage = async ({ data }: MessageEvent<string>): Promise<void> => {
  try {
    await start({ module_or_path: address });
    postMessage(png(data));
  } catch (error) {
    postMessage(`The picture could not be drawn: ${error instanceof Error ? error.message : error}`);
  }
};
