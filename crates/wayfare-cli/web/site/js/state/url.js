// Encodes the map and the settings for a URL: a line of JSON and then the unedited map, deflated, in base64url.

/** @import { Setup, Source } from "./types.js" */

/** Some browsers refuse a much longer address. */
const MAX_CHARACTERS = 1_000_000;
const MAX_BYTES = 64_000_000;

const TOO_LARGE = "this link is too large to open; ask for the map as a file";
const BROKEN = "this link is broken, and may have been cut short; ask for it again";

/** @param {string} name @param {Uint8Array<ArrayBuffer>} map @param {Setup} setup */
export async function encode(name, map, setup) {
  const plain = new Blob([JSON.stringify({ name, setup }), "\n", map]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (plain.size > MAX_BYTES || (packed.byteLength * 4) / 3 > MAX_CHARACTERS) {
    throw new Error("this map is too large for a link; use Save, and send the file");
  }
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @returns {Promise<{source: Source, setup: Setup}>} */
export async function decode(text) {
  if (text.length > MAX_CHARACTERS) throw new Error(TOO_LARGE);
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = await inflate(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
    const newline = bytes.indexOf(10);
    const { name, setup } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, newline)));
    return { source: { name: String(name), bytes: bytes.subarray(newline + 1) }, setup: { ...setup } };
  } catch (cause) {
    throw new Error(cause instanceof RangeError ? TOO_LARGE : BROKEN, { cause });
  }
}

/** @param {Uint8Array<ArrayBuffer>} packed */
async function inflate(packed) {
  // The input is fed in small pieces, so that decompression stops soon after the output passes the limit.
  const pieces = new ReadableStream({
    start(controller) {
      for (let at = 0; at < packed.length; at += 4096) controller.enqueue(packed.subarray(at, at + 4096));
      controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) throw new RangeError();
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
