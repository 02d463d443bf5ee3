// Runs the tool that `CPKIT` names, and opens its pages in the Chromium that `CHROMIUM` names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const REPOSITORY = path.resolve(import.meta.dirname, "../..");

export class Workspace {
  /** A temporary package with this repository's library and the programs in `programs/`. */
  static async start() {
    const workspace = new Workspace();
    workspace.folder = fs.mkdtempSync(path.join(os.tmpdir(), "cpkit pages "));
    const library = JSON.stringify(path.join(REPOSITORY, "lib"));
    workspace.write("Cargo.toml", `[package]\nname = "pages"\nedition = "2021"\n[dependencies]\ncpkit.path = ${library}\n`);
    fs.cpSync(path.join(import.meta.dirname, "programs"), path.join(workspace.folder, "src/bin"), { recursive: true });
    const args = ["--disable-gpu", "--disable-quic"];
    workspace.browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
    return workspace;
  }

  async stop() {
    await this.browser.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  write(file, text) {
    fs.mkdirSync(path.dirname(path.join(this.folder, file)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, file), text);
  }

  cpkit(words, { status = 0, cwd = this.folder } = {}) {
    const run = spawnSync(path.resolve(process.env.CPKIT), words, { cwd, encoding: "utf8" });
    assert.equal(run.status, status, run.stdout + run.stderr);
  }

  /** Runs `cpkit show` with `words`, and gives the page's file. */
  show(words, options) {
    const file = path.join(fs.mkdtempSync(path.join(this.folder, "page-")), "page.html");
    this.cpkit(["show", ...words, "-o", file], options);
    return file;
  }

  /** Opens `file` offline. The test fails if the page has an error, or asks for anything else. */
  async open(test, file, options = {}) {
    const context = await this.browser.newContext({ offline: true, viewport: { width: 1200, height: 800 }, ...options });
    const [page, address, faults] = [await context.newPage(), pathToFileURL(file).href, []];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url() !== address && faults.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address);
    await page.waitForSelector("body[aria-busy=false]");
    return page;
  }
}

/** The texts of the cells that are in view on the board `index`, with spaces between. */
export async function cellsOf(page, index = 0) {
  return (await page.locator("figure").nth(index).locator(".cells span").allTextContents()).join(" ");
}

export async function overflowsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}
