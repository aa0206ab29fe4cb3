// Small calculations on numbers, points and lists.

/** True if a list begins with the very items of another. @type {<T>(list: T[], start: T[]) => boolean} */
export const startsWith = (list, start) => start.every((item, index) => item === list[index]);

/** @type {<T>(a: T[], b: T[]) => boolean} */
export const isSameList = (a, b) => a.length === b.length && startsWith(a, b);

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @type {(a: number[], b: number[]) => number} */
export const distance = (a, b) => Math.hypot(...a.map((at, axis) => at - b[axis]));
