// Times the page of frames: `CPKIT=target/release/cpkit CHROMIUM=… node tests/pages/bench.js`.

import fs from "node:fs";
import { Workspace, REPOSITORY } from "./harness.js";

const [MOST_BYTES, MOST_OPENING_MS, MOST_JUMP_MS] = [10_000_000, 2000, 50];

/** The median time from a move of the slider, to anywhere, until the browser has painted. */
async function jumpTime() {
  const [slider, times] = [document.querySelector("#slider"), []];
  for (let jump = 1; jump <= 61; jump++) {
    const start = performance.now();
    slider.value = 1 + ((jump * 7919) % Number(slider.max));
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times.sort((left, right) => left - right)[30];
}

const workspace = await Workspace.start();
workspace.write("tests/cases/frames/large.in", "large");
const pages = {
  "a game of 28489": workspace.show(["28489", "--case", "seed-1"], { cwd: REPOSITORY }),
  "1000×1000": workspace.show(["frames", "--case", "large"]),
};
for (const [name, file] of Object.entries(pages)) {
  const page = await workspace.open({ after: () => {} }, file);
  const opening = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return performance.now();
  });
  const [bytes, jump, frames] = [fs.statSync(file).size, await page.evaluate(jumpTime), await page.textContent("#total")];
  const isMet = bytes < MOST_BYTES && opening < MOST_OPENING_MS && jump < MOST_JUMP_MS;
  console.log(`${name}: ${frames} frames, ${bytes} bytes, opens in ${opening.toFixed()} ms, a jump takes ${jump.toFixed()} ms${isMet ? "" : "  MISSED"}`);
  if (!isMet) process.exitCode = 1;
}
await workspace.stop();
