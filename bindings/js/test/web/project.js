// A project outside the checkout that has installed the packed package, and a server for its files.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Returns the project's folder. It has a copy of each of the package's `folders`, by its new name, until the tests end. */
export function makeProject(folders = {}) {
  const project = mkdtempSync(join(tmpdir(), "wayfare-"));
  after(() => rmSync(project, { recursive: true }));
  const npm = (...words) => execFileSync("npm", [...words, "--silent", "--ignore-scripts"], { cwd: project, encoding: "utf8" }).trim();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  npm("install", "--offline", "--no-audit", npm("pack", inPackage("")));
  for (const [name, folder] of Object.entries(folders)) cpSync(inPackage(folder), join(project, name), { recursive: true });
  return project;
}

/** Serves a folder until a test ends, and returns the address of its index.html. */
export async function serve(context, folder) {
  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, "http://localhost").pathname);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": file.endsWith(".js") ? "text/javascript" : "text/html" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}
