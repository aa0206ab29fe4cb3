// Shows a message above the map, until it is dismissed or another map is opened.

import { button, find } from "./dom.js";
import { messageOf } from "./format.js";

const box = find("#notice", HTMLElement);
button("#notice button", () => notify(""));

/** @param {unknown} message Text or an error. Empty text hides the notice. */
export function notify(message) {
  box.hidden = message === "";
  find("p", HTMLElement, box).textContent = messageOf(message);
}
