"use strict";
/* exported html, svg, drawCommand, compareText */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Children are appended as nodes or plain text, so a name can never become markup.
 * @template {Element} T
 * @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {...(Node | string)} children
 */
function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {...(Node | string)} children */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A line may break between a command's words, but not after a flag's hyphens. @param {string} command */
function drawCommand(command) {
  if (!command) return "";
  const words = command.split(" ").flatMap((word) => [" ", html("span", {}, word)]);
  const code = html("code", { class: "command" }, ...words.slice(1));
  const copy = html("button", { class: "copy", "aria-live": "polite" }, "Copy");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch { // a page that is served without TLS has no clipboard
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected";
    }
    for (const other of document.querySelectorAll(".copy")) if (other !== copy) other.textContent = "Copy";
  };
  return html("span", {}, code, " ", copy);
}

/** It puts seed=9 before seed=10. */
const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
