"use strict";

/**
 * @typedef {{tables: Table[], histograms: Histogram[]}} Statistics
 * @typedef {{
 *   runs: string[], counts: {number: number, what: string, bad: boolean}[], warnings: string[], leftOut: string[], tables: Table[] | null,
 *   statistics: Statistics[], examples: number, sweeps: Sweep[] | null, histories: Course[]
 * }} Page
 * @typedef {{name: string, draw: () => Element[]}} View
 */

/** @type {Page} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const withoutExamples = html("input", { type: "checkbox" });
const person = html("select", { "aria-label": "Person" });

const statistics = () => data.statistics[withoutExamples.checked ? 1 : 0];

/** @param {string} id @returns {Table} */
function tableOf(id) {
  const table = [...(data.tables ?? []), ...statistics().tables].find((t) => t.id === id) ?? { id, title: "", header: [], rows: [] };
  return { ...table, rows: table.rows.filter((row) => !(row.example && withoutExamples.checked)) };
}

/** @param {Table} table @param {string} name */
function valuesIn(table, name) {
  const column = table.header.indexOf(name);
  return [...new Set(table.rows.map((row) => row.cells[column]))];
}

/** @param {string} title @param {Element[]} parts */
const titled = (title, ...parts) => [html("h2", {}, title), ...parts];

/** Nothing, if it has no rows. @param {Table} table */
const section = (table, title = table.title) => (table.rows.length ? titled(title, drawTable(table)) : []);

/** @param {string} title @param {Element[]} charts */
const gallery = (title, charts) => (charts.length ? titled(title, html("div", { class: "charts" }, ...charts)) : []);

function summary() {
  const solvers = tableOf("solvers");
  const failing = { ...solvers, rows: solvers.rows.filter((row) => row.cells[solvers.header.indexOf("failed")] !== "0") };
  const changes = tableOf("changes");
  const attention = [
    ...data.warnings.map((warning) => html("p", { class: "warning" }, warning)),
    ...section(changes), ...section(failing, "Solvers that failed"), ...section(tableOf("odd"), "Inputs"),
  ].map((part) => (part.tagName === "H2" ? html("h3", {}, part.textContent ?? "") : part));
  const counts = data.counts.map(({ number, what, bad }) =>
    html("div", bad ? { class: "bad" } : {}, html("strong", {}, number.toLocaleString("en")), what + (number === 1 ? "" : "s")));
  const calm = changes.title ? "Nothing, and nothing has changed since the baseline." : "Nothing.";
  return [
    ...titled("What was run", ...data.runs.map((run) => html("p", {}, run)), html("div", { class: "counts" }, ...counts)),
    ...titled("Needs attention", ...(attention.length ? attention : [html("p", { class: "soft" }, calm)])),
    ...(data.leftOut.length ? titled("Left out", ...data.leftOut.map((note) => html("p", { class: "soft" }, note))) : []),
  ];
}

/** @param {string} kind */
function kindView(kind) {
  const ofKind = (/** @type {string} */ id) => where(tableOf(id), "kind", kind);
  return [
    ...section(ofKind("results")), ...section(ofKind("same-input")), ...section(ofKind("same-answer")), ...section(ofKind("spread")),
    ...gallery("Histograms", statistics().histograms.filter((histogram) => histogram.kind === kind).map(drawHistogram)),
  ];
}

function personView() {
  const own = where(tableOf("results"), "owner", person.value);
  const matrix = tableOf("matrix");
  const onTheirs = { ...matrix, header: matrix.header.map((name, k) => (k < 3 || name === person.value ? name : "")) };
  onTheirs.rows = matrix.rows.filter((row) => row.cells[matrix.header.indexOf(person.value, 3)]);
  return [
    html("p", {}, person),
    ...section(where(tableOf("odd"), "owner", person.value), "Needs attention"),
    ...valuesIn(own, "kind").flatMap((kind) => section(where(own, "kind", kind), kind || "Other files")),
    ...section(where(tableOf("solvers"), "solver", person.value), "Their solvers"),
    ...section(onTheirs, "All solvers on their inputs"),
  ];
}

/** @param {string} file */
function contactSheet(file) {
  const results = tableOf("results");
  const job = results.header.indexOf("job");
  const pictures = results.rows.filter((row) => row.picture && row.cells[job].startsWith(file + "#")).map((row) => {
    const caption = row.cells[job].slice(file.length + 1).replaceAll(",", ", ");
    return html("figure", {}, html("img", { src: "data:image/png;base64," + row.picture, alt: "", loading: "lazy" }), html("figcaption", {}, caption));
  });
  return pictures.length ? [html("h3", {}, "Last generations"), html("div", { class: "sheet" }, ...pictures)] : [];
}

function sweepsView() {
  return (data.sweeps ?? []).flatMap((sweep) => titled(sweep.file,
    html("div", { class: "charts" }, ...drawSweep(sweep)),
    html("h3", {}, "Medians and ranges over the seeds"), drawTable(where(tableOf("sweeps"), "file", sweep.file)),
    ...contactSheet(sweep.file)));
}

function solversView() {
  const solvers = tableOf("solvers");
  return valuesIn(solvers, "puzzle").flatMap((puzzle) => titled(puzzle || "All inputs",
    drawTable(where(solvers, "puzzle", puzzle)), html("h3", {}, "On each input"), drawTable(where(tableOf("matrix"), "puzzle", puzzle))));
}

const people = [...new Set([...valuesIn(tableOf("results"), "owner"), ...tableOf("matrix").header.slice(3)])].sort(compareText);
for (const name of people) person.append(html("option", { value: name }, name));

/** @type {View[]} */
const views = [
  { name: "Summary", draw: summary },
  ...(people.length > 1 ? [{ name: "People", draw: personView }] : []),
  ...valuesIn(tableOf("results"), "kind").filter(Boolean).sort().map((kind) => ({ name: kind[0].toUpperCase() + kind.slice(1), draw: () => kindView(kind) })),
  ...(data.sweeps?.length ? [{ name: "Sweeps", draw: sweepsView }] : []),
  ...(data.histories.length ? [{ name: "Histories", draw: () => gallery("Over time", data.histories.map(drawHistory)) }] : []),
  ...(tableOf("solvers").rows.length ? [{ name: "Solvers", draw: solversView }] : []),
];
const links = views.map((view) => html("a", { href: "#" + encodeURIComponent(view.name.toLowerCase()) }, view.name));

function showView() {
  const chosen = Math.max(links.findIndex((link) => link.hash === location.hash), 0);
  links.forEach((link, i) => (link.ariaCurrent = i === chosen ? "page" : null));
  document.querySelector("main")?.replaceChildren(...views[chosen].draw());
}

const examplesSwitch = html("label", {}, withoutExamples, ` Leave out ${data.examples} example${data.examples === 1 ? "" : "s"}`);
document.querySelector("nav")?.append(...links, ...(data.statistics.length > 1 ? [examplesSwitch] : []));
withoutExamples.onchange = showView;
person.onchange = () => {
  showView();
  person.focus();
};
addEventListener("hashchange", showView);
showView();
