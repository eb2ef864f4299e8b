// What the buttons, the keys and the fields do.

import { element, field, fields } from "./dom.js";
import { isUnfinished, onValue, wireSettings } from "./settings.js";
import { store } from "./storage.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
export function wireControls(app) {
  const actions = actionsOf(app);
  const perform = (/** @type {string} */ id) => app.act(actions[id]);
  for (const id of Object.keys(actions)) element(id).addEventListener("click", () => perform(id));
  wireKeys(perform);
  wireTransport(app);
  for (const radio of fields("[name=model]")) radio.addEventListener("change", () => app.act(() => app.switchTo(radio.value)));
  wireSettings({
    setRule: (change) => app.act(() => app.changeRule(change(app.rule()))),
    setBoard: (change) => app.act(() => app.restart(change(app.rule()))),
  });

  // A phone may drop a hidden tab without unloading it.
  document.addEventListener("visibilitychange", () => store(app.state()));
  addEventListener("beforeunload", (event) => {
    if (!store(app.state())) event.preventDefault();
  });
}

/** @param {App} app @returns {Record<string, () => void>} by the id of a button */
function actionsOf(app) {
  const { player, board } = app;
  const newSeed = () => String(1 + Math.floor(Math.random() * 999999));
  return {
    run: () => app.runOrPause(),
    back: () => app.go(Math.max(player.present() - 1, 0)),
    step: () => app.go(player.present() + 1),
    undo: () => app.undo(),
    redo: () => app.redo(),
    restart: () => app.restart({}),
    random: () => {
      app.replaceStart({ seed: newSeed(), density: player.scene.density || 0.35 });
      app.fit();
    },
    clear: () => {
      app.replaceStart({ density: 0 });
      app.run(false);
      board.zoomToDraw();
    },
    "zoom-in": () => board.zoomBy(1.5),
    "zoom-out": () => board.zoomBy(1 / 1.5),
    "zoom-fit": () => app.fit(),
  };
}

/** @param {(id: string) => void} perform */
function wireKeys(perform) {
  /** @type {Record<string, string>} */
  const plain = { " ": "run", ".": "step", ",": "back", r: "restart", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "zoom-fit" };
  document.addEventListener("keydown", (event) => {
    /** @type {Record<string, string>} */
    const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
    const action = event.ctrlKey || event.metaKey ? withControl[event.key.toLowerCase()] : plain[event.key];
    if (!action || event.altKey || needsKey(event) || element(action).closest("[inert]")) return;
    event.preventDefault();
    perform(action);
  });
  // After a click of the mouse, the space bar is to run, and not to press that button again.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) setTimeout(() => fields("button:focus, [type=radio]:focus, [type=checkbox]:focus")[0]?.blur());
  });
}

/** Whether the control that has the focus has its own use for a key. @param {KeyboardEvent} event */
function needsKey({ target, key, ctrlKey, metaKey }) {
  const control = /** @type {Element} */ (target);
  if (ctrlKey || metaKey) return isUnfinished(control);
  return control.matches(key === " " ? "input:not([type=range], [type=number]), select, button" : "input[type=number], select");
}

/** @param {App} app */
function wireTransport(app) {
  const [speed, timeline, jump] = ["speed", "timeline", "jump"].map(field);
  speed.addEventListener("change", () => (app.player.speed = Number(speed.value)));
  const jumpTo = (/** @type {number} */ generation) => app.act(() => app.go(generation, true));
  timeline.addEventListener("input", () => jumpTo(Number(timeline.value)));
  onValue(jump, (generation) => jumpTo(Number(generation)));
  jump.addEventListener("change", () => (jump.value = ""));
}
