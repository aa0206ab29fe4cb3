// Fetches the site's files, and shows the progress of large ones.

import { find, setText } from "../util/dom.js";

/** @param {string} path */
async function request(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) throw new Error(`cannot load ${path} (${response?.status ?? "no connection"}); try again`);
  return response;
}

/** @param {string} path */
export async function download(path) {
  return new Uint8Array(await (await request(path)).arrayBuffer());
}

/** Fetches and compiles a WebAssembly module. @param {string} path @param {string} label What the user is told that it is. */
export async function downloadModule(path, label) {
  const box = find("#loading", HTMLElement);
  const [bar, text] = [find("progress", HTMLProgressElement, box), find("span", HTMLElement, box)];
  setText(text, `Fetching ${label}`);
  bar.removeAttribute("value");
  box.hidden = false;
  try {
    const { body, headers } = await request(path);
    // The length of a compressed response is not that of the bytes that arrive.
    const total = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
    let loaded = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        loaded += chunk.length;
        if (total) bar.value = loaded / total;
        setText(text, `Fetching ${label}: ${(loaded / 1e6).toFixed(1)} MB`);
        controller.enqueue(chunk);
      },
    });
    return await WebAssembly.compileStreaming(new Response(body?.pipeThrough(counter), { headers: { "content-type": "application/wasm" } }));
  } finally {
    box.hidden = true;
  }
}
