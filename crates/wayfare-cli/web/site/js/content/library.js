// Finds a map by its id: the user's stored work on it, or else the page's own.

/** @import { Engines } from "../engine/engines.js" */
/** @import { NamedBytes, Reading } from "../engine/types.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Draft, Source } from "../state/types.js" */
/** @import { Sample } from "./samples.js" */

import { download } from "../engine/download.js";
import { LESSONS } from "./lessons.js";
import { SAMPLES } from "./samples.js";
import { SCENES } from "./scenes.js";

/** What the page comes with. @type {Map<string, Sample>} */
export const BUILT_IN = new Map([LESSONS, SCENES, SAMPLES].flatMap(Object.entries));
export const FIRST_SAMPLE = "courtyard";

/** Reads or bakes some files. The source has no map if there is a refusal. @param {Engines} engines @param {NamedBytes[]} files @param {Reading} reading */
export async function convert(engines, files, reading) {
  const { name, bytes, form, warnings, level, refusal } = await engines.convert(files, reading);
  return { source: /** @type {Source} */ ({ name, bytes, form, warnings, level, files, reading }), refusal };
}

export class Library {
  #engines;
  #store;
  #maps;

  /** Fetches every map now, so that none needs the network later. @param {Engines} engines @param {Store} store */
  static async load(engines, store) {
    const names = new Set([...BUILT_IN.values()].map(({ map }) => map).filter((map) => typeof map === "string"));
    const fetched = [...names].map(async (name) => /** @type {const} */ ([name, await download(`maps/${name}`)]));
    const [given, maps] = await Promise.all([download("opening.json"), Promise.all(fetched)]);
    /** @type {{name: string, id: string} | null} */
    const opening = JSON.parse(new TextDecoder().decode(given));
    const owners = opening && { id: `opening:${opening.id}`, source: { name: opening.name, bytes: await download("opening.wayfare") } };
    return new Library(engines, store, Object.fromEntries(maps), owners);
  }

  /**
   * @param {Engines} engines @param {Store} store @param {Record<string, NamedBytes["bytes"]>} maps
   * @param {Draft | null} opening The map that `wayfare play` was given.
   */
  constructor(engines, store, maps, opening) {
    this.#engines = engines;
    this.#store = store;
    this.#maps = maps;
    this.opening = opening;
  }

  /** What a new visit begins with. */
  get firstId() {
    return this.opening?.id ?? this.#store.entries.at(0)?.id ?? FIRST_SAMPLE;
  }

  /** @param {string} id */
  hasOriginal(id) {
    return BUILT_IN.has(id) || id === this.opening?.id;
  }

  /** @param {string} id @returns {Promise<Draft | undefined>} */
  async find(id) {
    return (await this.#store.get(id)) ?? this.original(id);
  }

  /** A map of the page's own, as it is before any change. @param {string} id @returns {Promise<Draft | undefined>} */
  async original(id) {
    const sample = BUILT_IN.get(id);
    if (!sample) return id === this.opening?.id ? this.opening : undefined;
    const { title, map, setup, text, bake } = sample;
    const bytes = typeof map === "string" ? this.#maps[map] : new TextEncoder().encode(map());
    // The engine knows a graph or a navmesh by the ending of its name.
    const file = { name: typeof map === "string" && text ? map : title, bytes };
    const source = bake ? (await convert(this.#engines, [{ name: `${id}.obj`, bytes }], bake)).source : file;
    return { ...(typeof setup === "function" ? setup() : setup), id, source, lesson: text && id };
  }
}
