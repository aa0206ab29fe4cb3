// Makes a link to the current state, and opens the link in the address bar.

/** @import { App } from "../state/app.js" */
/** @import { Library } from "./library.js" */

import { decode, encode } from "../state/url.js";
import { button, find } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** @param {App} app */
export function bindShareButton(app) {
  async function share() {
    const { model, source } = app;
    const text = await encode(source.name, await model.save(), { ...model.setup, lesson: source.lesson });
    history.replaceState(null, "", `#state=${text}`);
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
    find("#sharing-note", HTMLElement).textContent = [
      isCopied ? "The link is copied." : "Copy this link.",
      "It holds the map and every setting, and nothing is uploaded.",
      isLocal ? "It opens on any machine where “wayfare play” is running on this port." : "",
    ].join(" ");
    find("#sharing", HTMLDialogElement).showModal();
    Object.assign(find("#link", HTMLInputElement), { value: location.href }).select();
  }
  button("#share", () => app.busy(share()).catch(notify));
  // The address must not keep naming a map that has been replaced.
  app.onOpen.push(() => history.replaceState(null, "", location.pathname + location.search));
}

/** Opens what the address names. @param {App} app @param {Library} library @returns Whether it names anything. */
export async function openFromAddress(app, library) {
  const { hash } = location;
  const fields = new URLSearchParams(hash.slice(1));
  const [lesson, state] = [fields.get("lesson"), fields.get("state")];
  if (lesson !== null) {
    await library.openLesson(lesson);
  } else if (state !== null) {
    const { source, setup } = await decode(state);
    await app.open(source, setup);
    history.replaceState(null, "", hash);
  }
  return lesson !== null || state !== null;
}
