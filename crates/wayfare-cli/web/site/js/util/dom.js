// Helpers for the page's elements and events.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} selector @param {() => unknown} action */
export function button(selector, action) {
  const element = find(selector, HTMLButtonElement);
  element.addEventListener("click", action);
  return element;
}

/** Writes only a changed text, because each write causes a layout and is read aloud by screen readers.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLSelectElement} select @param {Record<string, string>} choices Labels, by value. */
export function setChoices(select, choices) {
  select.replaceChildren(...Object.entries(choices).map(([value, label]) => new Option(label, value)));
}

/** The number in a field, clamped to the field's limits. @param {HTMLInputElement} input */
export function numberIn(input) {
  const number = Math.min(Math.max(input.valueAsNumber || 0, Number(input.min)), Number(input.max));
  return input.step === "" ? Math.round(number) : number;
}

/** @param {KeyboardEvent} event */
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
