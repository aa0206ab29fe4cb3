// Keeps the address and the browser's history in step with the open map, so that Reload, Back and Forward work.

/** @import { Library } from "../content/library.js" */
/** @import { App } from "../state/app.js" */
/** @import { Draft, Work } from "../state/types.js" */

import { BUILT_IN, FIRST_SAMPLE } from "../content/library.js";
import { decode } from "../state/url.js";
import { newId } from "../state/work.js";
import { notify } from "../util/notice.js";

/** A link stays in the address only for as long as it shows what is on the page. @param {Work} work */
const hashOf = ({ id, isKept, link }) => (BUILT_IN.get(id)?.text ? `#lesson=${id}` : (!isKept && link) || "");

/** What this entry of the browser's history names. @param {Library} library @returns {Promise<Draft | undefined>} */
async function named(library) {
  /** @type {string | undefined} */
  const id = history.state?.id;
  const [link, fields] = [location.hash, new URLSearchParams(location.hash.slice(1))];
  const [lesson, state, visited] = [fields.get("lesson"), fields.get("state"), id && (await library.find(id))];
  if (visited) return visited;
  if (lesson !== null && !BUILT_IN.has(lesson)) throw new Error("this link names a lesson that does not exist; choose one from the list");
  if (state === null) return library.find(lesson ?? library.firstId);
  const { source, setup } = await decode(state);
  return { ...setup, id: id ?? newId(), source, link, isKept: false };
}

/** Opens what the address names, now and whenever it changes. @param {App} app @param {Library} library */
export function followAddress(app, library) {
  let arrivals = 0;

  function show() {
    const [{ id }, hash] = [app.work, hashOf(app.work)];
    if (history.state?.id === id && location.hash === hash) return;
    const isNewEntry = arrivals === 0 && history.state?.id !== id;
    history[isNewEntry ? "pushState" : "replaceState"]({ id }, "", location.pathname + location.search + hash);
  }

  async function arrive() {
    arrivals++;
    const open = async (/** @type {Draft | undefined} */ draft) => draft && app.open(draft);
    try {
      await open(await named(library));
    } catch (error) {
      if (app.model) show();
      else await open(await library.find(FIRST_SAMPLE));
      notify(error);
    } finally {
      arrivals--;
    }
  }

  // Back may be pressed again while a map is still opening, and then the address belongs to the next one.
  app.onChange.push(() => arrivals > 1 || show());
  addEventListener("popstate", () => app.busy(arrive()).catch(notify));
  return arrive();
}
