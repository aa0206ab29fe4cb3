// The address bar: making a link, and opening the one that the page was given.

/** @import { Library } from "./library.js" */
/** @import { Stage } from "./stage.js" */

import { button, find } from "./dom.js";
import { decode, encode } from "./link.js";
import { notify } from "./notice.js";

/** @param {Stage} stage */
export function offerSharing(stage) {
  async function share() {
    const { model, source } = stage;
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
  button("#share", () => stage.busy(share()).catch(notify));
  // The address must not go on naming a map that has been replaced.
  stage.onOpen.push(() => history.replaceState(null, "", location.pathname + location.search));
}

/** Opens what the address names. @param {Stage} stage @param {Library} library @returns Whether it names anything. */
export async function followAddress(stage, library) {
  const { hash } = location;
  const fields = new URLSearchParams(hash.slice(1));
  const [lesson, state] = [fields.get("lesson"), fields.get("state")];
  if (lesson !== null) {
    await library.openLesson(lesson);
  } else if (state !== null) {
    const { source, setup } = await decode(state);
    await stage.open(source, setup);
    history.replaceState(null, "", hash);
  }
  return lesson !== null || state !== null;
}
