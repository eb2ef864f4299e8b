"use strict";
/* global openingCell */

const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const pageRows = 100;

// Children are appended as nodes or plain text, so a name can never become markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function section(id, title, ...children) {
  document.querySelector("nav").append(html("a", { href: "#" + id }, title));
  main.append(html("section", { id }, html("h2", {}, title), ...children));
}

const isNumber = (text) => text !== "" && !isNaN(text);
const collator = new Intl.Collator(undefined, { numeric: true });
const compareCells = (a, b) => (isNumber(a) && isNumber(b) ? a - b : collator.compare(a, b));

// Only one page of rows is ever in the document, however many there are.
function addTable({ id, title, header, rows, pictures, details }) {
  const columns = [...header.keys()].filter((k) => rows.some((row) => row[k] !== ""));
  const searchable = rows.map((row) => row.join("\t").toLowerCase());
  const order = [...rows.keys()];
  let shown = order;
  let first = 0;

  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter " + title });
  const previous = html("button", {}, "Previous");
  const next = html("button", {}, "Next");
  const status = html("output", {});
  const body = html("tbody", {});

  function picture(i) {
    if (!pictures[i]) return html("td", {});
    const image = html("img", { src: "data:image/png;base64," + pictures[i], alt: "last generation" });
    image.onclick = () => image.classList.toggle("large");
    return html("td", {}, image);
  }

  function draw() {
    const cell = (text, more) => (more ? openingCell(text, more) : html("td", isNumber(text) ? { class: "number" } : {}, text));
    const visible = shown.slice(first, first + pageRows);
    body.replaceChildren(
      ...visible.map((i) => html("tr", {}, ...(pictures ? [picture(i)] : []), ...columns.map((k) => cell(rows[i][k], details?.[i][k])))),
    );
    status.textContent = shown.length ? `${first + 1}–${first + visible.length} of ${shown.length}` : "none";
    previous.hidden = next.hidden = shown.length <= pageRows;
    previous.disabled = first === 0;
    next.disabled = first + pageRows >= shown.length;
  }

  function select() {
    const words = filter.value.toLowerCase().split(/\s+/);
    shown = order.filter((i) => words.every((word) => searchable[i].includes(word)));
    first = 0;
    draw();
  }

  const headings = columns.map((k) => {
    const numeric = rows.slice(0, pageRows).some((row) => isNumber(row[k]));
    const heading = html("th", {}, html("button", {}, header[k]));
    if (numeric) heading.style.textAlign = "right";
    heading.onclick = () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      // Numbers come first and blanks last, whichever way the rest goes.
      const rank = rows.map((row) => (isNumber(row[k]) ? 0 : row[k] ? 1 : 2));
      order.sort((a, b) => rank[a] - rank[b] || direction * compareCells(rows[a][k], rows[b][k]));
      select();
    };
    return heading;
  });
  filter.oninput = select;
  previous.onclick = () => { first -= pageRows; draw(); };
  next.onclick = () => { first += pageRows; draw(); };

  const head = html("thead", {}, html("tr", {}, ...(pictures ? [html("th", {}, "picture")] : []), ...headings));
  section(id, title, html("div", { class: "controls" }, filter, previous, next, status),
    html("div", { class: "scroll" }, html("table", {}, head, body)));
  draw();
}

const plot = { left: 48, right: 320, top: 10, bottom: 130 };
const short = (n) => String(Number(n.toPrecision(6)));
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

function chart(title, low, high, marks, ...below) {
  return html("figure", {}, html("figcaption", {}, title),
    svg("svg", { width: 330, height: 165, role: "img", "aria-label": title },
      svg("path", { class: "axis", fill: "none", d: `M${plot.left} ${plot.top}V${plot.bottom}H${plot.right}` }),
      label(plot.left - 5, plot.top + 8, "end", short(high)), label(plot.left - 5, plot.bottom, "end", short(low)), ...marks),
    ...below);
}

function histogram({ title, min, step, bins }) {
  const most = Math.max(...bins);
  const width = (plot.right - plot.left) / bins.length;
  const bars = bins.map((count, i) => {
    const height = (count / most) * (plot.bottom - plot.top);
    return svg("rect", { x: plot.left + i * width + 1, y: plot.bottom - height, width: width - 1, height },
      svg("title", {}, `${count} from ${short(min + i * step)}`));
  });
  return chart(title, 0, most, [...bars,
    label(plot.left, plot.bottom + 14, "start", short(min)), label(plot.right, plot.bottom + 14, "end", short(min + bins.length * step))]);
}

// One parameter runs along the axis, and each combination of the others gets a line of medians with their ranges.
function sweepPlot({ file, combinations }, figure) {
  const mostLines = 8;
  const valuesOf = (name) => [...new Set(combinations.map((c) => String(c.params[name])))];
  const names = Object.keys(combinations[0].params ?? {}).sort((a, b) => valuesOf(b).length - valuesOf(a).length);
  const ticks = names.length ? valuesOf(names[0]).sort(compareCells) : ["all seeds"];
  const tickAt = new Map(ticks.map((tick, i) => [tick, i]));
  const lines = new Map();
  let low = Infinity, high = -Infinity;
  for (const { params, spreads } of combinations) {
    const spread = spreads.find((s) => s.name === figure);
    const name = names.slice(1).map((n) => `${n}=${params[n]}`).join(", ");
    if (!spread || (!lines.has(name) && lines.size === mostLines)) continue;
    if (!lines.has(name)) lines.set(name, []);
    lines.get(name).push({ ...spread, tick: names.length ? tickAt.get(String(params[names[0]])) : 0 });
    low = Math.min(low, spread.min);
    high = Math.max(high, spread.max);
  }
  const x = (tick) => plot.left + ((tick + 0.5) / ticks.length) * (plot.right - plot.left);
  const y = (value) => plot.bottom - 4 - ((value - low) / (high - low || 1)) * (plot.bottom - plot.top - 8);
  const color = (i) => `hsl(${214 + i * 137} 62% 48%)`;
  const marks = [...lines.values()].map((points, i) => svg("g", { stroke: color(i), fill: color(i) },
    svg("polyline", { fill: "none", points: points.map((p) => `${x(p.tick)},${y(p.median)}`).join(" ") }),
    svg("path", { opacity: 0.45, "stroke-width": 3, d: points.map((p) => `M${x(p.tick)} ${y(p.min)}V${y(p.max)}`).join("") }),
    ...points.slice(0, 200).map((p) => svg("circle", { cx: x(p.tick), cy: y(p.median), r: 3 },
      svg("title", {}, `median ${p.median}, from ${p.min} to ${p.max}`)))));
  const every = Math.ceil(ticks.length / 8);
  const axis = ticks.flatMap((tick, i) => (i % every ? [] : [label(x(i), plot.bottom + 14, "middle", tick)]));
  const legend = [...lines.keys()].map((name, i) => html("span", { style: `color: ${color(i)}` }, name));
  if (lines.size === mostLines) legend.push(`(at most ${mostLines} lines are drawn)`);
  return chart(`${file}: ${figure}`, low, high,
    [...marks, ...axis, label((plot.left + plot.right) / 2, plot.bottom + 30, "middle", names[0] ?? "")],
    html("div", { class: "legend" }, ...legend));
}

function addCharts(id, title, charts) {
  if (charts.length) section(id, title, html("div", { class: "charts" }, ...charts));
}

main.append(...data.warnings.map((warning) => html("p", { class: "warning" }, warning)));
const urgent = (table) => table.id === "changes" || table.id === "odd";
data.tables.filter(urgent).reverse().forEach(addTable);
addCharts("histograms", "Histograms", data.histograms.map(histogram));
addCharts("plots", "Sweep plots", data.sweeps.flatMap((sweep) =>
  [...new Set(sweep.combinations.flatMap((c) => c.spreads.map((s) => s.name)))].map((figure) => sweepPlot(sweep, figure))));
data.tables.filter((table) => !urgent(table)).forEach(addTable);
