// Starts `wayfare play` and Chromium, and drives the page as a person would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const WAYFARE = process.env.WAYFARE ?? join(ROOT, "target/debug/wayfare");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export async function serve(...args) {
  const child = spawn(WAYFARE, ["play", "--no-open", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "exit")]);
  assert.match(String(url), /^http:\/\/127\.0\.0\.1:\d+\/$/);
  return { url, stop: () => child.kill() };
}

export const phone = (width, height = 700) => ({ ...PHONE, viewport: { width, height } });

/** The program of a browser: the one that a variable names, or the first of these on PATH. */
export function findBrowser(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(program, `no ${names[0]} is on PATH; install it, or set ${variable}`);
  return program;
}

export function launch() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"] });
}

export class Player {
  /** Console errors, uncaught ones, alerts, and requests to other sites. */
  faults = [];

  static async visit(browser, url, device = DESKTOP) {
    const player = new Player(await (await browser.newContext(device)).newPage(), new URL(url).origin);
    await player.page.goto(url);
    await player.settle();
    return player;
  }

  constructor(page, origin) {
    this.page = page;
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("dialog", (dialog) => this.faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => new URL(request.url()).origin === origin || this.faults.push(request.url()));
  }

  async settle() {
    await this.page.waitForSelector("body[aria-busy=false]");
  }

  async playToEnd() {
    await this.page.getByRole("button", { name: "Play", exact: true }).waitFor();
    await this.settle();
  }

  async click(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).click();
    await this.settle();
  }

  async lesson(title) {
    await this.page.getByRole("navigation").getByText(title, { exact: true }).click();
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async choose(selector, value) {
    await this.page.locator(selector).first().selectOption(value);
    await this.settle();
  }

  async fill(selector, value) {
    await this.page.locator(selector).first().fill(value);
    await this.settle();
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Another tab of the same browser, which shares its storage. */
  async newTab() {
    const tab = new Player(await this.page.context().newPage(), new URL(this.page.url()).origin);
    tab.faults = this.faults;
    await tab.page.goto(new URL(".", this.page.url()).href);
    await tab.settle();
    return tab;
  }

  async share() {
    await this.click("Share");
    const link = await this.page.inputValue("#link");
    await this.click("Done");
    return link;
  }

  /** Drops files on the page, each a name and then its contents. No browser lets a test drag one from the desktop. */
  async drop(...files) {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (let at = 0; at < files.length; at += 2) transfer.items.add(new File([Uint8Array.from(files[at + 1])], files[at]));
      return transfer;
    }, files.map((part, at) => (at % 2 ? [...Buffer.from(part)] : part)));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
    await this.settle();
  }

  async pick(file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Open a map")]);
    await chooser.setFiles(file);
    await this.settle();
  }

  /** What each pane on the page says of its search. */
  answers() {
    return this.page.locator(".pane:visible").evaluateAll((panes) => panes.map((pane) => {
      const text = (selector) => pane.querySelector(selector).textContent;
      const number = (selector) => Number(text(selector).replaceAll(",", ""));
      const { quality } = pane.querySelector(".verdict").dataset;
      const open = [...pane.querySelectorAll("tbody tr")].map((row) => [...row.cells].map((cell) => cell.textContent));
      return { verdict: text(".verdict"), note: text(".note"), quality, cost: number(".cost"), expanded: number(".count"), reopened: number(".again"), open };
    }));
  }

  async answer() {
    return (await this.answers())[0];
  }

  async cost() {
    return (await this.answer()).cost;
  }

  /** The name of the place that "start" or "goal" is on, and its pixel. */
  async end(which) {
    const marker = this.page.locator(`.end.${which}`).first();
    const { x, y, width, height } = await marker.boundingBox();
    return { name: (await marker.getAttribute("aria-label")).replace(/^\w+ at /, ""), pixel: [x + width / 2, y + height / 2] };
  }

  /** A function from square cells to pixels, worked out from the ends, which must be in different columns. */
  async cells() {
    const [start, goal] = [await this.end("start"), await this.end("goal")];
    const [from, to] = [start, goal].map(({ name }) => name.split(",").map(Number));
    const scale = (goal.pixel[0] - start.pixel[0]) / (to[0] - from[0]);
    return (...cell) => cell.map((at, axis) => start.pixel[axis] + (at - from[axis]) * scale);
  }

  async drag(from, to, steps = 3) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps });
    await mouse.up();
    await this.settle();
  }

  /** Each finger is the pixel that it lands on and the one that it leaves. */
  async touch(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    const at = (share) => fingers.map(([[x, y], [u, v]], id) => ({ id, x: x + (u - x) * share, y: y + (v - y) * share }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const share of [0.25, 0.5, 0.75, 1]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
    // A finger that leaves at speed starts a fling, and the next tap would only stop that.
    await this.page.waitForTimeout(200);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /** The colour that the first view shows at a pixel of the page. */
  colourAt(pixel) {
    return this.page.locator(".view").first().evaluate((view, [x, y]) => {
      const { left, top } = view.getBoundingClientRect();
      const probe = new OffscreenCanvas(1, 1).getContext("2d");
      for (const canvas of view.querySelectorAll("canvas:not(.solid)")) {
        probe.drawImage(canvas, -Math.round((x - left) * devicePixelRatio), -Math.round((y - top) * devicePixelRatio));
      }
      return `#${[...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    }, pixel);
  }
}
