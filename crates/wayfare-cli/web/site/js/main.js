// Loads the engine, joins the parts of the page, and opens the first map.

import { button, find } from "./dom.js";
import { download, loadEngine } from "./engine.js";
import { acceptFiles } from "./files.js";
import { followShortcuts } from "./keyboard.js";
import { Library, loadMaps } from "./library.js";
import { notify } from "./notice.js";
import { followSettings } from "./settings.js";
import { followAddress, offerSharing } from "./share.js";
import { showSides } from "./sides.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";
import { Transport } from "./transport.js";

async function start() {
  const parts = document.querySelectorAll("header, nav, main, aside");
  for (const part of parts) part.toggleAttribute("inert", true);
  find("#text", HTMLElement).textContent = "Fetching the engine.";
  const [opener, maps, opening, icon] = await Promise.all([loadEngine(), loadMaps(), download("opening.json"), download("icon.svg")]);
  // A browser fetches the icon again whenever the address changes.
  find("[rel=icon]", HTMLLinkElement).href = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(icon))}`;

  const stage = new Stage(opener);
  const tools = new Tools(stage);
  const library = new Library(stage, maps);
  showSides(stage, tools);
  followShortcuts(stage, tools, new Transport(stage));
  followSettings(stage);
  acceptFiles(stage);
  offerSharing(stage);
  button("#help", () => find("#manual", HTMLDialogElement).showModal());
  addEventListener("hashchange", () => stage.busy(followAddress(stage, library)).catch(notify));

  /** The map that `wayfare play` was given. @type {{name: string} | null} */
  const given = JSON.parse(new TextDecoder().decode(opening));
  const candidates = [
    () => followAddress(stage, library),
    async () => given && stage.open({ name: given.name, bytes: await download("opening.wayfare") }),
    () => library.openSample("courtyard"),
  ];
  const errors = [];
  for (const open of candidates) {
    if (!stage.model) errors.push(...(await open().then(() => [], (error) => [error])));
  }
  if (errors.length > 0) notify(errors[0]);
  for (const part of parts) part.toggleAttribute("inert", !stage.model);
}

start().catch(notify);
