// Small windows. With SCREENSHOTS set to a folder, it also saves a picture of each page.

import assert from "node:assert/strict";
import { join } from "node:path";

import { phone } from "./harness.js";
import { browserTest } from "./suite.js";

/** Runs in the page. */
function faults() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const box = (selector) => shown(selector).map((element) => element.getBoundingClientRect());
  const isCut = (element) => {
    const [own, frame] = [element, element.closest(".queue, .answer")].map((part) => part.getBoundingClientRect());
    return element.scrollWidth > element.clientWidth || own.right > frame.right || (element.matches("dd") && own.bottom > frame.bottom);
  };
  const [views, [title], notices] = [box(".view"), box("#title"), box("#notice")];
  const checks = {
    "the page scrolls sideways": document.documentElement.scrollWidth > visualViewport.width + 1,
    "a number is cut off": shown(".answer dd, .queue td").some(isCut),
    "the scrubber is too short": box("#scrub").some(({ width }) => width < 150),
    "the step is hidden": box("#scrub").length !== box("#progress").length,
    "the maps are not seen together": views.at(-1).bottom - views[0].top > innerHeight - 80,
    "a notice covers the title": notices.some(({ top }) => top < title.bottom),
  };
  return Object.keys(checks).filter((fault) => checks[fault]);
}

for (const device of [phone(320, 568), phone(360), phone(768, 1024), { viewport: { width: 1024, height: 768 } }, { viewport: { width: 1280, height: 800 } }]) {
  const { width } = device.viewport;
  browserTest(`everything fits in ${width} pixels`, async (visit) => {
    const player = await visit("#lesson=none", device);
    const stops = {
      notice: () => {},
      compare: () => player.lesson("Weighted A*"),
      caves: () => player.choose("#sample", "caves").then(() => player.click("Compare two", "checkbox")).then(() => player.fill("#scrub", "9000")),
      crowd: () => player.lesson("Crowd at a door"),
      fleet: () => player.lesson("Robots in a warehouse").then(() => player.choose("#planning", "once")),
      vehicle: () => player.lesson("Parking a car"),
      level: () => player.lesson("A level in 3D"),
    };
    for (const [name, open] of Object.entries(stops)) {
      await open();
      if (process.env.SCREENSHOTS) await player.page.screenshot({ path: join(process.env.SCREENSHOTS, `${width}-${name}.png`), fullPage: true, scale: "css" });
      assert.deepEqual(await player.page.evaluate(faults), [], name);
    }
  });
}
