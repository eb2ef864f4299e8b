"use strict";
/* exported drawTable, where, among, withColumns, failuresFirst */

/**
 * @typedef {{cells: string[], details?: Record<number, string>, picture?: string, file?: string, example?: boolean}} Row
 * @typedef {{id: string, title: string, note?: string, header: string[], owners: string[], rows: Row[]}} Table
 */

/** A number, perhaps with its range, its error or a unit of size. @param {string} text */
const isNumber = (text) => /^-?\d+(\.\d+)?( \(.*\)| ± .*| B| [KMGT]iB)?$/.test(text);

/** @param {string} text */
const numberIn = (text) => parseFloat(text) * 1024 ** (["KiB", "MiB", "GiB", "TiB"].indexOf(text.slice(-3)) + 1);

/** These verdicts have details, and yet are no failures. @param {string} verdict */
const isDoubt = (verdict) => ["unconfirmed", "unavailable", "own-only"].includes(verdict);

/**
 * The rows that have a value in a column. That column is then left out.
 * @param {Table} table @param {string} name @param {string} value @returns {Table}
 */
function where(table, name, value) {
  const column = table.header.indexOf(name);
  return { ...table, header: table.header.map((other, k) => (k === column ? "" : other)), rows: table.rows.filter((row) => row.cells[column] === value) };
}

/** The rows that have one of some values in a column. @param {Table} table @param {string} name @param {string[]} values @returns {Table} */
function among(table, name, values) {
  return { ...table, rows: table.rows.filter((row) => values.includes(row.cells[table.header.indexOf(name)])) };
}

/** A column whose new name is empty is left out. @param {Table} table @param {(name: string, column: number) => string} rename @returns {Table} */
const withColumns = (table, rename) => ({ ...table, header: table.header.map(rename) });

/** Only the columns that are shown count. @param {Table} matrix @returns {Table} */
function failuresFirst(matrix) {
  const failed = (/** @type {Row} */ row) => row.cells.some((cell, k) => matrix.header[k] && row.details?.[k] && !isDoubt(cell));
  return { ...matrix, rows: [...matrix.rows.filter(failed), ...matrix.rows.filter((row) => !failed(row))] };
}

/** @param {string} name @param {string} text @param {string | undefined} more */
function drawCell(name, text, more) {
  if (more) {
    const details = html("details", {}, html("summary", {}, text), html("pre", {}, more));
    return html("td", { class: isDoubt(text) ? "opening doubt" : "opening", "data-name": name }, details);
  }
  if (name === "command") return html("td", { "data-name": name }, drawCommand(text));
  if (text === "pass") return html("td", { class: "pass", "data-name": name, title: text }, "✓");
  const [, median, range] = /^(\S+ )(\(.*\))$/.exec(text) ?? [];
  if (range && isNumber(text)) return html("td", { class: "number", "data-name": name }, median, html("small", {}, range));
  const style = isNumber(text) ? "number" : /^\S{1,24}$/.test(text) ? "name" : /\S{16}/.test(text) ? "" : "word";
  return html("td", { class: style, "data-name": name }, ...(text ? [text] : []));
}

/** @param {Row} row */
function pictureCell(row) {
  if (!row.picture) return html("td", {});
  const image = html("img", { src: "data:image/png;base64," + row.picture, alt: "last generation" });
  image.onclick = () => image.classList.toggle("large");
  return html("td", {}, image);
}

/** Numbers come first and blanks last, whichever way the rest goes. @param {Row[]} rows @param {number} column @param {number} direction */
function sortRows(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, text: row.cells[column], rank: isNumber(row.cells[column]) ? 0 : row.cells[column] ? 1 : 2 }));
  keyed.sort((a, b) => a.rank - b.rank || direction * (a.rank === 0 ? numberIn(a.text) - numberIn(b.text) : compareText(a.text, b.text)));
  return keyed.map(({ row }) => row);
}

/** Only the columns that apply, and only one page of rows, are ever in the document. @param {Table} table */
function drawTable({ id, title, header, rows }) {
  if (rows.length === 0) return html("p", { class: "soft" }, "None.");
  const columns = [...header.keys()].filter((k) => header[k] && rows.some((row) => row.cells[k] !== ""));
  const pageRows = id === "failures" ? 10 : 100; // failures come first, and must not bury what follows
  const pictured = rows.some((row) => row.picture);
  let sorted = rows;
  let first = 0;

  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter " + title });
  const previous = html("button", {}, "Previous");
  const next = html("button", {}, "Next");
  const status = html("output", { class: "soft" });
  const body = html("tbody", {});

  /** @param {number} from */
  function draw(from) {
    const words = filter.value.toLowerCase().split(/\s+/);
    const textOf = (/** @type {Row} */ row) => [...row.cells, ...Object.values(row.details ?? {})].join(" ").toLowerCase();
    const shown = filter.value ? sorted.filter((row) => words.every((word) => textOf(row).includes(word))) : sorted;
    first = from;
    const visible = shown.slice(first, first + pageRows);
    body.replaceChildren(...visible.map((row) =>
      html("tr", {}, ...(pictured ? [pictureCell(row)] : []), ...columns.map((k) => drawCell(header[k], row.cells[k], row.details?.[k])))));
    status.textContent = shown.length ? `${first + 1}–${first + visible.length} of ${shown.length}` : "none";
    previous.hidden = next.hidden = shown.length <= pageRows;
    previous.disabled = first === 0;
    next.disabled = first + pageRows >= shown.length;
  }

  const headings = columns.map((k) => {
    const numeric = rows.slice(0, pageRows).some((row) => isNumber(row.cells[k]));
    const heading = html("th", { class: numeric ? "number" : id === "matrix" && k > 2 ? "input" : "" }, html("button", {}, header[k]));
    heading.onclick = () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      sorted = sortRows(rows, k, direction);
      draw(0);
    };
    return heading;
  });
  filter.oninput = () => draw(0);
  previous.onclick = () => draw(first - pageRows);
  next.onclick = () => draw(first + pageRows);
  draw(0);

  const head = html("thead", {}, html("tr", {}, ...(pictured ? [html("th", {}, "picture")] : []), ...headings));
  const controls = rows.length > 10 ? [html("div", { class: "controls" }, filter, previous, next, status)] : [];
  const many = id === "matrix" && columns.length > 12;
  return html("div", { class: id }, ...controls, html("div", { class: "scroll" }, html("table", many ? { class: "many" } : {}, head, body)));
}
