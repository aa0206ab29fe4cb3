// Starts the engine's worker, and sends it commands.

/** @import { Scene, Source } from "./types.js" */

const OPEN_SECONDS = 20;

/** Fetches a file of the site. @param {string} path */
export async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot load ${path} (${response.status}); reload the page`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Fetches the engine's code once, so that nothing later needs the network. */
export async function loadEngine() {
  const [module, script] = await Promise.all([
    download("wayfare.wasm").then((bytes) => WebAssembly.compile(bytes)),
    download("js/engine/worker.js"),
  ]);
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

  // Each map gets its own worker. If a file crashes the worker or takes too long, the open map is not affected.
  return async (/** @type {Source} */ { name, bytes, reading }) => {
    const engine = new Engine(url, module);
    const timer = setTimeout(() => {
      engine.stop(`${name} was not read in ${OPEN_SECONDS} seconds; open a smaller map`);
    }, OPEN_SECONDS * 1000);
    try {
      return { engine, scene: /** @type {Scene} */ (await engine.call({ command: "open", name, reading }, bytes)) };
    } catch (error) {
      engine.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  };
}

/** @typedef {Awaited<ReturnType<typeof loadEngine>>} Opener */

export class Engine {
  #worker;
  /** The callers that wait for a reply. Replies come in the order of the commands. @type {{resolve: (reply: unknown) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /** @param {string} script @param {WebAssembly.Module} module */
  constructor(script, module) {
    this.#worker = new Worker(script);
    this.#worker.postMessage(module);
    this.#worker.addEventListener("error", () => this.stop("the engine did not start; reload the page"));
    this.#worker.addEventListener("message", ({ data }) => {
      const caller = this.#waiting.shift();
      if (data.error === undefined) caller?.resolve(data);
      else caller?.reject(new Error(data.error));
    });
  }

  /** @param {object} command @param {Uint8Array} file @returns {Promise<unknown>} */
  call(command, file = new Uint8Array()) {
    this.#worker.postMessage({ command, file });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(reason = "another map was opened") {
    this.#worker.terminate();
    for (const caller of this.#waiting.splice(0)) caller.reject(new Error(reason));
  }
}
