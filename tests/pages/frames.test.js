// The page of frames.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { Workspace, REPOSITORY, cellsOf, overflowsSideways } from "./harness.js";

const MOST_BYTES = 10_000_000;
let workspace, counting;

function record(name, status = 0) {
  workspace.write(`tests/cases/frames/${name}.in`, name);
  return workspace.show(["frames", "--case", name, "--time-limit", name === "hang" ? "0.1" : "20"], { status });
}

/** How many pixels of the first board have the colour that marks a change. */
function changedPixels(page) {
  return page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff952dff).length;
  });
}

before(async () => {
  workspace = await Workspace.start();
  counting = record("count");
});
after(() => workspace.stop());

test("the keys and the slider step through the frames", async (t) => {
  const page = await workspace.open(t, counting);
  assert.equal(await cellsOf(page), "1 0 0 0 0 0");
  assert.equal(await changedPixels(page), 0);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await cellsOf(page), await cellsOf(page, 1)], ["1 1 0 0 0 0", "2"]);
  assert.equal(await page.textContent("#caption"), "step 1");
  assert.match(await page.textContent("#source"), /frames\.rs:\d+: show!\(counts, mark/);
  assert.equal(await page.textContent(".legend"), "(pos, Direction::Right) (0, 1)");
  assert.ok((await changedPixels(page)) > 100);

  await page.locator("#slider").fill("8");
  assert.equal(await cellsOf(page), "3 3 2 0 0 0");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await cellsOf(page), "3 2 2 0 0 0");
  await page.keyboard.press("Home");
  assert.equal(await cellsOf(page), "1 0 0 0 0 0");
  const [first, second] = await Promise.all([0, 1].map((it) => page.locator("figure").nth(it).boundingBox()));
  assert.ok(first.y === second.y && first.x + first.width < second.x, "the boards are side by side");
});

test("playing goes to the end, and can be paused", async (t) => {
  const page = await workspace.open(t, counting);
  await page.selectOption("#speed", "1");
  await page.click("#play");
  await page.keyboard.press(" ");
  assert.equal(await page.textContent("#play"), "Play");
  await page.selectOption("#speed", "60");
  await page.click("#play");
  await page.waitForSelector("#ending");
  assert.deepEqual([await cellsOf(page), await page.textContent("#play")], ["3 3 3 0 0 0", "Play"]);
});

test("a click gives a cell's history, and goes to its next change", async (t) => {
  const page = await workspace.open(t, counting);
  const cell = page.locator(".cells span").nth(2);
  await cell.click();
  assert.equal(await page.textContent("#history h2"), "counts at (0, 2)");
  assert.deepEqual(await page.locator("#history li").allTextContents(), ["frame 10", "frame 31", "frame 62", "frame 93"]);
  assert.equal(await page.inputValue("#number"), "3");
  await cell.click();
  assert.equal(await page.textContent("#history [aria-current=true]"), "frame 62");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#number"), "3");
  await page.getByText("Back to 1").click();
  assert.equal(await cellsOf(page), "1 0 0 0 0 0");
});

for (const [name, ending] of [["crash", /RE.*\(4, 5\) is outside.*frames\.rs:\d+/s], ["hang", /TLE.*CPU time/s]]) {
  test(`a ${name} keeps its frames, and ends with the error`, async (t) => {
    const page = await workspace.open(t, record(name, 1));
    assert.ok(await page.isHidden("#ending"));
    await page.click("#verdict");
    assert.equal(await cellsOf(page), "3 3 3 0 0 0");
    assert.match(await page.innerText("#ending"), ending);
  });
}

test("markup stays text", async (t) => {
  const page = await workspace.open(t, record("markup"));
  assert.equal(await page.textContent("#caption"), '</script><img src=x onerror=document.title=1><!-- {{data}} "\\\u2028');
  assert.deepEqual([await cellsOf(page), await page.textContent("figure h2")], ["<b> &lt;", "<i>"]);
  assert.equal(await page.locator("img, b, i").count(), 0);
});

test("every value is legible in light and dark, on a narrow screen", async (t) => {
  const file = record("values");
  for (const colorScheme of ["light", "dark"]) {
    const page = await workspace.open(t, file, { colorScheme, viewport: { width: 380, height: 700 } });
    await page.keyboard.press("End");
    const contrasts = await page.locator(".cells span").evaluateAll((spans) => spans.map((span) => {
      const canvas = span.closest("figure").querySelector("canvas");
      const [cell, whole] = [span, canvas].map((it) => it.getBoundingClientRect());
      const [x, y] = [cell.x + cell.width / 2 - whole.x, cell.y + cell.height / 2 - whole.y];
      const colours = [canvas.getContext("2d").getImageData(x, y, 1, 1).data, getComputedStyle(span).color.match(/\d+/g)];
      const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
      const lights = colours.map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
      return Math.max(...lights) / Math.min(...lights);
    }));
    assert.equal(contrasts.length, 116);
    assert.ok(Math.min(...contrasts) >= 4.5, `${colorScheme}: ${Math.min(...contrasts)}`);
    assert.ok(!(await overflowsSideways(page)));
  }
});

test("a million cells over 100 frames make a small page that zooms to their texts", async (t) => {
  const file = record("large");
  assert.ok(fs.statSync(file).size < MOST_BYTES);
  const page = await workspace.open(t, file);
  await page.locator("#slider").fill("51");
  assert.match(await page.textContent("figcaption"), /1000×1000, 1 changed/);
  assert.ok((await changedPixels(page)) > 0);
  for (let times = 0; times < 6; times++) await page.getByRole("button", { name: "+" }).click();
  assert.match(await cellsOf(page), / -50 /);
});

test("a huge value hides no other, and a growing list stays readable", async (t) => {
  const page = await workspace.open(t, record("uneven"));
  await page.keyboard.press("ArrowRight");
  assert.match(await cellsOf(page), /^1\d*… 1 2 1\d*… /);
  assert.equal(await cellsOf(page, 1), "0 1 2");
  await page.keyboard.press("End");
  assert.match(await page.locator("figcaption").nth(1).textContent(), /1×200, 1 changed/);
  assert.match(await cellsOf(page, 1), / 198 199$/);
});

test("past the limit, recording stops with a note", async (t) => {
  const page = await workspace.open(t, record("endless"));
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#caption"), "step 199999");
  assert.match(await page.innerText("#ending"), /stopped here, as there are more than 200000 frames/);
});

test("33,000 frames can be scrubbed in any order", async (t) => {
  const page = await workspace.open(t, record("long"));
  for (const step of [32_999, 0, 16_384, 777, 32_998]) {
    await page.locator("#slider").fill(String(step + 1));
    // The board's ranks are the step's hexadecimal digits.
    const ranks = (await cellsOf(page)).split(" ").map((tile) => Math.log2(Number(tile) || 1));
    assert.equal(ranks.reduce((sum, rank, cell) => sum + rank * 16 ** cell, 0), step);
  }
});

test("a whole game of 28489 can be scrubbed", async (t) => {
  // The player reads the clock, so the game's length may vary.
  const file = workspace.show(["28489", "--case", "seed-1"], { cwd: REPOSITORY });
  assert.ok(fs.statSync(file).size < MOST_BYTES);
  const page = await workspace.open(t, file);
  const total = Number(await page.textContent("#total"));
  for (const frame of [total, 1, total >> 1, total - 1]) {
    await page.locator("#slider").fill(String(frame));
    // Each move adds a 2, so the tiles tell the frame.
    assert.equal((await cellsOf(page)).split(" ").reduce((sum, tile) => sum + Number(tile), 0), 2 * frame);
  }
  // The board cannot hold 65,536, so no frame follows one on which two 32,768s can meet.
  const tiles = (await cellsOf(page)).split(" ").map(Number);
  for (const line of [0, 1, 2, 3]) {
    const row = tiles.filter((tile, cell) => tile && cell >> 2 === line);
    const column = tiles.filter((tile, cell) => tile && cell % 4 === line);
    assert.doesNotMatch(`${row} and ${column}`, /32768,32768/);
  }
});
