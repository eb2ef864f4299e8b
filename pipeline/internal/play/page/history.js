// What undo and redo go back to, and how it outlasts a reload.

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./plot.js").Sample} Sample
 * @typedef {{scene: Scene, generation: number, furthest: number, end: number, samples: Sample[], preset: string}} Place
 *   A scene as it was left, with its slider, its plot and the title of its preset.
 */

const mostSteps = 200;
/** The path holds the command's secret, so another run on the same port starts afresh. */
const storageKey = location.pathname;

export class History {
  /** @type {Place[]} */
  past = [];
  /** @type {Place[]} */
  future = [];
  /** @type {Record<string, Place>} Where each model was left. */
  left = {};

  /** @param {Place} before an edit */
  record(before) {
    this.past = [...this.past, before].slice(-mostSteps);
    this.future = [];
  }

  /** A refused edit is no step. @param {Scene} scene the one that stays */
  retract(scene) {
    if (this.past.at(-1)?.scene === scene) this.past.pop();
  }

  /** @param {Place} present */
  undo(present) {
    if (this.past.length > 0) this.future.push(present);
    return this.past.pop();
  }

  /** @param {Place} present */
  redo(present) {
    if (this.future.length > 0) this.past.push(present);
    return this.future.pop();
  }

  /** Keeps as much as the tab has room for, and reports whether that includes the present. @param {Place} present */
  store(present) {
    const withoutPlot = (/** @type {Place} */ place) => ({ ...place, samples: [] });
    const { left } = this;
    const all = { present, left, past: this.past.map(withoutPlot), future: this.future.map(withoutPlot) };
    for (const kept of [all, { present, left }, { present }]) {
      try {
        sessionStorage.setItem(storageKey, JSON.stringify(kept));
        return true;
      } catch {
        // Less may fit.
      }
    }
    return false;
  }

  /** @returns {Place | undefined} the present that was stored */
  load() {
    try {
      const { present, ...rest } = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
      Object.assign(this, rest);
      return present;
    } catch {
      return undefined; // the browser allows no storage
    }
  }
}
