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

/**
 * Makes an element. Text among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Shows a number in a field, unless the user is typing one that means the same. @param {HTMLInputElement} input @param {number} number */
export function showNumber(input, number) {
  if (input !== document.activeElement || numberIn(input) !== number) input.valueAsNumber = number;
}

/** Makes each number field with limits show the value that is used, once the user has finished typing. */
export function showClampedNumbers() {
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "number" && target.max) target.valueAsNumber = numberIn(target);
  });
}

/** Returns whether the browser has allowed it. @param {string} text */
export const copyText = async (text) => (await navigator.clipboard?.writeText(text).then(() => true, () => false)) ?? false;
