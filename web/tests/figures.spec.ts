// The same ask gives the same figures here as on the command line.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { download, test, visit, warodds } from "./helpers";

/** These keep the slowest questions short. The others are asked just as their examples are. */
const SHORTER: Record<string, string> = {
  battle: "--trials 80",
  brief: "--trials 40",
  prices: "--trials 200",
  tune: "--price-draws 4",
};

/** Each question's example, from the command line's help. */
function examples(): string[] {
  const questions = warodds([]).split("\nTools")[0] ?? "";
  return [...questions.matchAll(/^ {8,}warodds (.+)$/gm)].map(([, line = ""]) => line.replace(/ --save \S+/, ""));
}

test("every question's rows are those of the command line, to the last digit", async ({ page }, info) => {
  test.setTimeout(900_000);
  const folder = info.outputPath();
  warodds(["init", folder]);
  const lines = examples();
  expect(lines.length).toBeGreaterThan(20);
  await page.goto("/");
  for (const example of lines) {
    const name = example.split(" ")[0] ?? "";
    const line = `${example} ${SHORTER[name] ?? ""}`.trim();
    await test.step(line, async () => {
      // Picking the question brings its example files into the address, and they are kept for the shorter line.
      await page.getByLabel("Question").selectOption(name);
      await visit(page, line, `&page=odds${/&files=.*/.exec(page.url())?.[0] ?? ""}`);
      await expect(page.locator("[aria-busy=false] code")).toContainText(`warodds ${name}`);
      const csv = (await download(page, "Download CSV")).toString();
      expect.soft(csv, line).toBe(warodds([...line.split(" "), "--format", "csv"], folder));
    });
  }
});

test("at most 3 MB, compressed, is fetched before the first answer", async ({ page }) => {
  const fetched = new Set(["index.html"]);
  page.on("request", (request) => fetched.add(request.url().split("/").at(-1) ?? ""));
  await page.goto("/");
  await expect(page.locator("#finding")).toBeVisible();
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((file) => fetched.has(file.name));
  expect(files.some((file) => file.name.endsWith(".wasm"))).toBe(true);
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  console.log(`${(bytes / 1e6).toFixed(2)} MB before the first answer`);
  expect(bytes).toBeLessThan(3e6);
});
