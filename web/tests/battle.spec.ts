import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { copied, download, findingOf, inspect, test, visit, warodds } from "./helpers";

const SIDES = "chaos empire --points 1000";

test("a battle is the command line's, and can be played, stepped and looked into", async ({ page }, info) => {
  const line = `roll battle ${SIDES} --seed 7`;
  const story = warodds([...line.split(" "), "--format", "markdown", "--log", info.outputPath("log.json")]);
  const log = JSON.parse(readFileSync(info.outputPath("log.json"), "utf8"));
  const standsIn = (frame: { stands: Record<string, unknown[]> }) => Object.values(frame.stands).flat().length;
  const phase = page.locator("#phase");
  await visit(page, line);
  await expect(phase).toHaveText("Deployment");
  await expect(page.locator(".unit rect")).toHaveCount(standsIn(log.frames[0]));
  const beforeCommand = (text: string) => text.split("To roll the same again")[0];
  expect(beforeCommand(await copied(page, "Copy Markdown"))).toBe(beforeCommand(story));

  const unit = page.locator(".unit", { has: page.locator("rect") }).last();
  await unit.locator("circle").click({ force: true });
  await expect(page.locator(".unit-details")).toContainText(/\d of \d stands/);
  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(phase).toContainText("Turn 1");
  await expect(page.locator(".story [aria-current]")).toContainText("Turn 1");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByLabel("Moment of the battle")).not.toHaveValue("1");
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await page.getByLabel("Moment of the battle").press("End");
  await expect(page.locator(".unit rect")).toHaveCount(standsIn(log.frames.at(-1)));
  await page.getByRole("button", { name: /^Turn/ }).last().click();
  await inspect(page, "battle");
  expect((await download(page, "Download PNG")).subarray(1, 4).toString()).toBe("PNG");
});

test("a thousand battles, shared among workers, give the command line's figures", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await visit(page, `roll battle ${SIDES} --seed 7`);
  await page.getByRole("button", { name: "Run a thousand battles" }).click();
  const line = `battle ${SIDES} --trials 1000`;
  await expect(page.locator("#odds")).toHaveText(findingOf(line));
  await expect(page.getByRole("button", { name: "Run a thousand more" })).toBeEnabled();
  expect((await download(page, "Download CSV")).toString()).toBe(warodds([...line.split(" "), "--format", "csv"]));
  await inspect(page, "odds");
});
