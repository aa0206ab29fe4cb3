// An answer in words.

/** @import { Recording } from "../engine/types.js" */
/** @import { Model } from "../state/model.js" */

import { ALGORITHMS } from "../state/choices.js";

/** True if the engine had no need to search. @param {Recording} recording */
export const wasSkipped = ({ expanded, reason, algorithm, cost }) =>
  expanded === 0 && (reason === "unreachable" || (algorithm === "dstar-lite" && Boolean(cost)));

/** @param {Recording} recording @param {Model} model */
export function verdictOf({ reason, verdict }, { scene, work, searches: { walls } }) {
  const blocked = (/** @type {string} */ end, /** @type {string} */ marker) => {
    const fault = scene.kind !== "grid" ? "is not on the floor" : work.size > 1 ? "has no room for a unit of this size" : "is in a wall";
    return `no path: the ${end} ${fault}; move ${marker}`;
  };
  const marked = walls?.length ? `; erase the ${walls.length === 1 ? "one" : walls.length} marked in red to open a way` : "";
  const parted = { grid: `walls part the start from the goal${marked}`, graph: "no edges lead from the start to the goal", mesh: "no floor or link leads from the start to the goal" };
  /** @type {Record<string, string>} */
  const reasons = { start_blocked: blocked("start", "S"), goal_blocked: blocked("goal", "G"), unreachable: `no path: ${parted[scene.kind]}` };
  return reasons[reason ?? ""] ?? verdict.replaceAll("_", " ");
}

/** @param {Recording} recording @param {string} requested The algorithm that the user chose. */
export function noteOf(recording, requested) {
  const { algorithm, millis, isTruncated, reason } = recording;
  if (wasSkipped(recording)) {
    return reason ? "No search was needed: the engine keeps track of which places are joined." : "D* Lite had nothing to repair: its plan still holds.";
  }
  const ran = ALGORITHMS[algorithm] ?? algorithm;
  const ranAnother = requested !== "auto" && requested !== algorithm;
  const excuse = reason === "unreachable" ? "has no search to show here" : "does not suit this query";
  return [
    ranAnother ? `${ALGORITHMS[requested]} ${excuse}, so ${ran} ran.` : `${ran} took ${millis < 1 ? "under 1" : millis.toFixed(0)} ms.`,
    algorithm === "dstar-lite" ? "Its g counts back from the goal." : "",
    isTruncated ? "Only the first steps are shown." : "",
  ].join(" ").trim();
}
