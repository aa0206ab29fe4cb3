// Replays a recorded search up to any step. A step takes one node from the open list and pushes its successors.

/** @import { Recording } from "./types.js" */

// The kinds of event, as the engine numbers them: push, improve, reopen, expand, goal.
const REOPEN = 2;
const EXPAND = 3;
const NO_PARENT = 0xffffffff;

// A node's state is OPEN or EXPANDED, and may also have the bit REOPENED. It is 0 until the node is reached.
export const OPEN = 1;
export const EXPANDED = 2;
export const REOPENED = 4;

/** @typedef {{node: number, state: number, g: number, h: number, f: number}} Entry */

export class Replay {
  step = 0;
  openCount = 0;
  reopenedCount = 0;
  /** The node that the last step expanded, or -1. */
  current = -1;
  #played = 0;
  /** The last event of each node. */
  #latest;

  /** @param {Recording} recording @param {number} nodeCount @param {number} weight */
  constructor(recording, nodeCount, weight) {
    this.recording = recording;
    this.weight = ["dstar-lite", "block-astar"].includes(recording.algorithm) ? 1 : weight;
    this.states = new Uint8Array(nodeCount);
    this.#latest = new Uint32Array(nodeCount);
    this.seek(Infinity);
    this.steps = this.step;
  }

  get isFinished() {
    return this.#played === this.recording.kinds.length;
  }

  /** What the search had done by this step. */
  get counts() {
    const { cost, expanded, reopened } = this.recording;
    return this.isFinished ? { cost, expanded, reopened } : { cost: null, expanded: Math.min(this.step, expanded), reopened: this.reopenedCount };
  }

  /** @param {number} target */
  seek(target) {
    const { kinds, nodes } = this.recording;
    const [states, latest] = [this.states, this.#latest];
    if (target < this.step) {
      states.fill(0);
      [this.step, this.openCount, this.reopenedCount, this.current, this.#played] = [0, 0, 0, -1, 0];
    }
    let { step, openCount, current } = this;
    let event = this.#played;
    for (; event < kinds.length; event++) {
      const kind = kinds[event];
      const node = nodes[event];
      const before = states[node];
      if (kind >= EXPAND) {
        if (step === target) break;
        step++;
        current = node;
        openCount -= before & OPEN;
        states[node] = EXPANDED | (before & REOPENED);
      } else {
        openCount += 1 - (before & OPEN);
        if (kind === REOPEN) this.reopenedCount++;
        states[node] = OPEN | (kind === REOPEN ? REOPENED : before & REOPENED);
      }
      latest[node] = event;
    }
    [this.step, this.openCount, this.current, this.#played] = [step, openCount, current, event];
  }

  /** @param {number} node @returns {Entry | null} */
  entry(node) {
    const state = this.states[node];
    if (!state) return null;
    const event = this.#latest[node];
    const [g, h] = [this.recording.g[event], this.recording.h[event]];
    return { node, state, g, h, f: g + this.weight * h };
  }

  /** Returns -1 if the node has no parent. @param {number} node */
  parent(node) {
    const parent = this.recording.parents[this.#latest[node]];
    return parent === NO_PARENT || !this.states[node] ? -1 : parent;
  }

  /** The nodes that have been reached, the most recently touched first. @param {number} states A mask of the states to include. */
  reached(states = OPEN | EXPANDED) {
    const { nodes } = this.recording;
    const found = [];
    for (let event = this.#played - 1; event >= 0; event--) {
      const node = nodes[event];
      if (this.states[node] & states && this.#latest[node] === event) found.push(node);
    }
    return found;
  }

  /** The first entries of the open list. @param {number} limit */
  openList(limit) {
    const { nodes, g, h } = this.recording;
    // The rounded costs do not show how the engine broke a tie, but the next event names the node that came first.
    const next = nodes[this.#played];
    /** @type {{node: number, f: number}[]} */
    const head = [];
    for (const node of this.reached(OPEN)) {
      const event = this.#latest[node];
      const f = node === next ? -Infinity : g[event] + this.weight * h[event];
      let index = head.length;
      while (index > 0 && f < head[index - 1].f * (1 - 1e-6)) index--;
      if (index < limit) head.splice(index, 0, { node, f });
      if (head.length > limit) head.pop();
    }
    return head.flatMap(({ node }) => this.entry(node) ?? []);
  }

  /** The best known path to the current node, in reverse. */
  pathToCurrent() {
    const nodes = new Set();
    for (let node = this.current; node >= 0 && !nodes.has(node); node = this.parent(node)) nodes.add(node);
    return /** @type {number[]} */ ([...nodes]);
  }
}

/** @param {number} state */
export function stateName(state) {
  const name = state & OPEN ? "open" : "expanded";
  return state & REOPENED ? `reopened, ${name}` : name;
}
