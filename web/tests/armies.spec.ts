import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { drop, findingOf, inspect, test } from "./helpers";

const ORCS = "Orcs\n6 Orc Warriors\n2 Boar Riders\nGeneral\nOrc Hero\n";
const DWARFS = "Dwarfs\n4 Warriors\n2 Handgunners\nGeneral\n";

test("two lists are understood, briefed and sent to battle", async ({ page }, info) => {
  writeFileSync(info.outputPath("army.txt"), ORCS);
  writeFileSync(info.outputPath("opponent-army.txt"), DWARFS);
  const mine = page.getByRole("region", { name: "Your army" });
  await page.goto("/");
  await page.getByRole("link", { name: "Armies" }).click();
  await mine.getByRole("textbox").fill("Orcs\n6 Orc Worriers of Doom");
  await expect(mine.getByRole("alert")).toContainText("Orc Worriers of Doom");
  await mine.getByRole("textbox").fill(ORCS);
  await drop(page, "#opponent-list", "dwarfs.txt", Buffer.from(DWARFS));
  await expect(page.locator(".understood")).toHaveText([
    findingOf("army army.txt", info.outputDir),
    findingOf("army opponent-army.txt", info.outputDir),
  ]);
  await mine.getByText("What was understood").click();
  await expect(mine.getByRole("table").first()).toContainText("Boar Riders");
  await page.getByText("Trials and seed").click();
  await page.getByLabel("Trials", { exact: true }).fill("40");
  await expect(page.locator("#finding")).toHaveText(
    findingOf("brief army.txt opponent-army.txt --trials 40", info.outputDir),
  );
  await inspect(page, "armies");

  await page.getByRole("button", { name: "Watch them fight" }).click();
  await expect(page.locator("#phase")).toHaveText("Deployment");
  await expect(page.getByLabel("Unit", { exact: true })).toContainText("Boar Riders");
});
