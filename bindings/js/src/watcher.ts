// Paths that know when they broke.

import { integer } from "./arrays.js";
import { check, Handle, isTrue, native, out, output, take, u32, u64 } from "./engine.js";
import { layout } from "./native.js";
import { forSteps, withOptions } from "./options.js";
import type { PointCodec } from "./points.js";
import { long } from "./stepping.js";
import type { Options } from "./types.js";

/** Watches paths, each under an integer key such as its unit's id, and says which of them the map's edits have broken. */
export class PathWatcher<P> extends Handle {
  readonly #codec: PointCodec<P>;

  /** @internal */
  constructor(codec: PointCodec<P>, map: number) {
    super(output(native.wayfare_watcher_new(map, out)));
    this.#codec = codec;
  }

  /** Watches an answer's path or waypoints, in place of any path that the key has. Give the options of its query. */
  watch(key: number, path: readonly P[], options?: Options<P>): void {
    const id = long(key, "key");
    withOptions(this.#codec, forSteps(options), (handle) =>
      check(native.wayfare_watcher_watch(this.pointer, id, this.#codec.writeAll(path), path.length, handle)),
    );
  }

  /** Says that a key's unit has reached the point at this index, so that the path before it no longer matters. */
  reached(key: number, index: number): void {
    check(native.wayfare_watcher_reached(this.pointer, long(key, "key"), integer(index, "index", 2 ** 31 - 1)));
  }

  /** Stops watching a key's path. */
  forget(key: number): void {
    check(native.wayfare_watcher_forget(this.pointer, long(key, "key")));
  }

  /**
   * The keys of the paths that are broken now, each with the index of its first point that cannot be reached.
   * They are no longer watched.
   */
  poll(): [number, number][] {
    return take(native.wayfare_watcher_poll(this.pointer, out), (at) => {
      const [keys, indexes] = [u32(at + layout.breaks.keys), u32(at + layout.breaks.indexes)];
      const read = (_: unknown, nth: number): [number, number] => [u64(keys + 8 * nth), u32(indexes + 4 * nth)];
      return Array.from({ length: u32(at + layout.breaks.length) }, read);
    });
  }

  /** Whether a key has a path that is watched. */
  isWatched(key: number): boolean {
    check(native.wayfare_watcher_is_watched(this.pointer, long(key, "key"), out));
    return isTrue(out);
  }
}
