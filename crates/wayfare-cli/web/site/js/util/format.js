// Formats numbers and errors as text.

const whole = new Intl.NumberFormat("en");

/** @param {number} number */
export const formatCount = (number) => whole.format(number);

/** Rounds to about four digits. @param {number} number */
export function formatNumber(number) {
  const size = Math.abs(number);
  if (size === Infinity) return "∞";
  if (size >= 1e9 || (size > 0 && size < 0.01)) return number.toExponential(1);
  return String(Number(number.toFixed(size < 100 ? 2 : size < 1000 ? 1 : 0)));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
