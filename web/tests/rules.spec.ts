import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { download, errorOf, findingOf, inspect, test, visit } from "./helpers";

const STANDINGS = "balance --price-draws 0";

test("the standings follow the grid and the dice, and the rules are saved and loaded", async ({ page }, info) => {
  const finding = page.locator("#finding");
  await page.goto("/");
  await page.getByRole("link", { name: "House rules" }).click();
  await expect(finding).toHaveText(findingOf(STANDINGS));
  await page.getByLabel("Chaos Attack").fill("1");
  await page.getByLabel("A new race's name").fill("Sea Raiders");
  await page.getByRole("button", { name: "Add race" }).click();
  await page.getByLabel("Sea Raiders Scouts").fill("3");
  await page.getByText("The Strategy Dice").click();
  await page.getByLabel("Pool size", { exact: true }).fill("4");
  const edited = findingOf(
    `${STANDINGS} --set races.chaos.attack=1 --set races.sea-raiders.scouts=3 --set strategy.pool_size=4`,
  );
  await expect(finding).toHaveText(edited);
  await inspect(page, "rules");

  const saved = info.outputPath("house-rules.toml");
  writeFileSync(saved, await download(page, "Save house rules"));
  expect(findingOf(`${STANDINGS} --rules house-rules.toml`, info.outputDir)).toBe(edited);
  await page.getByLabel("Compare with the printed rules").check();
  await expect(finding).toHaveText(findingOf(`${STANDINGS} --compare house-rules.toml`, info.outputDir));

  await page.getByRole("button", { name: "Back to the printed rules" }).click();
  await expect(page.getByLabel("Chaos Attack")).toHaveValue("3");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Load house rules" }).click();
  await (await chooser).setFiles(saved);
  await expect(finding).toHaveText(edited);
  await expect(page.getByLabel("Sea Raiders Scouts")).toHaveValue("3");

  await page.getByRole("link", { name: "Odds" }).click();
  await expect(finding).toHaveText(findingOf("contest chaos --rules house-rules.toml", info.outputDir));
});

test("a wrong rule is explained where it was typed", async ({ page }) => {
  await visit(page, STANDINGS, "&page=rules");
  await page.getByText("The Strategy Dice").click();
  await page.getByLabel("Success", { exact: true }).fill("9");
  const field = page.locator(".field", { has: page.getByLabel("Success", { exact: true }) });
  await expect(field.getByRole("alert")).toHaveText(errorOf("rules --set strategy.success=9"));
});

test("the tuner's proposal becomes the house rules", async ({ page }, info) => {
  const line = "tune --moves 2 --price-draws 0";
  await visit(page, line, "&page=rules");
  await expect(page.locator("#finding")).toHaveText(findingOf(`${line} --save ${info.outputPath("house-rules.toml")}`));
  await inspect(page, "tuner");
  await page.getByRole("button", { name: "Make these my house rules" }).click();
  await expect(page.locator("#finding")).toHaveText(
    findingOf(`${STANDINGS} --compare house-rules.toml`, info.outputDir),
  );
  await expect(page.locator(".race-grid .changed")).not.toHaveCount(0);
});
