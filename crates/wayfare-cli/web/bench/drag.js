// Drags the goal round a 512x512 map, and prints how often the page redraws. `npm run bench [-- MAP]`

import { setTimeout as sleep } from "node:timers/promises";

import { Player, launch, serve } from "../test/harness.js";

const SECONDS = 5;
/** As often as a common mouse reports. */
const MOVES_A_SECOND = 125;
const METHODS = [["auto", "auto"], ["astar", "auto"], ["astar", "octile"], ["dijkstra"]];

/** Runs in the page. A search is drawn when its pixels are handed to a canvas. */
function watch(seconds) {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  const times = [];
  let searches = 0;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    searches++;
    putImageData.apply(this, args);
  };
  return new Promise((resolve) => {
    requestAnimationFrame(function frame(time) {
      times.push(time);
      if (time - times[0] < seconds * 1000) return requestAnimationFrame(frame);
      CanvasRenderingContext2D.prototype.putImageData = putImageData;
      const gaps = times.slice(1).map((time, index) => time - times[index]).sort((a, b) => a - b);
      const rate = (count) => Math.round((count * 1000) / (time - times[0]));
      resolve({ "frames/s": rate(gaps.length), "p95 frame, ms": Math.round(gaps[Math.floor(gaps.length * 0.95)]), "searches drawn/s": rate(searches) });
    });
  });
}

async function measure(player) {
  const { mouse } = player.page;
  const [x, y] = (await player.end("goal")).pixel;
  await mouse.move(x, y);
  await mouse.down();
  const began = performance.now();
  let result;
  player.page.evaluate(watch, SECONDS).then((figures) => (result = figures));
  while (!result) {
    const angle = (performance.now() - began) / 300;
    // A hand does not wait for the page.
    mouse.move(x + 60 * Math.sin(angle), y + 60 * (Math.cos(angle) - 1));
    await sleep(1000 / MOVES_A_SECOND);
  }
  await mouse.move(x, y);
  await mouse.up();
  await player.settle();
  const { expanded } = await player.answer();
  if (expanded === 0) throw new Error("the ends need no search; use a map that joins them");
  return { ...result, expanded };
}

const map = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(...map), launch()]);
try {
  const player = await Player.visit(browser, server.url);
  if (map.length === 0) await player.choose("#sample", "caves");
  const rows = {};
  for (const [algorithm, heuristic] of METHODS) {
    await player.choose("[name=algorithm]", algorithm);
    if (heuristic) await player.choose("[name=heuristic]", heuristic);
    rows[`${algorithm} ${heuristic ?? ""}`] = await measure(player);
  }
  console.table(rows);
} finally {
  server.stop();
  await browser.close();
}
