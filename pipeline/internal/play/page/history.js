// What undo and redo go back to.

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./plot.js").Sample} Sample
 * @typedef {{title: string, scene: Scene, opened: boolean, warnings: string[] | null}} Preset
 * @typedef {{scene: Scene, generation: number, furthest: number, samples: Sample[], preset: string, unsaved: boolean, file: string}} Place
 *   A scene as it was left, with its slider, its plot, the title of its preset, and its text as a scenario.
 * @typedef {{past: Place[], future: Place[], left: Record<string, Place>, opened: Preset[]}} History
 *   It also has the user's files, and where each model and the last "replaced" board were left.
 *   It is never changed, so a refused edit has only to put the old one back.
 */

const mostSteps = 200;

/** @type {History} */
export const noHistory = { past: [], future: [], left: {}, opened: [] };

/** @param {History} history @param {Place} before an edit @returns {History} */
export function recorded(history, before) {
  return { ...history, past: [...history.past, before].slice(-mostSteps), future: [] };
}

/** @param {History} history @param {Place} present @returns {History} */
export function undone(history, present) {
  return { ...history, past: history.past.slice(0, -1), future: [...history.future, present] };
}

/** @param {History} history @param {Place} present @returns {History} */
export function redone(history, present) {
  return { ...history, past: [...history.past, present], future: history.future.slice(0, -1) };
}
