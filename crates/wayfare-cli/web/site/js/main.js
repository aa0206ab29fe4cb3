// Loads the engine, connects the parts of the page, and opens the first map.

import { bindFileInput } from "./controls/files.js";
import { Library, loadMaps } from "./controls/library.js";
import { Playback } from "./controls/playback.js";
import { bindSettings } from "./controls/settings.js";
import { bindShareButton, openFromAddress } from "./controls/share.js";
import { bindShortcuts } from "./controls/shortcuts.js";
import { Tools } from "./controls/tools.js";
import { download, loadEngine } from "./engine/engine.js";
import { createPanes } from "./panes/panes.js";
import { App } from "./state/app.js";
import { button, find } from "./util/dom.js";
import { notify } from "./util/notice.js";

async function start() {
  const parts = document.querySelectorAll("header, nav, main, aside");
  for (const part of parts) part.toggleAttribute("inert", true);
  find("#text", HTMLElement).textContent = "Fetching the engine.";
  const [opener, maps, opening, icon] = await Promise.all([loadEngine(), loadMaps(), download("opening.json"), download("icon.svg")]);
  // A browser fetches the icon again whenever the address changes.
  find("[rel=icon]", HTMLLinkElement).href = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(icon))}`;

  const app = new App(opener);
  const tools = new Tools(app);
  const library = new Library(app, maps);
  createPanes(app, tools);
  bindShortcuts(app, tools, new Playback(app));
  bindSettings(app);
  bindFileInput(app);
  bindShareButton(app);
  button("#help", () => find("#manual", HTMLDialogElement).showModal());
  addEventListener("hashchange", () => app.busy(openFromAddress(app, library)).catch(notify));

  /** The map that `wayfare play` was given. @type {{name: string} | null} */
  const given = JSON.parse(new TextDecoder().decode(opening));
  const candidates = [
    () => openFromAddress(app, library),
    async () => given && app.open({ name: given.name, bytes: await download("opening.wayfare") }),
    () => library.openSample("courtyard"),
  ];
  const errors = [];
  for (const open of candidates) {
    if (!app.model) errors.push(...(await open().then(() => [], (error) => [error])));
  }
  if (errors.length > 0) notify(errors[0]);
  for (const part of parts) part.toggleAttribute("inert", !app.model);
}

start().catch(notify);
