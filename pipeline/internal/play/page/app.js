// Joins the page's parts: what a person does changes the scene, and each frame is shown.

import { Board } from "./board.js";
import { canvas, element, field, fields, say } from "./dom.js";
import { History } from "./history.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { afresh, carried, passesForGrey, ruleAt, sameBoard, withBoard, withClicks, withRule } from "./scene.js";
import { showSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./player.js").Frame} Frame
 * @typedef {import("./history.js").Place} Place
 * @typedef {{title: string, scene: Scene, opened: boolean, warnings: string[] | null}} Preset
 */

const palette = ["#ff4000", "#00a0ff", "#ffe600", "#20e070", "#e030ff"];

export class App {
  /** The furthest generation that the slider reaches. */
  furthest = 0;
  /** The generation at which the stroke in hand began. */
  strokeAt = 0;
  /** Whether the stroke in hand is a step of the history yet. */
  strokeRecorded = false;
  /** The title of the preset on the screen, until its start or its rule is changed. */
  preset = "";
  /** @type {Place | null} The slider and the plot that follow from the latest edits, once their frame has come. */
  pending = null;
  /** Whether the view is to be fitted to the next frame. */
  refit = false;
  history = new History();

  /** @param {string} session @param {Preset[]} presets */
  constructor(session, presets) {
    this.presets = presets;
    this.plot = new Plot(canvas("plot"), element("legend"));
    /** @type {Board} */
    this.board = new Board(canvas("board"), {
      paints: () => ["life", "mandala"].includes(this.player.scene.model),
      paint: (cells, starts) => this.paint(cells, starts),
      takeBack: () => this.strokeRecorded && this.undo(),
      moved: () => this.player.refresh(),
    });
    /** @type {Player} */
    this.player = new Player(session, presets[0].scene, {
      view: () => this.board.view(),
      fits: () => this.refit,
      show: (frame, pixels) => this.show(frame, pixels),
      refuse: (why) => {
        say(why);
        if (this.pending) this.history.retract(this.player.scene);
        this.pending = null;
        this.refit = false;
        showSettings(this.player.scene, this.player.shown, true);
        this.run(false);
      },
    });
    const stored = this.history.load();
    if (stored) this.returnTo(stored);
    else this.choose(presets[0]);
  }

  /** @returns {Place} */
  place() {
    const { player, preset } = this;
    const { furthest, samples } = this.pending ?? { furthest: this.furthest, samples: [...this.plot.samples] };
    return { scene: player.scene, generation: player.present(), furthest, end: player.end, samples, preset };
  }

  /** Makes what follows a step that can be undone. */
  record() {
    this.history.record(this.place());
  }

  undo() {
    this.returnTo(this.history.undo(this.place()));
  }

  redo() {
    this.returnTo(this.history.redo(this.place()));
  }

  /** @param {Place | undefined} place */
  returnTo(place) {
    if (!place) return;
    const { scene, accepted } = this.player;
    say("");
    this.run(false);
    this.refit ||= !accepted || !sameBoard(scene, place.scene);
    if (place.scene.model !== scene.model && accepted) this.history.left[scene.model] = this.place();
    this.preset = place.preset;
    this.pending = place;
    this.player.end = place.end;
    this.player.show(place.scene, place.generation);
  }

  /** @param {string} model */
  switchTo(model) {
    const { left } = this.history;
    this.record();
    left[this.player.scene.model] = this.place();
    if (left[model]) this.returnTo(left[model]);
    else this.choose(/** @type {Preset} */ (this.presets.find((preset) => preset.scene.model === model)));
  }

  /** A file of the user's waits at its own generation. @param {Preset} preset */
  choose({ title, scene, opened }) {
    this.preset = title;
    this.refit = true;
    this.edit(scene, 0, opened ? scene.generations : 0);
    const blank = scene.model === "mandala" && !scene.clicks?.length;
    this.run(!blank && !opened && !matchMedia("(prefers-reduced-motion)").matches);
  }

  /** Adds a file of the user's to the presets, in place of an earlier one of its name. @param {Preset} opened */
  open(opened) {
    this.presets = [opened, ...this.presets.filter((preset) => !preset.opened || preset.title !== opened.title)];
    this.record();
    if (opened.scene.model !== this.player.scene.model) this.history.left[this.player.scene.model] = this.place();
    this.choose(opened);
  }

  /** @param {string} model */
  listPresets(model) {
    const hadFocus = element("presets").contains(document.activeElement);
    element("presets").replaceChildren(...this.presets.filter((preset) => preset.scene.model === model).map((preset) => {
      const button = Object.assign(document.createElement("button"), { textContent: preset.title, ariaPressed: String(preset.title === this.preset) });
      button.addEventListener("click", () => {
        this.record();
        this.choose(preset);
      });
      return button;
    }));
    const warnings = this.presets.find((preset) => preset.title === this.preset)?.warnings ?? [];
    Object.assign(element("warnings"), { textContent: warnings.join("\n"), hidden: warnings.length === 0 });
    if (hadFocus) fields("#presets [aria-pressed=true]")[0]?.focus();
  }

  /** Starts again under the present rule, perhaps on another board. @param {Partial<Scene>} settings */
  restart(settings) {
    const { player } = this;
    const scene = withBoard(afresh(player.scene, player.present()), settings);
    this.record();
    this.preset = "";
    this.refit ||= !sameBoard(player.scene, scene);
    this.edit(scene, 0, 0);
    if ("part" in settings) this.run(true);
  }

  /** Starts again under the rule on the screen, without the pattern, the clicks or the changes. @param {Partial<Scene>} start */
  replaceStart(start) {
    this.restart({ cells: "", clicks: [], changes: [], rule: this.rule(), ...start });
  }

  /** The rule on the screen. */
  rule() {
    return ruleAt(this.player.scene, this.player.present());
  }

  /** @param {Partial<import("./scene.js").Rule>} settings */
  changeRule(settings) {
    const generation = this.player.present();
    this.record();
    this.preset = "";
    this.edit(withRule(this.player.scene, generation, settings), generation, generation);
  }

  /** @param {Scene} scene @param {number} from the first generation that changes @param {number} generation the one to show */
  edit(scene, from, generation) {
    say("");
    const before = this.place();
    this.pending = { ...before, furthest: 0, samples: before.samples.filter((sample) => sample.generation < from) };
    this.player.end = -1;
    this.player.show(scene, generation);
  }

  /** @param {{x: number, y: number}[]} cells @param {boolean} starts */
  paint(cells, starts) {
    const { scene, accepted, running } = this.player;
    // The screen may still show the board of the size before.
    const inside = carried(cells, accepted ?? scene, scene);
    if (starts) this.strokeRecorded = false;
    if (starts || running) this.strokeAt = this.player.present();
    if (inside.length === 0) return;
    if (!this.strokeRecorded) this.record();
    this.strokeRecorded = true;
    const generation = this.strokeAt;
    if (scene.model === "life") {
      const cell = fields("[name=cell]:checked")[0].value;
      this.edit(withClicks(scene, generation, inside.map((at) => ({ ...at, generation, cell }))), generation, generation);
      return;
    }
    const colour = field("colour");
    const color = [1, 3, 5].map((at) => parseInt(colour.value.slice(at, at + 2), 16));
    if (starts && field("cycle").checked) colour.value = palette[(palette.indexOf(colour.value) + 1) % palette.length];
    // A Mandala shows a click only after the next step.
    this.edit(withClicks(scene, generation, inside.map((at) => ({ ...at, generation, color }))), generation + 1, generation + 1);
    if (!scene.clicks?.length) this.run(true);
    if (passesForGrey(color, ruleAt(scene, generation))) {
      say("Method B sees only brightness, and this colour is as bright as the grey. Choose a lighter or darker one, or method A or C.");
    }
  }

  runOrPause() {
    const { player } = this;
    if (player.seeking) this.go(player.shown);
    else if (player.running) this.go(player.present());
    else this.run(true);
  }

  /** @param {boolean} running */
  run(running) {
    this.player.running = running;
    element("run").textContent = running || this.player.seeking ? "Pause" : "Run";
  }

  /** @param {number} generation */
  go(generation) {
    say("");
    this.run(false);
    this.player.show(this.player.scene, generation);
  }

  fit() {
    this.refit = true;
    this.player.refresh();
  }

  /** On the endless plane it leaves room to grow. @param {import("./player.js").Area} core */
  #fitTo(core) {
    const { scene } = this.player;
    const { x, y, width, height } = core.width > 0 ? core : { x: 0, y: 0, width: scene.width, height: scene.height };
    const room = scene.edge === "open" ? 24 + Math.max(width, height) / 10 : 0;
    this.board.fit({ x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room });
  }

  /** @param {Frame} frame @param {ArrayBuffer} pixels */
  show(frame, pixels) {
    const { player, pending } = this;
    const current = player.accepted === player.scene;
    if (!current && this.refit) return; // it is of a board that has been left
    if (current && pending) {
      this.pending = null;
      this.furthest = pending.furthest;
      this.plot.samples = [...pending.samples];
      this.listPresets(player.scene.model);
    }
    if (this.refit && frame.core) {
      this.refit = player.seeking; // a pattern grows on the way
      this.#fitTo(frame.core);
    }
    field("undo").disabled = this.history.past.length === 0;
    field("redo").disabled = this.history.future.length === 0;
    this.board.ruled = player.scene.model === "life";
    this.board.show(frame.view, pixels);
    this.plot.show(frame.generation, frame.figures);
    this.furthest = Math.max(this.furthest, frame.generation);
    Object.assign(field("timeline"), { max: this.furthest, value: player.present() });
    element("generation").textContent = String(frame.generation);
    element("goal").textContent = player.seeking ? ` of ${player.wanted}` : "";
    element("state").textContent = frame.state;
    element("remark").textContent = frame.remark;
    showSettings(player.scene, frame.generation, false);
    this.run(player.running);
  }
}
