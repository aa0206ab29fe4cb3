// Builds the engine, and writes its parts into dist. It needs Rust 1.89 or later, for the C calling convention of WebAssembly.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { readLinked } from "./linked.js";
import { PARTS } from "./parts.js";
import { split } from "./split.js";
import { writePart } from "./write.js";

const [src, dist] = ["../src/", "../dist/"].map((folder) => new URL(folder, import.meta.url));
/** The largest module that Chrome compiles synchronously on a page's own thread. */
const MAX_MODULE = 8 * 2 ** 20;

/** Returns the path of the whole engine. */
function compile() {
  const flags = ["-p", "wayfare-c", "--crate-type", "cdylib", "--profile", "npm", "--target", "wasm32-unknown-unknown"];
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity };
  const lines = execFileSync("cargo", ["rustc", "--locked", ...flags, "--message-format=json-render-diagnostics"], options);
  const files = lines.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
  return files.find((file) => file.endsWith("wayfare_c.wasm"));
}

/** The functions of wayfare.h that the package calls. */
function called() {
  const source = readdirSync(src).map((file) => readFileSync(new URL(file, src), "utf8"));
  return [...new Set(source.join().match(/(?<=native\.)wayfare_\w+/g))];
}

/** Code has no alignment, so the models spend all their bits on the previous byte. */
const compress = (input) => execFileSync("xz", ["--format=lzma", "--lzma1=lc=4,pb=0,nice=273"], { input, maxBuffer: Infinity });

const identifier = (part) => part.name.replace("-", "_");
const importOf = (part, folder) => `import ${identifier(part)} from "${folder}/${part.name}.part.js";`;
const write = (file, ...lines) => writeFileSync(new URL(file, dist), `${lines.flat().join("\n")}\n`);

function writeCode(part, module) {
  if (module.length > MAX_MODULE) throw new Error(`the part ${part.name} is too large for Chrome; divide it in build/parts.js`);
  const fields = `name: "${part.name}", needs: [${part.needs.map(identifier)}], length: ${module.length}`;
  const imports = part.needs.map((needed) => importOf(needed, "."));
  write(`code/${part.name}.part.js`, imports, `export default { ${fields}, code: "${compress(module).toString("base64")}" };`);
}

/** Writes the module "wayfare/NAME", which provides some parts. */
function writeProvider(name, parts) {
  const imports = parts.map((part) => importOf(part, "../code"));
  write(`parts/${name}.js`, 'import { provide } from "../parts.js";', imports, parts.map((part) => `provide(${identifier(part)});`));
  write(`parts/${name}.d.ts`, "export {};");
}

const linked = readLinked(readFileSync(process.env.WAYFARE_C_WASM ?? compile()));
const { parts, slots } = split(linked, PARTS, called());
rmSync(dist, { recursive: true, force: true });
for (const folder of ["code", "parts"]) mkdirSync(new URL(folder, dist), { recursive: true });
for (const part of parts) writeCode(part, writePart(part, linked.functions));
for (const part of parts.slice(1)) writeProvider(part.name, [part]);
writeProvider("all", parts);
const plan = { pages: linked.pages, slots, stack: linked.stack, parts: parts.map((part) => [part.name, [...part.entries.keys()]]) };
write("code/plan.js", `export default ${JSON.stringify(plan)};`);
