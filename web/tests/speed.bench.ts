// Times the site and the command line in turn, each on one core, and prints the ratios. It passes whatever they are.

import { expect, type Page } from "@playwright/test";
import { test, visit, warodds } from "./helpers";

const BATTLES = 1000;

function nativeMs(line: string): number {
  const start = performance.now();
  warodds([...line.split(" "), "--threads", "1"]);
  return performance.now() - start;
}

/** From typing a value into a field until the new chart can be painted. */
function redrawMs(page: Page, label: string, value: number): Promise<number> {
  return page.getByLabel(label, { exact: true }).evaluate(async (field: HTMLInputElement, typed) => {
    const chart = document.querySelector(".chart") as HTMLImageElement;
    const changed = new Promise((resolve) => new MutationObserver(resolve).observe(chart, { attributes: true }));
    const start = performance.now();
    field.value = typed;
    field.dispatchEvent(new Event("input"));
    await changed;
    await chart.decode();
    return performance.now() - start;
  }, String(value));
}

function report(job: string, site: number[], native: number[]): void {
  const [siteMs, commandMs] = [Math.min(...site), Math.min(...native)];
  const ratio = (siteMs / commandMs).toFixed(2);
  console.log(`${job}: site ${siteMs.toFixed(0)} ms, command line ${commandMs.toFixed(0)} ms, ${ratio} times as long`);
}

test.beforeEach(({ page }) =>
  page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })),
);

test("an edit of the racial table", async ({ page }, info) => {
  const line = "balance --price-draws 0";
  await visit(page, line, "&page=rules");
  await expect(page.locator(".chart")).toBeVisible();
  const [site, native]: [number[], number[]] = [[], []];
  for (let round = 0; round < 20; round++) {
    const dice = 1 + (round % 2);
    site.push(await redrawMs(page, "Chaos Attack", dice));
    native.push(nativeMs(`${line} --set races.chaos.attack=${dice} --chart ${info.outputPath("chart.svg")}`));
  }
  report("Standings", site, native);
});

test("battles", async ({ page }) => {
  await visit(page, `battle chaos empire --trials ${BATTLES} --seed 1`);
  await expect(page.locator(".chart")).toBeVisible();
  const [site, native]: [number[], number[]] = [[], []];
  for (const seed of [2, 3, 4]) {
    site.push(await redrawMs(page, "Seed", seed));
    native.push(nativeMs(`battle chaos empire --trials ${BATTLES} --seed ${seed}`));
  }
  report(`${BATTLES} battles`, site, native);
});
