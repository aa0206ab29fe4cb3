// One worker with a WebAssembly module, and the commands that wait for its replies.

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
