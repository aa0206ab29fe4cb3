import { play } from "./play.js";

/** Shows what the game gives on this page, and in a worker. */
export function show(worker) {
  const here = play();
  worker.onmessage = ({ data }) => (document.querySelector("output").value = `${here}\n${data}`);
}
