"use strict";
/* exported drawHistogram, sweptNames, drawSweep, drawHistory */

/**
 * @typedef {{kind: string, figure: string, min: number, max: number, step: number, whole: boolean, bins: number[]}} Histogram
 * @typedef {{name: string, count: number, min: number, median: number, max: number, mean: number, sem?: number}} Spread
 * @typedef {{at: number, line: string, middle: number, low: number, high: number, text: string}} Point
 * @typedef {{params: Record<string, string | number> | null, count: number, spreads: Spread[]}} Combination
 * @typedef {{file: string, tree?: string, combinations: Combination[]}} Sweep
 * @typedef {{file: string, figure: string, lines: {name: string, points: number[][]}[]}} Course
 * @typedef {{name: string, low: number, high: number, ticks: [number, string][]}} Axis
 * @typedef {(value: number) => number} Scale
 */

const plot = { width: 400, left: 58, right: 384, top: 44, bottom: 224 };
const seriesColours = ["#2f74d0", "#d9730d", "#2c9a5b", "#c9405c", "#8a5fd0", "#1a9aa8", "#9a8412", "#c257b0"];
const tickText = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const shortText = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/**
 * An axis spans the values and no more, so it never runs past what is possible. Its ticks are round numbers.
 * @param {string} name @param {number} low @param {number} high @param {boolean} whole @returns {Axis}
 */
function numericAxis(name, low, high, whole) {
  const rough = (high - low) / 6 || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max([1, 2, 5, 10].map((n) => n * power).find((n) => n >= rough) ?? rough, whole ? 1 : 0);
  const values = Array.from({ length: 8 }, (_, i) => (Math.ceil(low / step) + i) * step).filter((value) => value <= high + step / 1e6);
  const format = high >= 1e6 && step >= high / 500 ? shortText : tickText;
  return { name, low, high, ticks: (low < high ? values : [low]).map((value) => [value, format.format(value + 0)]) };
}

/** It starts at 0 unless that would flatten the lines. @param {string} name @param {number[]} values */
function valueAxis(name, values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return numericAxis(name, low > 0 && low < high / 2 ? 0 : low, high, values.every(Number.isInteger));
}

/** @param {Axis} axis @param {number} from @param {number} to @returns {Scale} */
function scaleOf({ low, high }, from, to) {
  return (value) => Math.round(10 * (from + (to - from) * (high > low ? (value - low) / (high - low) : 0.5))) / 10;
}

/** @param {number} x @param {number} y @param {string} anchor @param {string} text @param {Attributes} [more] */
const svgText = (x, y, anchor, text, more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);

/** Lines of at most so many characters, broken at spaces where there are any. @param {string} text @param {number} most */
const wrap = (text, most) => text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{${most}}`, "g")) ?? [];

/** Labels that would touch stand upright, and so none is left out or cut. @param {Axis} across @param {Scale} x */
function labelsAlong({ ticks }, x) {
  const longest = 6.5 * Math.max(...ticks.map(([, text]) => text.length));
  const gap = ticks.length > 1 ? x(ticks[1][0]) - x(ticks[0][0]) : plot.width;
  const room = Math.min(gap, 2 * (plot.width - x(ticks.at(-1)?.[0] ?? 0)));
  if (longest <= room) return { height: 16, labels: ticks.map(([value, text]) => svgText(x(value), plot.bottom + 16, "middle", text)) };
  const size = Math.min(11, 0.8 * gap);
  const upright = { transform: "rotate(-90)", "font-size": size };
  return { height: 8 + longest * size / 11, labels: ticks.map(([value, text]) => svgText(-plot.bottom - 7, x(value) + size / 3, "end", text, upright)) };
}

/** A saved chart is black on white, whatever it is later shown on. @param {SVGElement} picture @param {string} name */
function saveButton(picture, name) {
  const save = html("button", { "aria-label": "Save " + name + " as SVG" }, "SVG");
  save.onclick = () => {
    const copy = /** @type {SVGElement} */ (picture.cloneNode(true));
    copy.setAttribute("color", "black");
    copy.prepend(svg("rect", { y: "-100%", width: "100%", height: "200%", fill: "white" }));
    const href = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(new XMLSerializer().serializeToString(copy));
    html("a", { href, download: name.split(/\W+/).filter(Boolean).join("-") + ".svg" }).click();
  };
  return save;
}

/**
 * All of its style is in its attributes, so that it can be saved as it is.
 * @param {string} title @param {Axis} across @param {Axis} up @param {(x: Scale, y: Scale) => Element[]} marks @param {string[]} legend
 * @param {{part?: string, source?: string}} [about] which of several charts it is, and the file and settings that its lines share
 */
function drawChart(title, across, up, marks, legend, { part = "", source = "" } = {}) {
  const x = scaleOf(across, plot.left + 6, plot.right - 6);
  const y = scaleOf(up, plot.bottom, plot.top);
  const heading = wrap(title, 44).reverse(); // it grows upwards
  const above = 15 * (heading.length - 1);
  const along = labelsAlong(across, x);
  const legendTop = plot.bottom + along.height + 34;
  const perRow = legend.some((name) => name.length > 22) ? 1 : 2;
  const keys = legend.flatMap((name, i) => wrap("● " + name, 54).map((text) => ({ text, fill: seriesColours[i] ?? "currentColor" })));
  const notesTop = legendTop + 15 * Math.ceil(keys.length / perRow);
  const notes = wrap(source, 72);
  const height = above + notesTop + 12 * notes.length - 6;
  const subtitle = part ? `${up.name} (${part})` : up.name;
  const faint = { stroke: "currentColor", opacity: 0.14 };
  const picture = svg("svg", { viewBox: `0 ${-above} ${plot.width} ${height}`, role: "img", "aria-label": `${title}, ${subtitle}`, "font-family": "sans-serif", "font-size": 11, fill: "currentColor" },
    ...heading.map((text, i) => svgText(4, 15 - 15 * i, "start", text, { "font-size": 13, "font-weight": "bold" })),
    svgText(4, 31, "start", subtitle),
    ...up.ticks.flatMap(([value, text]) => [svg("path", { d: `M${plot.left} ${y(value)}H${plot.right}`, ...faint }), svgText(plot.left - 5, y(value) + 4, "end", text)]),
    ...across.ticks.map(([value]) => svg("path", { d: `M${x(value)} ${plot.bottom}v4`, stroke: "currentColor" })),
    ...along.labels,
    svg("path", { d: `M${plot.left} ${plot.top}V${plot.bottom}H${plot.right}`, fill: "none", stroke: "currentColor", opacity: 0.6 }),
    svgText((plot.left + plot.right) / 2, legendTop - 18, "middle", across.name),
    ...marks(x, y),
    ...keys.map(({ text, fill }, i) => svgText(plot.left + (i % perRow) * 165, legendTop + 15 * Math.floor(i / perRow), "start", text, { fill })),
    ...notes.map((text, i) => svgText(4, notesTop + 12 * i, "start", text, { "font-size": 9, opacity: 0.75 })));
  return html("figure", {}, picture, saveButton(picture, `${source.split(":")[0]} ${title}, ${subtitle}`.trim()));
}

/** @param {number} index @param {unknown[]} all */
const partOf = (index, all) => (all.length > 1 ? `plot ${index + 1} of ${all.length}` : "");

/** As many names as there are colours go into one chart. @param {string[]} names */
const colourSets = (names) => names.flatMap((_, i) => (i % seriesColours.length ? [] : [names.slice(i, i + seriesColours.length)]));

/** @param {Histogram} histogram */
function drawHistogram({ kind, figure, min, max, step, whole, bins }) {
  const half = whole ? 0.5 : 0; // a whole number stands in the middle of its bar
  const across = { ...numericAxis(figure, min, max, whole), low: min - half, high: max + half };
  return drawChart(`${kind}: ${figure}`, across, numericAxis("results", 0, Math.max(...bins), true), (x, y) => bins.map((count, i) => {
    const from = min + i * step;
    const to = Math.min(from + step - 2 * half, max);
    const bar = { x: x(from - half), y: y(count), width: Math.max(x(to + half) - x(from - half) - 1, 1), height: y(0) - y(count), fill: seriesColours[0] };
    return svg("rect", bar, svg("title", {}, `${count} from ${tickText.format(from)} to ${tickText.format(to)}`));
  }), []);
}

/** @param {Sweep} sweep @param {string} name */
const valuesOf = ({ combinations }, name) => [...new Set(combinations.map((c) => c.params?.[name] ?? ""))];

/** @param {Sweep} sweep @param {string} name */
const isNumeric = (sweep, name) => valuesOf(sweep, name).every((value) => typeof value === "number");

/** The parameters that vary. The first suits an axis best: it has the most values, and is a number if any is. @param {Sweep} sweep */
function sweptNames(sweep) {
  const names = Object.keys(sweep.combinations[0].params ?? {}).filter((name) => valuesOf(sweep, name).length > 1);
  return names.sort((a, b) => Number(isNumeric(sweep, b)) - Number(isNumeric(sweep, a)) || valuesOf(sweep, b).length - valuesOf(sweep, a).length);
}

/**
 * Numbers that would crowd into one spot get a logarithmic axis, with 0 a step to the left of the least.
 * @param {Sweep} sweep @param {string} name @returns {{across: Axis, placeOf: (value: string | number) => number}}
 */
function sweptAxis(sweep, name) {
  const steps = valuesOf(sweep, name);
  if (!isNumeric(sweep, name)) {
    return { across: { name, low: -0.5, high: steps.length - 0.5, ticks: steps.map((step, i) => [i, String(step)]) }, placeOf: (value) => steps.indexOf(value) };
  }
  const numbers = steps.map(Number).sort((a, b) => a - b);
  const [least, most] = [numbers[0], numbers[numbers.length - 1]];
  const first = Math.log10(numbers[least === 0 ? 1 : 0]);
  const placeOf = (/** @type {string | number} */ value) => (value === 0 ? Math.floor(first) - 1 : Math.log10(Number(value)));
  if (least < 0 || numbers.length < 3 || Math.log10(most) - first < 2 || closest(numbers) >= closest(numbers.map(placeOf))) {
    return { across: numericAxis(name, least, most, numbers.every(Number.isInteger)), placeOf: Number };
  }
  const powers = numericAxis(name, first, placeOf(most), true).ticks.map(([power]) => 10 ** power);
  /** @type {[number, string][]} */
  const ticks = [...(least === 0 ? [0] : []), ...powers].map((value) => [placeOf(value), tickText.format(value)]);
  return { across: { name: name + " (logarithmic)", low: placeOf(least), high: placeOf(most), ticks }, placeOf };
}

/** The least gap between rising places, as a share of their axis. @param {number[]} places */
function closest(places) {
  const gaps = places.slice(1).map((place, i) => place - places[i]);
  return gaps.reduce((a, b) => Math.min(a, b)) / (places[places.length - 1] - places[0]);
}

/**
 * One parameter runs along the axis, and each value of the others gets a line.
 * A figure has a chart of medians, and one of means if there are several seeds.
 * @param {Sweep} sweep @param {string} along @param {string} source @returns {Element[]}
 */
function drawSweep(sweep, along, source) {
  const { combinations } = sweep;
  const others = sweptNames(sweep).filter((name) => name !== along);
  const { across, placeOf } = sweptAxis(sweep, along);
  const placed = combinations.map((c) => ({ ...c, at: placeOf(c.params?.[along] ?? ""), line: others.map((name) => `${name}=${c.params?.[name]}`).join(", ") }));
  const places = isNumeric(sweep, along) ? [...new Set(placed.map((c) => c.at))].sort((a, b) => a - b) : []; // nothing lies between two words
  const mostCharts = 6; // of one figure
  const sets = colourSets([...new Set(placed.map((c) => c.line))]);
  const undrawn = sets.slice(mostCharts).flat().length;

  const charts = [...new Set(combinations.flatMap((c) => c.spreads.map((spread) => spread.name)))].flatMap((figure) => {
    const spreads = placed.flatMap((c) => c.spreads.filter((spread) => spread.name === figure).map((spread) => ({ ...spread, at: c.at, line: c.line })));
    /** @param {string} kind @param {string} label @param {Point[]} points */
    const chartsOf = (kind, label, points) => sets.slice(0, mostCharts).flatMap((lines, i) => {
      const series = lines.map((line) => points.filter((point) => point.line === line).sort((a, b) => a.at - b.at));
      if (series.flat().length === 0) return [];
      const up = valueAxis(label, points.flatMap((point) => [point.low, point.high]));
      return drawChart(figure, across, up, (x, y) => drawSeries(kind, series, places, x, y), others.length ? lines : [], { part: partOf(i, sets), source });
    });
    const most = Math.max(...spreads.map((s) => s.count));
    const seeds = `${spreads.every((s) => s.count === most) ? "" : "up to "}${most} seeds`;
    const all = Math.max(...combinations.map((c) => c.count));
    const lone = all > 1 ? `only one of ${all} seeds has this figure` : "one run each";
    const medians = spreads.map((s) => ({ ...s, middle: s.median, low: s.min, high: s.max, text: `median ${s.median} of ${s.count}, from ${s.min} to ${s.max}` }));
    const means = spreads.map(({ sem = 0, ...s }) => ({ ...s, middle: s.mean, low: s.mean - sem, high: s.mean + sem, text: `mean ${s.mean}${s.count > 1 ? ` ± ${sem}` : ""} of ${s.count}` }));
    return [
      ...chartsOf("medians", most > 1 ? `median and range of ${seeds}` : lone, medians),
      ...(spreads.some((s) => s.sem) ? chartsOf("means", `mean ± standard error of ${seeds}`, means) : []),
    ];
  });
  return undrawn ? [...charts, html("p", { class: "soft" }, `${undrawn} more lines are not drawn. The table has them.`)] : charts;
}

/**
 * A line breaks off where a combination lacks the figure, as when no board fell quiet.
 * @param {string} kind "medians" with faint ranges, or "means" with error bars
 * @param {Point[][]} series @param {number[]} places those that lines join @param {Scale} x @param {Scale} y
 */
function drawSeries(kind, series, places, x, y) {
  const apart = series.flat().some((p) => p.low < p.high) ? 1.5 : 0; // so that the ranges do not hide each other
  return series.map((points, i) => {
    const aside = (i - (series.length - 1) / 2) * apart;
    const goesOn = (/** @type {number} */ k) => k > 0 && places[places.indexOf(points[k].at) - 1] === points[k - 1].at;
    const dots = points.filter((_, k) => points.length <= 60 || !goesOn(k));
    const caps = (/** @type {Point} */ p) => [p.low, p.high].map((end) => `M${x(p.at) - 3} ${y(end)}h6`).join("");
    const bars = points.map((p) => `M${x(p.at)} ${y(p.low)}V${y(p.high)}${kind === "means" && p.low < p.high ? caps(p) : ""}`).join("");
    return svg("g", { stroke: seriesColours[i], fill: seriesColours[i], transform: `translate(${aside})` },
      svg("path", kind === "means" ? { class: "errors", d: bars } : { opacity: 0.4, "stroke-width": 1.5, d: bars }),
      svg("path", { class: kind, fill: "none", "stroke-width": kind === "means" ? 1 : 1.8, d: points.map((p, k) => `${goesOn(k) ? "L" : "M"}${x(p.at)} ${y(p.middle)}`).join("") }),
      ...dots.map((p) => svg("circle", { cx: x(p.at), cy: y(p.middle), r: kind === "means" ? 1.8 : 2.5 }, svg("title", {}, p.text))));
  });
}

/** Seeds of one combination share a colour. @param {Course} history @param {string} source */
function drawHistory({ figure, lines }, source) {
  const points = lines.flatMap((line) => line.points);
  const across = numericAxis("generation", 0, points.reduce((last, point) => Math.max(last, point[0]), 0), true);
  const up = valueAxis("a line for each run", points.map((point) => point[1]));
  return colourSets([...new Set(lines.map((line) => line.name))]).map((names, i, sets) => {
    const drawn = lines.filter((line) => names.includes(line.name));
    return drawChart(figure, across, up, (x, y) => drawn.map((line) => svg("polyline", {
      fill: "none", stroke: seriesColours[names.indexOf(line.name)], "stroke-width": 1.3, opacity: drawn.length > names.length ? 0.7 : 1,
      points: line.points.map(([generation, value]) => `${x(generation)},${y(value)}`).join(" "),
    })), names.filter(Boolean), { part: partOf(i, sets), source });
  });
}
