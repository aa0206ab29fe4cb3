// Loads the engine, connects the parts of the page, and opens the first map.

import { followAddress } from "./controls/address.js";
import { bindBakeSliders } from "./controls/baking.js";
import { bindCrowdBar } from "./controls/crowd.js";
import { bindFileInput } from "./controls/files.js";
import { bindFleetBar } from "./controls/fleet.js";
import { bindLists } from "./controls/lists.js";
import { Playback } from "./controls/playback.js";
import { bindSaveButton } from "./controls/save.js";
import { bindSettings } from "./controls/settings.js";
import { bindShareButton } from "./controls/share.js";
import { bindShortcuts } from "./controls/shortcuts.js";
import { bindStory } from "./controls/story.js";
import { Tools } from "./controls/tools.js";
import { bindVehicleBar } from "./controls/vehicle.js";
import { Library } from "./content/library.js";
import { download } from "./engine/download.js";
import { Engines } from "./engine/engines.js";
import { createPanes } from "./panes/panes.js";
import { App } from "./state/app.js";
import { Store } from "./state/store.js";
import { button, find, showClampedNumbers } from "./util/dom.js";
import { notify } from "./util/notice.js";

async function start() {
  find("#text", HTMLElement).textContent = "";
  const [engines, store, icon] = await Promise.all([Engines.load(), Store.open(), download("icon.svg")]);
  // A browser fetches the icon again whenever the address changes.
  find("[rel=icon]", HTMLLinkElement).href = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(icon))}`;

  const [app, library] = [new App(engines, store), await Library.load(engines, store)];
  const [tools, playback] = [new Tools(app), new Playback(app)];
  createPanes(app, tools, playback);
  bindShortcuts(app, tools, playback);
  bindLists(app, library, store);
  bindFileInput(app, engines);
  bindBakeSliders(app, engines);
  for (const bind of [bindStory, bindSettings, bindCrowdBar, bindFleetBar, bindVehicleBar, bindSaveButton, bindShareButton]) bind(app);
  showClampedNumbers();
  button("#help", () => find("#manual", HTMLDialogElement).showModal());
  app.onChange.push(() => document.body.classList.remove("is-loading"));
  await app.busy(followAddress(app, library));
}

start().catch(notify);
