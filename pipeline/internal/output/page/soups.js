"use strict";
/* exported drawGallery, unsettledTable */

/**
 * @typedef {{apgcode: string, name: string, count: number, command: string, cells: [number, number][]}} Card
 * @typedef {{
 *   title: string, soups: number, objects: number, kinds: number, unsettled: number,
 *   cards: Card[], lives: {lifespan: number | null, command: string}[]
 * }} Gallery
 */

/** @param {number} number */
const withCommas = (number) => Math.round(number).toLocaleString("en");

/** Small objects share one scale, so that their sizes can be compared. @param {Card} card */
function drawObject({ apgcode, cells }) {
  if (cells.length === 0) return html("p", { class: "picture soft" }, "No picture");
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  const side = Math.max(width, height, 9) + 2;
  const viewBox = [left - (side - width) / 2, top - (side - height) / 2, side, side].join(" ");
  const squares = cells.map(([x, y]) => `M${x + 0.05} ${y + 0.05}h.9v.9h-.9z`).join("");
  return svg("svg", { class: "picture", viewBox, role: "img", "aria-label": apgcode }, svg("path", { d: squares }));
}

/** What an apgcode's prefix says. @param {string} apgcode */
function sortOfObject(apgcode) {
  const [, letter, number] = /^x([spq])(\d+)_/.exec(apgcode) ?? [];
  return { s: `still life of ${number} cells`, p: `oscillator, period ${number}`, q: `spaceship, period ${number}` }[letter] ?? "other";
}

/** @param {Card} card @param {number} soups */
function drawCard(card, soups) {
  const rate = card.count * 2 <= soups ? `one per ${withCommas(soups / card.count)} soups` : `${(card.count / soups).toFixed(1)} per soup`;
  return html("figure", {}, drawObject(card), html("figcaption", {},
    html("strong", {}, card.name || sortOfObject(card.apgcode)),
    html("code", { class: "soft" }, card.apgcode),
    html("span", {}, `${withCommas(card.count)} found, ${rate}`),
    drawCommand(card.command)));
}

/** @param {Gallery} gallery @returns {Table} */
function unsettledTable({ title, unsettled, lives }) {
  const rows = lives.filter(({ lifespan }) => lifespan === null).map(({ command }) => ({ cells: [command] }));
  return { id: "unsettled", title: `${title}: ${withCommas(unsettled)} unsettled`, header: ["command"], owners: [], rows };
}

/** @param {Gallery} gallery */
function drawGallery({ title, soups, objects, kinds, unsettled, cards, lives }) {
  const counts = Object.entries({ soups, objects, kinds, unsettled }).map(([what, number]) => html("div", {}, html("strong", {}, withCommas(number)), what));
  const rows = lives.map(({ lifespan, command }) =>
    html("tr", {}, html("td", { class: "number" }, lifespan === null ? "unsettled" : withCommas(lifespan)), html("td", {}, drawCommand(command))));
  const head = html("thead", {}, html("tr", {}, html("th", { class: "number" }, "lifespan"), html("th", {}, "soup")));
  return [
    html("h2", {}, title), html("div", { class: "counts" }, ...counts),
    html("h3", {}, "Objects, the rarest first"), html("div", { class: "cards" }, ...cards.map((card) => drawCard(card, soups))),
    html("h3", {}, "The longest lives"), html("table", {}, head, html("tbody", {}, ...rows)),
  ];
}
