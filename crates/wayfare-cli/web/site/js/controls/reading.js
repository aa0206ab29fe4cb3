// The form that asks for the options that a file's reader takes.

/** @import { Form, Reading } from "../engine/types.js" */

import { make } from "../util/dom.js";

/**
 * @typedef {object} Field With neither `one` nor `many`, it is an input of its type.
 * @property {string} label
 * @property {string} [type]
 * @property {(form: Form) => string[]} [one] The names of which one may be chosen.
 * @property {(form: Form) => string[]} [many] The names of which any may be chosen.
 */

/** @type {Record<string, Field>} */
const FIELDS = {
  walls: { label: "Walls", many: ({ layers, properties, classes }) => [...layers, ...properties, ...classes] },
  floor: { label: "Floors, outside of which all is wall", many: ({ layers }) => layers },
  level: { label: "Level", one: ({ levels }) => levels },
  cost_from: { label: "The property or column that has the costs", one: ({ properties }) => properties, type: "text" },
  shapes: { label: "The cells that a collision shape blocks", one: () => ["touch", "centre", "none"] },
  cells: { label: "Numbers or pixels are", one: () => ["walls", "costs", "colours"] },
  threshold: { label: "A pixel darker than this is a wall", type: "number" },
  inflate: { label: "Grow the walls by", type: "number" },
  world: { label: "Count in metres", type: "checkbox" },
  directed: { label: "Edges run one way", type: "checkbox" },
  up: { label: "The axis that points up", one: () => ["y", "z"] },
  reach: { label: "How far above a floor a point may be", type: "number" },
  bake: { label: "Bake it, even if it is already a navmesh", type: "checkbox" },
  radius: { label: "The agent’s radius", type: "number" },
  height: { label: "The agent’s height", type: "number" },
  climb: { label: "The highest step", type: "number" },
  cell_size: { label: "How finely walls are found", type: "number" },
};

/** The controls for each option that a file takes, filled in. @param {Form} form @param {Reading} reading */
export function fieldsFor(form, reading) {
  return form.options.flatMap((name) => {
    const { label, type, one, many } = FIELDS[name];
    const values = reading.filter((option) => option[0] === name).map((option) => option[1]);
    const caption = [label, make("code", {}, `--${name.replace("_", "-")}`)];
    const names = [...new Set((one ?? many)?.(form))];
    const tick = (/** @type {string} */ value) => make("input", { type: "checkbox", name, value, checked: values.includes(value) });
    if (many && names.length > 0) {
      return make("fieldset", {}, make("legend", {}, ...caption), ...names.map((value) => make("label", { className: "tick" }, tick(value), value)));
    }
    if (names.length > 0) {
      const options = ["", ...names].map((value) => new Option(value || "not said", value, false, values.includes(value)));
      return make("label", {}, ...caption, make("select", { name }, ...options));
    }
    if (type === "checkbox") return make("label", { className: "tick" }, tick("true"), ...caption);
    return type ? make("label", {}, ...caption, make("input", { name, type, step: "any", value: values[0] ?? "" })) : [];
  });
}

/** What the form says, with the earlier options that it has no field for. @param {HTMLFormElement} element @param {Reading} earlier @returns {Reading} */
export function readingIn(element, earlier) {
  const given = [...new FormData(element)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value !== "");
  return [...earlier.filter(([name]) => !element.elements.namedItem(name)), ...given];
}
