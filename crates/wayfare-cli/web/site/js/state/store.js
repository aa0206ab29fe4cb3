// Keeps the user's work in the browser's IndexedDB.

/** @import { Source, Work } from "./types.js" */

import { notify } from "../util/notice.js";
import { newId } from "./work.js";

/** @typedef {{id: string, title: string, time: number}} Entry */
/** @typedef {Entry & {work: Omit<Work, "source">, tab: string}} Stored The tab is the one that last wrote it. */

/** A source can be large, so it has a table of its own, and is written only when it changes. */
const TABLES = ["works", "sources"];
const REFUSED = "this browser did not let the page store your work; use Save before you leave";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

export class Store {
  /** What is stored, the last changed first. @type {Entry[]} */
  entries = [];
  #database;
  #tab = newId();
  /** The work that this tab has last read or written, and the time in its record. @type {Map<string, {work: Work, time: number, isRead?: boolean}>} */
  #known = new Map();
  /** What is still to be written. With no work, the record is to be deleted. @type {Map<string, Work | undefined>} */
  #pending = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  #hasFailed = false;

  static async open() {
    const connect = async () => {
      // Sites in other folders of this host have their own work.
      const request = indexedDB.open(`wayfare ${new URL(".", location.href).pathname}`, 1);
      request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
      return resultOf(request);
    };
    const store = new Store(await connect().catch(() => undefined));
    /** @type {Stored[]} */
    const records = (await store.#read("works", (table) => table.getAll())) ?? [];
    store.entries = records.map(({ id, title, time }) => ({ id, title, time })).sort((a, b) => b.time - a.time);
    return store;
  }

  /** @param {IDBDatabase} [database] */
  constructor(database) {
    this.#database = database;
  }

  /** @param {string} id @returns {Promise<Work | undefined>} */
  async get(id) {
    await this.#writing;
    /** @type {[Stored | undefined, Source | undefined]} */
    const [record, source] = await Promise.all([this.#read("works", (table) => table.get(id)), this.#read("sources", (table) => table.get(id))]);
    if (record && source && record.time > (this.#known.get(id)?.time ?? 0)) {
      this.#known.set(id, { work: { ...record.work, source }, time: record.time, isRead: true });
    }
    return this.#known.get(id)?.work;
  }

  /** The work under an id, if this tab was not the last to write it. Undo must not replace that with an older one. @param {string} id */
  async fromOtherTab(id) {
    const work = await this.get(id);
    return this.#known.get(id)?.isRead ? work : undefined;
  }

  /** True if this very work is what it has under an id. @param {string} id @param {object} [work] */
  holds(id, work) {
    return work === (this.#pending.has(id) ? this.#pending.get(id) : this.#known.get(id)?.work);
  }

  /** Stores some work, or with none forgets it. @param {string} id @param {Work} [work] */
  async set(id, work) {
    if (this.holds(id, work)) return;
    this.#list(id, work && this.#titleOf(work));
    this.#pending.set(id, work);
    this.#writing ??= this.#writeAll();
    await this.#writing;
  }

  /** Maps from files of the same name are told apart by a number. @param {Work} work */
  #titleOf({ id, source: { name } }) {
    let title = name;
    const isTaken = () => this.entries.some((entry) => entry.title === title);
    for (let number = 2; isTaken(); number++) title = `${name} (${number})`;
    return this.entries.find((entry) => entry.id === id)?.title ?? title;
  }

  /** @param {string} id @param {string} [title] */
  #list(id, title) {
    const others = this.entries.filter((entry) => entry.id !== id);
    this.entries = title === undefined ? others : [{ id, title, time: Date.now() }, ...others];
  }

  /** @template T @param {string} name @param {(table: IDBObjectStore) => IDBRequest<T>} ask */
  async #read(name, ask) {
    return this.#database && resultOf(ask(this.#database.transaction(name).objectStore(name))).catch(() => undefined);
  }

  async #writeAll() {
    for (const [id, work] of this.#pending) {
      this.#pending.delete(id);
      await this.#write(id, work).catch(() => {
        if (!this.#hasFailed) notify(REFUSED);
        this.#hasFailed = true;
      });
    }
    this.#writing = undefined;
  }

  /** @param {string} id @param {Work} [work] */
  async #write(id, work) {
    const [known, time] = [this.#known.get(id), Date.now()];
    if (work) this.#known.set(id, { work, time });
    else this.#known.delete(id);
    if (!this.#database) throw new Error(REFUSED);
    const transaction = this.#database.transaction(TABLES, "readwrite");
    const done = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    const [works, sources] = TABLES.map((name) => transaction.objectStore(name));
    /** @type {Stored | undefined} */
    const old = await resultOf(works.get(id));
    const isFromOtherTab = old !== undefined && old.tab !== this.#tab && old.time !== known?.time;
    if (isFromOtherTab) {
      const [copy, title] = [old.tab + id, `${old.title}, from another tab`];
      works.put({ ...old, id: copy, title, work: { ...old.work, id: copy } }, copy);
      sources.put(await resultOf(sources.get(id)), copy);
      this.#list(copy, title);
    }
    if (work) {
      const { source, ...rest } = work;
      works.put({ id, title: this.#titleOf(work), time, tab: this.#tab, work: { ...rest, link: undefined } }, id);
      if (!old || isFromOtherTab || this.#hasFailed || source !== known?.work.source) sources.put(source, id);
    } else {
      for (const table of [works, sources]) table.delete(id);
    }
    await done;
  }
}
