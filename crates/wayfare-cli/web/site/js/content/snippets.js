// The query on the page as a command, and as code in each language.

/** @import { MapPoint, Query } from "../engine/types.js" */

/**
 * @typedef {object} Subject
 * @property {string} file A name that needs no quoting.
 * @property {"grid" | "graph" | "mesh"} kind
 * @property {unknown[]} ends As the file names them: coordinates, or the ids of nodes.
 * @property {MapPoint[]} points As the engine numbers them.
 * @property {[string, string | number][]} options Those that are not at their defaults.
 * @property {[string, number][]} costs
 */

/** @type {Record<string, unknown>} */
const DEFAULTS = { algorithm: "auto", heuristic: "auto", weight: 1, moves: "8", size: 1 };

const quoted = JSON.stringify;
/** @type {(id: unknown) => string} */
const idText = (id) => (typeof id === "string" ? id : quoted(id));
/** @type {(point: unknown) => string} */
const listed = (point) => [point].flat().join(", ");
/** @type {(number: unknown) => string} */
const float = (number) => (Number.isInteger(number) ? `${number}.0` : String(number));
/** @type {(word: string) => string} */
const shellWord = (word) => (/^[\w.,=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
/** @type {(...lines: (string | string[])[]) => string} */
const lines = (...parts) => parts.flat().join("\n");

/** A string literal for C and C++, whose only escapes for other characters are bytes. @param {string} text */
const cString = (text) => quoted(text).replace(/\\(?:u(\w{4})|.)/g, (escape, code) => (code ? `\\${parseInt(code, 16).toString(8).padStart(3, "0")}` : escape));

/** The options as the entries of a dictionary. @param {Subject} subject @param {(name: string, value: string) => string} entry */
function entries({ options, costs }, entry) {
  const cost = costs.length > 0 ? [entry("cost", `{${costs.map(([name, cost]) => `${quoted(name)}: ${cost}`).join(", ")}}`)] : [];
  return [...options.map(([name, value]) => entry(name, quoted(value))), ...cost];
}

/** @type {Record<string, (subject: Subject) => string>} */
export const SNIPPETS = {
  Command({ file, kind, ends, options, costs }) {
    const [from, to] = ends.map((end) => (kind === "graph" ? idText(end) : String(end)));
    const flags = [["from", from], ["to", to], ...options, ...costs.map(([name, cost]) => ["cost", `${name}=${cost}`])];
    return ["wayfare path", file, ...flags.map(([name, value]) => `--${name}${String(value).startsWith("-") ? "=" : " "}${shellWord(String(value))}`)].join(" ");
  },

  Rust({ file, kind, ends, points, options, costs }) {
    const [variant, field] = { grid: ["Grid", "grid"], graph: ["Graph", "graph"], mesh: ["Mesh", "mesh"] }[kind];
    const written = { grid: points.map((cell) => `[${listed(cell)}]`), graph: points.map(String), mesh: ends.map((at) => `[${[at].flat().map(float).join(", ")}]`) };
    const value = (/** @type {string} */ name, /** @type {string | number} */ given) =>
      typeof given === "string" ? `${quoted(given)}.parse()?` : name === "size" ? given : float(given);
    const calls = [...options.map(([name, given]) => `.${name}(${value(name, given)})`), ...costs.map(([name, cost]) => `.cost('${name}', ${float(cost)})`)];
    return lines(
      "use wayfare::{Query, Searcher};", "use wayfare_formats::Map;", "",
      "fn main() -> Result<(), Box<dyn std::error::Error>> {",
      `    let Map::${variant}(map) = wayfare_formats::open("${file}", &Default::default())? else {`,
      `        return Err("this is not a ${kind}".into());`, "    };",
      `    let query = Query::new(${written[kind].join(", ")})${calls.join("")};`,
      `    println!("{:?}", Searcher::new().path(&map.${field}, &query)?.cost());`, "    Ok(())", "}",
    );
  },

  Python(subject) {
    /** @type {(value: unknown) => string} */
    const literal = (value) => (Array.isArray(value) ? `(${value.map(literal).join(", ")})` : quoted(value));
    const given = [...subject.ends.map(literal), ...entries(subject, (name, value) => `${name}=${value}`)];
    return lines("import wayfare", "", `answer = wayfare.open("${subject.file}").path(${given.join(", ")})`, "print(answer.cost)");
  },

  JavaScript(subject) {
    const { file, kind, ends } = subject;
    const points = ends.map((end) => (kind === "graph" ? quoted(Array.isArray(end) ? quoted(end) : end) : `[${listed(end)}]`));
    const options = entries(subject, (name, value) => `${name}: ${value}`).join(", ");
    return lines(
      'import { read } from "wayfare";', "",
      `const map = read(await (await fetch("${file}")).arrayBuffer());`,
      `console.log(map.path(${[...points, ...(options ? [`{ ${options} }`] : [])].join(", ")}).cost);`,
    );
  },

  "C#"({ file, kind, ends, options, costs }) {
    const points = ends.map((end) => (kind === "graph" ? `map.Node(${quoted(idText(end))})` : `(${listed(end)})`));
    return lines(
      "using System;", "using Wayfare;", "",
      `using var map = Map.Open("${file}");`, "using var options = new Options();",
      options.map(([name, value]) => `options.Set("${name}", "${value}");`),
      costs.map(([name, cost]) => `options.Cost("${name}", ${cost});`),
      `Console.WriteLine(map.Path(${points.join(", ")}, options).Cost);`,
    );
  },

  "C++"({ file, kind, ends, options, costs }) {
    const points = ends.map((end) => (kind === "graph" ? `map.node(${cString(idText(end))}).value()` : `{${listed(end)}}`));
    const calls = [...options.map(([name, value]) => `.set("${name}", "${value}")`), ...costs.map(([name, cost]) => `.cost("${name}", ${float(cost)})`)];
    return lines(
      "#include <cstdio>", "#include <wayfare.hpp>", "", "int main() {",
      `    const auto map = wayfare::Map::open("${file}").value();`,
      `    const auto answer = map.path(${points.join(", ")}, wayfare::Options()${calls.join("")}).value();`,
      '    std::printf("%g\\n", answer.cost);', "}",
    );
  },

  C({ file, kind, ends, points, options, costs }) {
    const [from, to] = (kind === "graph" ? points : ends).map((end) => `{${listed([end, 0, 0].flat().slice(0, 3))}}`);
    const calls = [
      `wayfare_map_open("${file}", NULL, &map)`,
      "wayfare_options_new(&options)",
      ...options.map(([name, value]) => `wayfare_options_set(options, "${name}", "${value}")`),
      ...costs.map(([name, cost]) => `wayfare_options_set_cost(options, "${name}", ${cost})`),
      "wayfare_path(map, from, to, options, &answer)",
    ];
    return lines(
      "#include <stdio.h>", "#include <wayfare.h>", "", "int main(void) {",
      "    wayfare_map *map = NULL;", "    wayfare_options *options = NULL;", "    const wayfare_answer *answer = NULL;",
      `    wayfare_point from = ${from}, to = ${to};`,
      `    if (${calls.join("\n        || ")}) {`, '        fprintf(stderr, "%s\\n", wayfare_message());', "        return 1;", "    }",
      '    printf("%g\\n", answer->cost);', "    wayfare_free(options);", "    wayfare_free(map);", "}",
    );
  },

  GDScript(subject) {
    const { file, kind, ends } = subject;
    const vector = (/** @type {unknown[]} */ at) => `Vector${at.length}${kind === "grid" && at.every(Number.isInteger) ? "i" : ""}(${listed(at)})`;
    const points = ends.map((end) => (kind === "graph" ? quoted(idText(end)) : vector([end].flat())));
    const options = entries(subject, (name, value) => `"${name}": ${value}`).join(", ");
    return lines(
      "extends Node", "", "func _ready() -> void:",
      `\tvar map: WayfareMap = load("res://${file}")`,
      `\tprint(map.path(${points.join(", ")}, {${options}}).cost)`,
    );
  },
};

/** @param {string} file @param {Subject["kind"]} kind @param {unknown[]} ends @param {Query} query @returns {Subject} */
export function subjectOf(file, kind, ends, { ends: points, options: { cost, ...named } }) {
  const options = /** @type {Subject["options"]} */ (Object.entries(named).filter(([name, value]) => value !== DEFAULTS[name]));
  return { file, kind, ends, points, options, costs: Object.entries(cost ?? {}) };
}
