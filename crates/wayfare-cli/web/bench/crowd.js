// Runs the scene with thousands of agents, and prints how often the page draws them. `npm run bench-crowd`

import { Player, launch, serve } from "../test/harness.js";

const [SECONDS, ROWS] = [10, 4];

/** Runs in the page. A frame is drawn when its canvas is cleared. */
async function watch(seconds) {
  const [{ clearRect }, { postMessage }] = [CanvasRenderingContext2D.prototype, Worker.prototype];
  let [frames, ticks] = [0, 0];
  CanvasRenderingContext2D.prototype.clearRect = function (...args) {
    frames++;
    clearRect.apply(this, args);
  };
  Worker.prototype.postMessage = function (message) {
    ticks++;
    postMessage.call(this, message);
  };
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  [CanvasRenderingContext2D.prototype.clearRect, Worker.prototype.postMessage] = [clearRect, postMessage];
  return { "frames/s": frames / seconds, "ticks/s": ticks / seconds, "last tick": document.querySelector("#tick").textContent };
}

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const { page } = await Player.visit(browser, `${server.url}#lesson=thousands`);
  const rows = {};
  for (let row = 1; row <= ROWS; row++) rows[`to ${row * SECONDS} s`] = await page.evaluate(watch, SECONDS);
  console.table(rows);
} finally {
  server.stop();
  await browser.close();
}
