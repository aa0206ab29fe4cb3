// The browsers that the tests drive. CHROMIUM and FIREFOX may give the paths of their programs.

import { execFileSync } from "node:child_process";
import { after } from "node:test";

import puppeteer from "puppeteer-core";

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** Starts Chromium and Firefox, until the tests end. */
export async function launchBrowsers() {
  // Chromium's sandbox does not run as root, and CI has no GPU.
  const args = ["--no-sandbox", "--enable-unsafe-swiftshader"];
  const chromium = await puppeteer.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args });
  after(() => chromium.close());
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? which("firefox-esr"), timeout: 120_000 });
  after(() => firefox.close());
  return { chromium, firefox };
}

/** Opens a page, and returns the text of its `output` once that matches a pattern. It throws if the page does. */
export async function outputOf(browser, address, pattern = /./) {
  const page = await browser.newPage();
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const read = async () => {
    await page.goto(address, { timeout: 120_000 });
    const shown = (source) => new RegExp(source).test(document.querySelector("output").value);
    await page.waitForFunction(shown, { timeout: 120_000, polling: 100 }, pattern.source);
    return page.$eval("output", (output) => output.value);
  };
  try {
    return await Promise.race([read(), failure]);
  } finally {
    await page.close();
  }
}
