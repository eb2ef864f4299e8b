// The message over the board. It stays until the user's next action begins, so the click that ends a refused entry does not take it away.

import { element } from "./dom.js";

let isFinal = false;

/** With no text, it hides the message. @param {string} text @param {{label: string, take: () => void}} [offer] a way out */
export function say(text, offer) {
  if (isFinal) return;
  const message = element("message");
  message.textContent = text;
  message.hidden = text === "";
  if (offer) message.append(Object.assign(document.createElement("button"), { textContent: offer.label, onclick: offer.take }));
}

/** Hides a message if it is still the one that is shown. @param {string} text */
export function unsay(text) {
  if (element("message").textContent === text) say("");
}

/** @param {string} text */
export function sayAtLast(text) {
  say(text);
  isFinal = true;
}

/** @param {Event} event */
function beginAction(event) {
  const movesFocus = event instanceof KeyboardEvent && ["Tab", "Shift"].includes(event.key);
  if (!movesFocus && !element("message").contains(/** @type {Node} */ (event.target))) say("");
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, beginAction, { capture: true });
