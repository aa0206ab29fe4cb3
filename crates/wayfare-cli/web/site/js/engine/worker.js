// Runs the WebAssembly engine off the page's thread. The first message is its module, and the rest are commands.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} wayfare_input
 * @property {(length: number) => void} wayfare_call
 * @property {(part: number) => number} wayfare_part
 * @property {(part: number) => number} wayfare_part_length
 */

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayBufferView>} */
const ARRAYS = { Uint8Array, Uint32Array, Float32Array, Float64Array };

/** @type {Exports} */
let wasm;
/** Why the engine trapped. Its map may then be half edited, so every later command gets this error. */
let failure = "";

/** @param {number} index */
function part(index) {
  // An address past 2 GiB comes out of WebAssembly as a negative number.
  const start = wasm.wayfare_part(index) >>> 0;
  return wasm.memory.buffer.slice(start, start + wasm.wayfare_part_length(index));
}

/** @param {object} command @param {Uint8Array} file */
function run(command, file) {
  const json = new TextEncoder().encode(JSON.stringify(command));
  const start = wasm.wayfare_input(json.length + file.length) >>> 0;
  const input = new Uint8Array(wasm.memory.buffer, start);
  input.set(json);
  input.set(file, json.length);
  const began = performance.now();
  wasm.wayfare_call(json.length);
  const millis = performance.now() - began;

  /** @type {{fields: Record<string, unknown>, arrays: string[][]}} */
  const { fields, arrays } = JSON.parse(new TextDecoder().decode(part(0)));
  const transfer = arrays.map(([name, type], index) => {
    const buffer = part(index + 1);
    fields[name] = new ARRAYS[type](buffer);
    return buffer;
  });
  postMessage({ ...fields, millis }, { transfer });
}

addEventListener("message", ({ data }) => {
  if (failure) return postMessage({ error: failure });
  try {
    if (data instanceof WebAssembly.Module) {
      wasm = /** @type {Exports} */ (new WebAssembly.Instance(data).exports);
    } else {
      run(data.command, data.file);
    }
  } catch (error) {
    failure = `the engine stopped (${error}); open the map again, or a smaller one if it is out of memory`;
    postMessage({ error: failure });
  }
});
