// Makes a link to the work as it is now.

/** @import { App } from "../state/app.js" */

import { encode } from "../state/url.js";
import { button, copyText, find } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** @param {App} app */
export function bindShareButton(app) {
  async function share() {
    const { step, rounds } = app.model.searches;
    const { source, edits, ends, moves, size, costs, methods, isComparing, isCrowd, is3d, agents, lesson } = app.work;
    const { isFleet, robots, isPlannedAtOnce, isDriving, vehicle, headings } = app.work;
    const moving = { isFleet, robots, isPlannedAtOnce, isDriving, vehicle, headings };
    const setup = { edits, ends, moves, size, costs, methods, isComparing, isCrowd, is3d, agents, lesson, ...moving, rounds, step: step === Infinity ? null : step };
    const { href } = new URL(`#state=${await encode(source.name, source.bytes, setup)}`, location.href);
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    find("#sharing-note", HTMLElement).textContent = [
      (await copyText(href)) ? "The link is copied." : "Copy this link.",
      "It holds the map and every setting, and nothing is uploaded.",
      isLocal ? "It opens on any machine where “wayfare play” is running on this port." : "",
    ].join(" ");
    find("#sharing", HTMLDialogElement).showModal();
    Object.assign(find("#link", HTMLInputElement), { value: href }).select();
  }
  button("#share", () => app.busy(share()).catch(notify));
}
