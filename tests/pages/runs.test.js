// The page of a scored problem's runs.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { Workspace, overflowsSideways } from "./harness.js";

let workspace, file;

before(async () => {
  workspace = await Workspace.start();
  const source = fs.readFileSync(path.join(workspace.folder, "src/bin/cost.rs"), "utf8");
  const play = (printed, words, status = 0) => {
    workspace.write("src/bin/cost.rs", source.replace('"{cost}"', `"{}", ${printed}`));
    workspace.cpkit(["test", "cost", ...words], { status });
  };
  workspace.write("tests/cases/cost/problem.toml", 'goal = "min"\nconvention = "scorer"\nchecker = ["sh", "-c", "echo Score = $(cat \\"$1\\")"]');
  for (let seed = 1; seed <= 8; seed++) workspace.write(`tests/cases/cost/in/${seed}.txt`, `${100 * seed}`);
  play("cost", ["--save", "<b>base"]);
  play("if cost == 800 { panic!() } else { cost / 2 }", [], 1);
  play("if cost == 100 { 101 } else { cost * 9 / 10 }", []);
  file = workspace.show(["cost"]);
});
after(() => workspace.stop());

const cellsOfRow = (page, table, row) => page.locator(`${table} tr`).nth(row).locator("td").allTextContents();

test("the latest run is compared with the saved one, case by case", async (t) => {
  const page = await workspace.open(t, file);
  assert.deepEqual(await page.locator("#run-rows td:first-child").allTextContents(), ["best", "run 3", "run 2", "<b>base"]);
  assert.equal(await page.textContent("#conclusion"), "better than <b>base, by more than noise");
  assert.match(await page.innerText("#figures"), /Mean\s+406.38\s+baseline 450.*7, 0, 1/s);
  assert.deepEqual(await cellsOfRow(page, "#case-rows", 0), ["1", "101", "100", "1.00% worse", "50", "cpkit show cost --case 1"]);
  assert.deepEqual([await page.locator("#gains rect.good").count(), await page.locator("#gains rect.bad").count()], [7, 1]);
  const dots = await page.locator("#run-rows tr").nth(3).locator("circle").evaluateAll((all) => all.map((it) => it.getAttribute("cx")));
  assert.deepEqual([dots.length, dots.at(-1)], [8, "100%"]);
});

test("a run with a crash has no mean, and the crash comes first", async (t) => {
  const page = await workspace.open(t, file, { viewport: { width: 380, height: 700 } });
  await page.locator("#run-rows").getByText("run 2").click();
  assert.deepEqual((await cellsOfRow(page, "#run-rows", 2)).slice(2, 5), ["8", "1", "none"]);
  assert.deepEqual((await cellsOfRow(page, "#case-rows", 0)).slice(0, 4), ["8", "RE", "800", "worse"]);
  await page.selectOption("#baseline", "run 2");
  assert.match(await page.textContent("#conclusion"), /the same as run 2/);
  assert.ok(!(await overflowsSideways(page)));
});
