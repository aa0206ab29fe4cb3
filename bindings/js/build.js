// Builds the engine into dist. It needs Rust 1.89 or later, for the C calling convention of WebAssembly.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";

const flags = ["-p", "wayfare-c", "--profile", "npm", "--target", "wasm32-unknown-unknown"];

function build() {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity };
  const lines = execFileSync("cargo", ["build", "--locked", ...flags, "--message-format=json-render-diagnostics"], options);
  const files = lines.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
  return files.find((file) => file.endsWith("wayfare_c.wasm"));
}

cpSync(process.env.WAYFARE_C_WASM ?? build(), new URL("dist/wayfare.wasm", import.meta.url));
