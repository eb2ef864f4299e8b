// The model's figures, by generation.

import { resize } from "./board.js";

/**
 * @typedef {import("./player.js").Figure} Figure
 * @typedef {{generation: number, figures: Figure[]}} Sample
 */

/** @type {Record<string, string>} */
const colours = { red: "#e5484d", green: "#30a46c", blue: "#3e8bf0", activity: "#e8833a" };
const colourOf = (/** @type {Figure} */ figure) => colours[figure.name] ?? colours.blue;
const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export class Plot {
  /** @type {Sample[]} */
  samples = [];

  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} legend */
  constructor(canvas, legend) {
    this.canvas = canvas;
    this.legend = legend;
  }

  /** @param {Sample} sample */
  add({ generation, figures }) {
    const most = 1200;
    const at = this.samples.findLastIndex((sample) => sample.generation <= generation);
    const before = this.samples[at]?.generation ?? -Infinity;
    const gap = Math.max(1, (this.samples.at(-1)?.generation ?? 0) / most);
    if (before === generation) this.samples[at] = { generation, figures };
    else if (generation >= before + gap) this.samples.splice(at + 1, 0, { generation, figures });
    if (this.samples.length > 2 * most) this.samples = this.samples.filter((_, i) => i % 2 === 0);
  }

  /** @param {number} generation @param {Figure[]} figures */
  show(generation, figures) {
    this.add({ generation, figures });
    this.legend.replaceChildren(...figures.map((figure) => {
      const item = document.createElement("li");
      item.textContent = `${figure.name} ${numbers.format(figure.value)}`;
      item.style.setProperty("--series", colourOf(figure));
      return item;
    }));
    this.#draw(generation, figures);
  }

  /** @param {number} generation @param {Figure[]} figures */
  #draw(generation, figures) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pen = resize(this.canvas, Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    const values = this.samples.flatMap((sample) => sample.figures.map((figure) => figure.value));
    const low = Math.floor(Math.min(...values));
    const high = Math.max(Math.ceil(Math.max(...values)), low + 1);
    const last = Math.max(this.samples.at(-1)?.generation ?? 0, generation, 1);

    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = pen.strokeStyle = getComputedStyle(this.canvas).color;
    const left = pen.measureText(numbers.format(high)).width + 8;
    const bottom = height - 16;
    const x = (/** @type {number} */ g) => left + ((width - left - 1) * g) / last;
    const y = (/** @type {number} */ value) => bottom - ((bottom - 6) * (value - low)) / (high - low);
    pen.textAlign = "right";
    pen.fillText(numbers.format(high), left - 6, 10);
    pen.fillText(numbers.format(low), left - 6, bottom + 3);
    pen.fillText(numbers.format(last), width, height - 2);
    pen.textAlign = "left";
    pen.fillText("0", left, height - 2);
    pen.globalAlpha = 0.4;
    pen.fillRect(left, bottom, width - left, 1);
    pen.fillRect(x(generation), 2, 1, bottom - 2);
    pen.globalAlpha = 1;

    pen.lineWidth = 1.5;
    pen.lineJoin = "round";
    // Where a jump has left no figures on its way, the line is dotted.
    const longestStep = Math.max(last / 10, 1);
    figures.forEach((figure, series) => {
      const [seen, skipped] = [new Path2D(), new Path2D()];
      this.samples.forEach((sample, i) => {
        const jumped = sample.generation - (this.samples[i - 1] ?? sample).generation > longestStep;
        const [across, up] = [x(sample.generation), y(sample.figures[series]?.value ?? low)];
        (jumped ? skipped : seen).lineTo(across, up);
        if (jumped) seen.moveTo(across, up);
        else skipped.moveTo(across, up);
      });
      pen.strokeStyle = colourOf(figure);
      pen.setLineDash([]);
      pen.stroke(seen);
      pen.setLineDash([2, 4]);
      pen.stroke(skipped);
    });
  }
}
