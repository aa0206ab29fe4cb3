// Finding and filling elements.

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

/** Writing the same text again would have it laid out, and read aloud, again.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLSelectElement} select @param {Record<string, string>} choices Labels, by value. */
export function setChoices(select, choices) {
  select.replaceChildren(...Object.entries(choices).map(([value, label]) => new Option(label, value)));
}

/** The number in a field, brought within the field's limits. @param {HTMLInputElement} input */
export function numberIn(input) {
  const number = Math.min(Math.max(input.valueAsNumber || 0, Number(input.min)), Number(input.max));
  return input.step === "" ? Math.round(number) : number;
}
