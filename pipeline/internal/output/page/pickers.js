"use strict";
/* exported picker, drawPicker, pick, decoded */

/** What is picked goes into the address. @param {string} label @param {string[]} choices */
function picker(label, choices) {
  const select = html("select", { "aria-label": label }, ...choices.map((name) => html("option", { value: name }, name)));
  select.onchange = () => goToChoice(select.value);
  return select;
}

/** @param {string} name */
function goToChoice(name) {
  location.hash = `${location.hash.split("/")[0]}/${encodeURI(name)}`;
}

/** A long list gets a box to search it. @param {HTMLSelectElement} select */
function drawPicker(select) {
  const names = [...select.options].map((option) => option.value);
  if (names.length <= 12) return html("p", {}, select);
  const search = html("input", { type: "search", list: "choices", placeholder: "Search", "aria-label": "Search for a " + select.ariaLabel?.toLowerCase() });
  search.onchange = () => {
    const holding = names.filter((name) => plain(name).includes(plain(search.value)));
    const isUnclear = holding.length > 1 && !holding.some((name) => plain(name) === plain(search.value));
    if (!search.value) return;
    if (isUnclear) search.setCustomValidity(`Which one? ${holding.slice(0, 8).join(", ")}${holding.length > 8 ? ", …" : ""}`);
    if (search.reportValidity()) goToChoice(holding.length === 1 ? holding[0] : search.value);
  };
  search.oninput = () => search.setCustomValidity("");
  return html("p", { class: "controls" }, select, search, html("datalist", { id: "choices" }, ...names.map((value) => html("option", { value }))));
}

/** Bob is bob, and 2019/03 is 2019/3. @param {string} name */
const plain = (name) => name.toLowerCase().replace(/\b0+(?=\d)/g, "");

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURI(text);
  } catch {
    return text;
  }
}

/** Picks what an address names, and reports whether that is one of the choices. With no name, the choice stays. @param {HTMLSelectElement} select @param {string} encoded */
function pick(select, encoded) {
  const [names, name] = [[...select.options].map((option) => option.value), decoded(encoded)];
  const alike = names.filter((other) => plain(other) === plain(name));
  if (encoded || names.includes("")) select.selectedIndex = names.indexOf(alike.length === 1 ? alike[0] : name);
  else select.selectedIndex = Math.max(select.selectedIndex, 0);
  return select.selectedIndex >= 0;
}
