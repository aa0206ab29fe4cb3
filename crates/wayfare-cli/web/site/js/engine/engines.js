// Starts a worker for each map and for each reading of files. If one crashes or takes too long, the open map is not affected.

/** @import { Conversion, NamedBytes, Reading, Scene } from "./types.js" */

import { download, downloadModule } from "./download.js";
import { Engine } from "./engine.js";

const MAX_SECONDS = 60;

export class Engines {
  #script;
  #searcher;
  /** The module of the file readers and the baker, once something has needed it. @type {Promise<WebAssembly.Module> | undefined} */
  #readers;

  static async load() {
    const [module, script] = await Promise.all([downloadModule("wayfare.wasm", "the engine"), download("js/engine/worker.js")]);
    return new Engines(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), module);
  }

  /** @param {string} script @param {WebAssembly.Module} searcher */
  constructor(script, searcher) {
    this.#script = script;
    this.#searcher = searcher;
  }

  /** Opens a .wayfare file, or one of the page's own maps. @param {NamedBytes} file */
  async open({ name, bytes }) {
    const engine = new Engine(this.#script, this.#searcher);
    return { engine, scene: /** @type {Scene} */ (await firstCall(engine, name, { command: "open", name }, bytes)) };
  }

  /** Turns any files into a .wayfare file. @param {NamedBytes[]} files @param {Reading} options */
  async convert(files, options) {
    this.#readers ??= downloadModule("readers.wasm", "the file readers").catch((error) => {
      this.#readers = undefined;
      throw error;
    });
    const contents = new Uint8Array(await new Blob(files.map(({ bytes }) => bytes)).arrayBuffer());
    const engine = new Engine(this.#script, await this.#readers);
    const command = { files: files.map(({ name, bytes }) => [name, bytes.length]), options };
    const conversion = /** @type {Conversion} */ (await firstCall(engine, files[0].name, command, contents));
    engine.stop();
    return conversion;
  }
}

/** Stops the worker if the call fails or takes too long. @param {Engine} engine @param {string} name @param {object} command @param {Uint8Array} file */
async function firstCall(engine, name, command, file) {
  const timer = setTimeout(() => engine.stop(`${name} was not read in ${MAX_SECONDS} seconds; open a smaller map`), MAX_SECONDS * 1000);
  try {
    return await engine.call(command, file);
  } catch (error) {
    engine.stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
