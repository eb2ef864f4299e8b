// The fields that show a scene and change it.

import { element, field, fields } from "./dom.js";
import { say } from "./message.js";
import { ruleAt } from "./scene.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Rule} Rule
 * @typedef {{setRule: (change: (rule: Rule) => Partial<Rule>) => void, setBoard: (change: (rule: Rule) => Partial<Scene>) => void}} Editor
 *   A change is given the rule that holds when it is its turn.
 */

const conditions = /** @type {const} */ (["birth", "survival"]);
const ruleFields = /** @type {const} */ (["method", "threshold", "variation"]);
const boardFields = /** @type {const} */ (["width", "height", "edge", "density", "scale", "part"]);

/** @param {Editor} editor */
export function wireSettings(editor) {
  for (const name of ruleFields) onValue(field(name), (value) => editor.setRule(() => ({ [name]: value })));
  for (const name of boardFields) onValue(field(name), (value) => editor.setBoard(() => (name === "density" ? { density: Number(value), cells: "" } : { [name]: value })));
  for (const button of fields("[data-threshold]")) {
    const { threshold, scale } = button.dataset;
    button.addEventListener("click", () => editor.setBoard((rule) => ({ scale: Number(scale), rule: { ...rule, threshold: Number(threshold) } })));
  }

  const table = /** @type {HTMLTableElement} */ (element("chances")).tBodies[0];
  for (let neighbours = 0; neighbours <= 8; neighbours++) {
    const row = table.insertRow();
    row.append(Object.assign(document.createElement("th"), { scope: "row", textContent: neighbours }));
    for (const condition of conditions) {
      const input = Object.assign(document.createElement("input"), { id: `${condition}-${neighbours}`, type: "number", min: 0, max: 100, step: "any" });
      input.ariaLabel = `Chance of ${condition} with ${neighbours} neighbours`;
      row.insertCell().append(input);
      onValue(input, (value) => editor.setRule((rule) => ({ [condition]: rule[condition].with(neighbours, Number(value)) })));
    }
  }
}

/** @param {HTMLInputElement} input @param {(value: string | number) => void} take */
export function onValue(input, take) {
  // A number field drops a comma, and would read 0,5 as 5.
  input.addEventListener("beforeinput", (event) => {
    if (!event.data?.includes(",")) return;
    event.preventDefault();
    document.execCommand("insertText", false, event.data.replaceAll(",", "."));
  });
  input.addEventListener("input", () => (typedIn = input));
  // What is no number leaves the value empty, which for an empty field is no change.
  const refuseIfBad = () => input.validity.badInput && refuse(input);
  input.addEventListener("keydown", (event) => event.key === "Enter" && refuseIfBad());
  input.addEventListener("blur", () => {
    typedIn = null;
    refuseIfBad();
  });
  input.addEventListener("change", () => {
    typedIn = null;
    const number = input.value === "" ? NaN : Number(input.value);
    const isOfItsKind = isWhole(input) ? Number.isSafeInteger(number) && !input.value.includes(".") : Number.isFinite(number);
    if (input.type !== "number") take(Number.isNaN(number) ? input.value : number);
    else if (isOfItsKind && !input.validity.rangeUnderflow && !input.validity.rangeOverflow) take(number);
    else refuse(input);
  });
}

/** @param {HTMLInputElement} input */
const isWhole = (input) => input.step === "";

/** @param {HTMLInputElement} input */
function refuse(input) {
  const range = input.max ? `from ${input.min} to ${input.max}` : `of at least ${input.min}`;
  say(`${input.dataset.name ?? input.ariaLabel ?? input.labels?.[0].textContent?.trim()} must be a ${isWhole(input) ? "whole " : ""}number ${range}.`);
  typedIn = null;
  input.value = "";
  if (showing.scene && showing.rule) fillFields(showing.scene, showing.rule);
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
  for (const help of fields("[data-variation]")) help.hidden = help.dataset.variation !== String(rule.variation);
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

/** On the endless plane, the pattern decides the size. @param {Scene} scene */
export function showPNGSizes({ width, height, edge }) {
  for (const option of fields("#png-size option:not([value='0'])")) {
    const zoom = Number(option.value);
    option.textContent = width && edge !== "open" ? `${zoom * width} × ${zoom * height} px` : `${zoom} px a cell`;
  }
}
