// The fields that show a scene and change it.

import { element, field, fields, say } from "./dom.js";
import { ruleAt } from "./scene.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Rule} Rule
 * @typedef {{rule: () => Rule, setRule: (settings: Partial<Rule>) => void, setBoard: (board: Partial<Scene>) => void}} Editor
 */

const conditions = /** @type {const} */ (["birth", "survival"]);
const ruleFields = /** @type {const} */ (["method", "threshold", "variation"]);
const boardFields = /** @type {const} */ (["width", "height", "edge", "density", "scale", "part"]);

/** @param {Editor} editor */
export function wireSettings(editor) {
  for (const name of ruleFields) onValue(field(name), (value) => editor.setRule({ [name]: value }));
  for (const name of boardFields) onValue(field(name), (value) => editor.setBoard(name === "density" ? { density: Number(value), cells: "" } : { [name]: value }));
  for (const button of fields("[data-threshold]")) {
    const { threshold, scale } = button.dataset;
    button.addEventListener("click", () => editor.setBoard({ scale: Number(scale), changes: [], rule: { ...editor.rule(), threshold: Number(threshold) } }));
  }

  const table = /** @type {HTMLTableElement} */ (element("chances")).tBodies[0];
  for (let neighbours = 0; neighbours <= 8; neighbours++) {
    const row = table.insertRow();
    row.append(Object.assign(document.createElement("th"), { scope: "row", textContent: neighbours }));
    for (const condition of conditions) {
      const input = Object.assign(document.createElement("input"), { id: `${condition}-${neighbours}`, type: "number", min: 0, max: 100, step: "any" });
      input.ariaLabel = `Chance of ${condition} with ${neighbours} neighbours`;
      row.insertCell().append(input);
      onValue(input, (value) => editor.setRule({ [condition]: editor.rule()[condition].with(neighbours, Number(value)) }));
    }
  }
}

/** @param {HTMLInputElement} input @param {(value: string | number) => void} take */
function onValue(input, take) {
  // A number field drops a comma, and would read 0,5 as 5.
  input.addEventListener("beforeinput", (event) => {
    if (input.step === "" || !event.data?.includes(",")) return;
    event.preventDefault();
    document.execCommand("insertText", false, event.data.replaceAll(",", "."));
  });
  input.addEventListener("input", () => (typedIn = input));
  input.addEventListener("blur", () => (typedIn = null));
  input.addEventListener("change", () => {
    typedIn = null;
    const number = input.value === "" ? NaN : Number(input.value);
    const whole = input.type === "number" && input.step === "";
    const inRange = !input.validity.rangeUnderflow && !input.validity.rangeOverflow;
    if (input.type === "number" && !(inRange && (whole ? Number.isSafeInteger(number) : Number.isFinite(number)))) {
      const range = input.max ? `from ${input.min} to ${input.max}` : `of at least ${input.min}`;
      say(`${input.ariaLabel ?? input.labels?.[0].textContent?.trim()} must be a ${whole ? "whole " : ""}number ${range}.`);
      if (showing.scene && showing.rule) fillFields(showing.scene, showing.rule);
    } else {
      take(Number.isNaN(number) ? input.value : number);
    }
  });
}

/** @type {HTMLInputElement | null} The field whose text is not finished. No frame overwrites it. */
let typedIn = null;

/** @param {Element} control */
export const isUnfinished = (control) => control === typedIn;

/** @param {HTMLInputElement} input @param {string | number} value */
function fill(input, value) {
  if (input !== typedIn) input.value = String(value);
}

/** @type {{scene?: Scene, rule?: Rule}} */
let showing = {};

/**
 * It leaves the fields alone unless something has changed: someone may be typing.
 * @param {Scene} scene @param {number} generation @param {boolean} anyway
 */
export function showSettings(scene, generation, anyway) {
  const rule = ruleAt(scene, generation);
  if (!anyway && showing.scene === scene && showing.rule === rule) return;
  showing = { scene, rule };
  fillFields(scene, rule);
}

/** @param {Scene} scene @param {Rule} rule */
function fillFields(scene, rule) {
  for (const part of fields("[data-for]")) part.hidden = !part.dataset.for?.split(" ").includes(scene.model);
  for (const help of fields("[data-method]")) help.hidden = help.dataset.method !== rule.method;
  element("flicker").hidden = rule.variation !== 0 || scene.rule.variation === 0;
  const changes = (scene.changes ?? []).map((change) => change.generation);
  element("changes").textContent = changes.length > 0 ? `The rule changes at generation ${changes.join(", ")}.` : "";
  for (const radio of fields("[name=model]")) radio.checked = radio.value === scene.model;
  for (const name of ruleFields) fill(field(name), rule[name]);
  for (const name of boardFields) fill(field(name), scene[name]);
  for (const condition of conditions) {
    rule[condition].forEach((percent, neighbours) => {
      const input = field(`${condition}-${neighbours}`);
      fill(input, percent);
      input.classList.toggle("holds", percent > 0);
    });
  }
}
