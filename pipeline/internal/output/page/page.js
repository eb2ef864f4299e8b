"use strict";

/**
 * @typedef {{tables: Table[], histograms: Histogram[]}} Statistics
 * @typedef {{
 *   runs: string[], counts: {number: number, what: string, bad: boolean, examples: number}[], warnings: string[], leftOut: string[],
 *   people: {name: string, solvers: string[]}[], shared: {puzzle: string, owners: string[]}[],
 *   rankings: {puzzle: string, part: string, note: string}[], settings: Record<string, string>,
 *   tables: Table[] | null, statistics: Statistics[], examples: number, sweeps: Sweep[] | null, histories: Course[],
 *   galleries: Gallery[] | null
 * }} Page
 * @typedef {{name: string, draw: () => Element[], picker?: HTMLSelectElement}} View
 */

/** @type {Page} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const galleries = data.galleries ?? [];
const withoutExamples = html("input", { type: "checkbox" });
data.people.sort((a, b) => compareText(a.name, b.name));
const person = picker("Person", data.people.map(({ name }) => name));

const statistics = () => data.statistics[withoutExamples.checked ? 1 : 0];

/** @param {string} id @returns {Table} */
function tableOf(id) {
  const table = [...(data.tables ?? []), ...statistics().tables].find((t) => t.id === id) ?? { id, title: "", header: [], owners: [], rows: [] };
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

/** @param {Table} failures */
function failuresSection(failures) {
  const note = html("p", { class: "soft" }, "A command repeats its verdict in the folder where check was run.");
  return failures.rows.length ? titled(failures.title, note, drawTable(failures)) : [];
}

function needingAttention() {
  const solvers = tableOf("solvers");
  const failing = { ...solvers, rows: solvers.rows.filter((row) => row.cells[solvers.header.indexOf("failed")] !== "0") };
  return [
    ...data.warnings.map((warning) => html("p", { class: "warning" }, warning)),
    ...section(tableOf("changes")), ...section(failing, "Solvers that failed"), ...failuresSection(tableOf("failures")), ...section(tableOf("odd"), "Inputs"),
    ...galleries.flatMap((gallery) => section(unsettledTable(gallery))),
  ].map((part) => (part.tagName === "H2" ? html("h3", {}, part.textContent ?? "") : part));
}

function summary() {
  const attention = needingAttention();
  const counts = data.counts.flatMap(({ number, what, bad, examples }) => {
    const left = number - (withoutExamples.checked ? examples : 0);
    return left ? html("div", bad ? { class: "bad" } : {}, html("strong", {}, left.toLocaleString("en")), what + (left === 1 ? "" : "s")) : [];
  });
  const calm = tableOf("changes").title ? "Nothing, and nothing has changed since the baseline." : "Nothing.";
  return [
    ...titled("What was run", ...data.runs.map((run) => html("p", {}, run)), html("div", { class: "counts" }, ...counts)),
    ...titled("Needs attention", ...(attention.length ? attention : [html("p", { class: "soft" }, calm)])),
    ...(data.leftOut.length ? titled("Left out", ...data.leftOut.map((note) => html("p", { class: "soft" }, note))) : []),
  ];
}

/** The outcome goes if the result says it too. @param {Table} table @returns {Table} */
function saidOnce(table) {
  const [outcome, result] = ["outcome", "result"].map((name) => table.header.indexOf(name));
  const twice = table.rows.every(({ cells }) => cells[outcome] === "ok" || cells[result].includes(cells[outcome]));
  return twice ? { ...table, header: table.header.with(outcome, "") } : table;
}

/** @param {string} kind */
function kindView(kind) {
  const ofKind = (/** @type {string} */ id) => where(tableOf(id), "kind", kind);
  return [
    ...section(ofKind("same-input")), ...section(ofKind("same-answer")), ...section(saidOnce(ofKind("results"))), ...section(ofKind("spread")),
    ...gallery("Histograms", statistics().histograms.filter((histogram) => histogram.kind === kind).map(drawHistogram)),
  ];
}

/** @param {string} name @returns {Table} */
function sharedWith(name) {
  const groups = data.shared.filter(({ owners }) => owners.includes(name));
  const rows = groups.map(({ puzzle, owners }) => ({ cells: [puzzle, owners.filter((owner) => owner !== name).join(", ")] }));
  return { id: "shared", title: "Who has the same input", header: ["puzzle", "people"], owners: [], rows };
}

function personView() {
  const { solvers } = data.people[person.selectedIndex];
  const own = where(tableOf("results"), "owner", person.value);
  const shared = sharedWith(person.value);
  const matrix = tableOf("matrix");
  const onTheirs = withColumns(matrix, (name, k) => ([person.value, ""].includes(matrix.owners[k]) ? name : ""));
  onTheirs.rows = matrix.rows.filter((row) => row.cells.some((cell, k) => cell && matrix.owners[k] === person.value));
  return [
    drawPicker(person),
    ...section(where(tableOf("odd"), "owner", person.value), "Needs attention"),
    ...valuesIn(own, "kind").flatMap((kind) => section(where(own, "kind", kind), kind || "Other files")),
    ...section(where(tableOf("answers"), "owner", person.value)),
    ...titled(shared.title, shared.rows.length ? drawTable(shared) : html("p", { class: "soft" }, "Nobody.")),
    ...failuresSection(among(tableOf("failures"), "solver", solvers)),
    ...section(among(tableOf("solvers"), "solver", solvers), "Their solvers"),
    ...section(failuresFirst(onTheirs), "All solvers on their inputs"),
  ];
}

/** @param {Sweep} sweep */
function contactSheet(sweep) {
  const results = tableOf("results");
  const job = results.header.indexOf("job");
  const pictures = results.rows.filter((row) => row.picture && row.file === nameOf(sweep)).map((row) => {
    const caption = row.cells[job].slice(nameOf(sweep).length + 1).replaceAll(",", ", ");
    return html("figure", {}, html("img", { src: "data:image/png;base64," + row.picture, alt: "", loading: "lazy" }), html("figcaption", {}, caption));
  });
  // The last parameter varies fastest, so with a column for each of its values the sheet is a table.
  const columns = new Set(pictures.map((figure) => figure.textContent?.split(", ").at(-1))).size;
  const layout = columns > 1 && columns <= 10 ? { class: "sheet even", style: `--columns: ${columns}` } : { class: "sheet", style: "" };
  return pictures.length ? [html("h3", {}, "Last generations"), html("div", layout, ...pictures)] : [];
}

/** @param {Sweep} sweep */
function nameOf(sweep) {
  return sweep.tree ? `${sweep.tree}/${sweep.file}` : sweep.file;
}

/** Side by side, medians and means would be wider than the page. @param {Sweep} sweep */
function sweepTables(sweep) {
  const table = where(tableOf("sweeps"), "file", nameOf(sweep));
  const meanOf = (/** @type {string} */ name) => /^mean (.*)/.exec(name)?.[1] ?? "";
  const medians = withColumns(table, (name) => (meanOf(name) ? "" : name));
  const means = withColumns(table, (name) => (name === "parameters" ? name : meanOf(name)));
  const hasMeans = sweep.combinations.some((c) => c.spreads.some((spread) => spread.count > 1));
  return [
    html("h3", {}, "Medians and ranges over the seeds"), drawTable(medians),
    ...(hasMeans ? [html("h3", {}, "Means and standard errors"), drawTable(means)] : []),
  ];
}

/** What a plot needs to say once it is saved and passed on. @param {string} file */
const sourceOf = (file) => (data.settings[file] ? `${file}: ${data.settings[file].replaceAll(",", ", ")}` : file);

/** @param {Sweep} sweep */
function sweepCharts(sweep) {
  const names = sweptNames(sweep);
  const along = html("select", {}, ...names.map((name) => html("option", { value: name }, name)));
  const charts = html("div", { class: "charts" });
  const draw = () => charts.replaceChildren(...(names.length ? drawSweep(sweep, along.value, sourceOf(nameOf(sweep))) : []));
  along.onchange = draw;
  draw();
  return names.length > 1 ? [html("p", {}, html("label", {}, "Along the axis: ", along)), charts] : [charts];
}

function sweepsView() {
  return (data.sweeps ?? []).flatMap((sweep) => titled(nameOf(sweep),
    ...sweepCharts(sweep),
    ...sweepTables(sweep), ...contactSheet(sweep)));
}

function historiesView() {
  return [...new Set(data.histories.map(({ file }) => file))].flatMap((file) =>
    gallery(file, data.histories.filter((history) => history.file === file).flatMap((history) => drawHistory(history, sourceOf(file)))));
}

function solversView() {
  const ofPuzzle = (/** @type {string} */ id) => where(tableOf(id), "puzzle", puzzle.value);
  const leaderboards = data.rankings.filter((ranking) => ranking.puzzle === puzzle.value).flatMap(({ part, note }) => titled(
    (puzzle.value || "All inputs") + (part && `, part ${part} only`),
    html("p", { class: "soft ranking" }, note), drawTable(where(ofPuzzle("solvers"), "part", part))));
  return [
    ...(puzzle.length > 1 ? [drawPicker(puzzle)] : []),
    ...failuresSection(ofPuzzle("failures")),
    ...leaderboards,
    ...section(failuresFirst(ofPuzzle("matrix")), "On each input"),
  ];
}

function daysView() {
  const ofDay = (/** @type {string} */ id) => section(where(tableOf(id), "kind", day.value));
  return [drawPicker(day), ...section(where(tableOf("answers"), "puzzle", day.value)), ...ofDay("same-input"), ...ofDay("same-answer")];
}

function standingsView() {
  const standings = tableOf("standings");
  const ranked = (/** @type {string} */ by) => section(where(standings, "by", by), "By " + by);
  return [...ranked("person"), ...ranked("language"), html("p", { class: "soft" }, standings.note ?? "")];
}

const day = picker("Day", valuesIn(tableOf("answers"), "puzzle"));
const puzzle = picker("Puzzle", valuesIn(tableOf("solvers"), "puzzle"));

/** @type {View[]} */
const views = [
  { name: "Summary", draw: summary },
  ...(galleries.length ? [{ name: "Census", draw: () => galleries.flatMap(drawGallery) }] : []),
  ...(data.people.length > 1 ? [{ name: "People", draw: personView, picker: person }] : []),
  ...valuesIn(tableOf("results"), "kind").filter(Boolean).sort().map((kind) => ({ name: kind[0].toUpperCase() + kind.slice(1), draw: () => kindView(kind) })),
  ...(day.length ? [{ name: "Days", draw: daysView, picker: day }] : []),
  ...(data.sweeps?.length ? [{ name: "Sweeps", draw: sweepsView }] : []),
  ...(data.histories.length ? [{ name: "Histories", draw: historiesView }] : []),
  ...(tableOf("solvers").rows.length ? [{ name: "Solvers", draw: solversView, picker: puzzle }] : []),
  ...(puzzle.length > 1 ? [{ name: "Standings", draw: standingsView }] : []),
];
const links = views.map((view) => html("a", { href: "#" + encodeURIComponent(view.name.toLowerCase()) }, view.name));

/** The summary of sweeps or searches that went well has little to say. */
function firstView() {
  const isExperiment = data.people.length === 0 && !tableOf("changes").title && needingAttention().length === 0;
  return isExperiment ? Math.max(views.findIndex(({ name }) => name === "Census" || name === "Sweeps"), 0) : 0;
}

/** The address names the view and what is picked in it, as in #people/ann. */
function showView() {
  const [hash, ...picked] = location.hash.split("/");
  const named = links.findIndex((link) => link.hash === hash.toLowerCase() || link.hash === hash);
  const chosen = named >= 0 ? named : firstView();
  links.forEach((link, i) => (link.ariaCurrent = i === chosen ? "page" : null));
  const { draw, picker } = views[chosen];
  const hadFocus = picker === document.activeElement;
  const noSuch = (/** @type {string} */ what, /** @type {string} */ name) => html("p", { class: "warning" }, `This report has no ${what} “${decoded(name)}”.`);
  const main = document.querySelector("main");
  if (named < 0 && hash) main?.replaceChildren(noSuch("view", hash.slice(1)), ...draw());
  else if (picker && !pick(picker, picked.join("/"))) main?.replaceChildren(noSuch(picker.ariaLabel?.toLowerCase() ?? "", picked.join("/")), drawPicker(picker));
  else main?.replaceChildren(...draw());
  if (picker?.value && picked.length === 0) history.replaceState(null, "", `${links[chosen].hash}/${encodeURI(picker.value)}`);
  if (hadFocus) picker?.focus();
}

const examplesSwitch = html("label", {}, withoutExamples, ` Leave out ${data.examples} example${data.examples === 1 ? "" : "s"}`);
document.querySelector("nav")?.append(...links, ...(data.statistics.length > 1 ? [examplesSwitch] : []));
withoutExamples.onchange = showView;
addEventListener("hashchange", showView);
showView();
