// How all that the user has chosen outlasts a reload.

import { field, fields } from "./dom.js";

/**
 * @typedef {import("./history.js").Place} Place
 * @typedef {{colour: string, speed: string, pngSize: string, cycle: boolean, cell: string}} Tools
 * @typedef {{present: Place, history: import("./history.js").History, tools: Tools, pose: import("./board.js").Pose}} State
 */

/** The path holds the command's secret, so another run on the same port starts afresh. */
const key = location.pathname;

/** @returns {Tools} */
export function readTools() {
  const [colour, speed, pngSize] = ["colour", "speed", "png-size"].map((id) => field(id).value);
  return { colour, speed, pngSize, cycle: field("cycle").checked, cell: fields("[name=cell]:checked")[0].value };
}

/** @param {Tools} tools */
export function showTools({ colour, speed, pngSize, cycle, cell }) {
  for (const [id, value] of Object.entries({ colour, speed, "png-size": pngSize })) field(id).value = value;
  field("cycle").checked = cycle;
  for (const radio of fields("[name=cell]")) radio.checked = radio.value === cell;
}

/** A step of the history needs only a sketch of its plot. @param {Place} place @returns {Place} */
function lightened(place) {
  const every = Math.ceil(place.samples.length / 40);
  return { ...place, file: "", samples: place.samples.filter((_, i) => i % every === 0) };
}

/** Keeps as much as the tab has room for, and reports whether that includes every model's board. @param {State} state */
export function store(state) {
  const { history } = state;
  const whole = { ...history, past: history.past.map(lightened), future: history.future.map(lightened) };
  const withoutSteps = { ...history, past: [], future: [] };
  for (const kept of [whole, withoutSteps, { ...withoutSteps, left: {}, opened: [] }]) {
    try {
      sessionStorage.setItem(key, JSON.stringify({ ...state, history: kept }));
      return kept.left === history.left;
    } catch {
      // Less may fit.
    }
  }
  return false;
}

/** @returns {State | null} */
export function load() {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null; // the browser allows no storage
  }
}
