import { expect } from "@playwright/test";
import { errorOf, findingOf, inspect, test, visit } from "./helpers";

test("the first screen answers, follows the form, and survives Back and reload", async ({ page }) => {
  const finding = page.locator("#finding");
  await page.goto("/");
  await expect(finding).toHaveText(findingOf("contest chaos"));
  await inspect(page, "first");

  await page.getByLabel("Opponent", { exact: true }).selectOption("empire");
  // Six dice beat three in 191 rolls of 256.
  await expect(finding).toContainText("74.6%");
  await page.getByLabel("Strategy", { exact: true }).selectOption("scouts");
  await page.getByRole("button", { name: "More: Pool" }).click();
  const asked = findingOf("contest chaos empire --strategy scouts --pool 1");
  await expect(finding).toHaveText(asked);

  await page.getByRole("button", { name: "Will my charge win?" }).click();
  await expect(finding).toContainText("Knights");
  await page.goBack();
  await expect(finding).toHaveText(asked);
  await page.reload();
  await expect(finding).toHaveText(asked);
  await expect(page.getByLabel("Pool", { exact: true })).toHaveValue("1");
});

test("a question is picked, given units and a ground from lists, and swept", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Question").selectOption("fight");
  await page.getByLabel("Charger", { exact: true }).selectOption("chaos:chaos-warriors");
  await page.getByLabel("Ground", { exact: true }).selectOption("wall");
  await page.getByText("What if").click();
  await page.getByLabel("Sweep", { exact: true }).selectOption("opponent_support");
  await page.getByLabel("Values of opponent_support").fill("0..3");
  await expect(page.locator("#finding")).toHaveText(
    findingOf("fight chaos:chaos-warriors empire:halberdiers --ground wall --sweep opponent_support=0..3"),
  );
  await inspect(page, "sweep");
});

test("an error is the command line's, beside the field at fault", async ({ page }) => {
  const beside = (label: string) => page.locator(".field", { has: page.getByLabel(label, { exact: true }) });
  await visit(page, "contest chaos empier");
  await expect(beside("Opponent").getByRole("alert")).toHaveText(errorOf("contest chaos empier"));
  await inspect(page, "error");
  await page.getByLabel("Opponent", { exact: true }).selectOption("empire");
  await page.getByLabel("Pool", { exact: true }).fill("99");
  await expect(beside("Pool").getByRole("alert")).toHaveText(errorOf("contest chaos empire --pool 99"));
  await expect(page.locator("#finding")).toHaveCount(0);
});

test("long work waits for a tap, shows progress, and can be cancelled", async ({ page }) => {
  await visit(page, "contest chaos empire --trials 1000000000000");
  await page.getByRole("button", { name: "Run it" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await page.getByLabel("Trials", { exact: true }).fill("1000");
  await expect(page.locator("#finding")).toContainText("74.6%");
});

test("text from a link stays text", async ({ page }) => {
  const name = "<img src=x id=planted>";
  await visit(page, `contest chaos orcs --set 'races.orcs.name=${name}'`);
  await expect(page.locator("#finding")).toContainText(name);
  await expect(page.locator("#planted")).toHaveCount(0);
  await expect(page.locator(".chart")).not.toHaveJSProperty("naturalWidth", 0);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline", async ({ page, context }) => {
    await page.goto("/");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await visit(page, "contest chaos empire");
    await page.reload();
    await expect(page.locator("#finding")).toContainText("74.6%");
  });
});
