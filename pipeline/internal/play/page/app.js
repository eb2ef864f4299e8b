// Joins the page's parts: what a person does changes the scene, and each frame is shown.

import { Board } from "./board.js";
import { canvas, element, field, fields } from "./dom.js";
import { noHistory, recorded, redone, undone } from "./history.js";
import { say } from "./message.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { afresh, carried, editedAfter, ruleAt, sameBoard, withBoard, withClicks, withRule } from "./scene.js";
import { showPNGSizes, showSettings } from "./settings.js";
import { load, readTools, showTools } from "./storage.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./player.js").Frame} Frame
 * @typedef {import("./history.js").Place} Place
 * @typedef {import("./history.js").Preset} Preset
 */

/** Each grows under all our presets. */
const palette = ["#ff4000", "#0040ff", "#40ff00", "#e030ff", "#ff0040"];

export class App {
  /** The furthest generation that the slider reaches. */
  furthest = 0;
  /** The generation at which the stroke in hand began. */
  strokeAt = 0;
  /** Whether the stroke in hand is a step of the history yet. */
  strokeRecorded = false;
  /** The title of the preset on the screen, until its start or its rule is changed. */
  preset = "";
  /** Whether the scene has work of the user's that is in no file. */
  unsaved = false;
  history = noHistory;
  /** @type {Place | null} What the latest edit leads to, until the command has accepted it. */
  pending = null;
  /** What a refusal goes back to. */
  #accepted = { history: this.history, preset: this.preset, unsaved: this.unsaved };
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {(() => void)[]} What to try in turn, should the scene from before a reload be refused. */
  #waysOut = [];
  /** Whether the generation that the player heads for is the scene's own, and not the goal of the user's jump. */
  #returning = false;
  /** Whether the view is to be fitted to the next frame. */
  refit = false;

  /** @param {string} session @param {Preset[]} presets */
  constructor(session, presets) {
    this.given = presets;
    this.plot = new Plot(canvas("plot"), element("legend"));
    /** @type {Board} */
    this.board = new Board(canvas("board"), {
      paints: () => this.paints(),
      paint: (cells, starts) => {
        const seen = this.player.accepted ?? this.player.scene;
        // A stroke need not wait for its own last piece.
        if (this.#waiting.length > 0) this.act(() => this.paint(cells, starts, seen));
        else this.paint(cells, starts, seen);
      },
      takeBack: () => this.act(() => this.strokeRecorded && this.undo()),
      moved: () => this.player.refresh(),
    });
    /** @type {Player} */
    this.player = new Player(session, presets[0].scene, {
      view: () => this.board.view(),
      fits: () => this.refit,
      show: (frame, pixels) => this.show(frame, pixels),
      refuse: (why) => this.#refuse(why),
    });
    const stored = load();
    if (stored) this.#restore(stored);
    else this.choose(presets[0]);
    this.player.speed = Number(field("speed").value);
  }

  /** @returns {import("./storage.js").State} */
  state() {
    return { present: this.place(), history: this.history, tools: readTools(), pose: this.board.pose };
  }

  /** @param {import("./storage.js").State} state */
  #restore({ present, history, tools, pose }) {
    showTools(tools);
    this.board.pose = pose;
    this.#returnTo(present);
    this.history = this.#accepted.history = history;
    this.refit = false;
    // The reload may have come before a refusal. Or other tabs hold the memory.
    if (history.past.length > 0) this.#waysOut.push(() => this.undo());
    this.#waysOut.push(() => {
      this.history = recorded(history, present);
      this.choose(this.given.find(({ opened }) => !opened) ?? this.given[0]);
    });
  }

  /** Does what the user has asked, once the edit before it is accepted or refused. So no step rests on a refused one. @param {() => void} action */
  act(action) {
    this.#waiting.push(action);
    this.#goOn();
  }

  #goOn() {
    while (!this.pending && this.#waiting.length > 0) this.#waiting.shift()?.();
  }

  /** @param {string} why */
  #refuse(why) {
    say(why);
    Object.assign(this, this.#accepted);
    this.pending = null;
    this.refit = false;
    showSettings(this.player.scene, this.player.shown, true);
    this.run(false);
    if (!this.player.accepted) this.#waysOut.shift()?.();
    this.#goOn();
  }

  /** Notes that the scene is in a file. */
  markSaved() {
    this.unsaved = this.#accepted.unsaved = false;
  }

  /** The boards that were left and are in no file, by name. */
  unsavedElsewhere() {
    const present = this.player.scene;
    return Object.entries(this.history.left).filter(([name, { scene, unsaved }]) => unsaved && name !== present.model && scene !== present && scene.model !== "seating");
  }

  paints() {
    return ["life", "mandala"].includes(this.player.scene.model);
  }

  presets() {
    const { opened } = this.history;
    return [...opened, ...this.given.filter((preset) => !preset.opened || !opened.some(({ title }) => title === preset.title))];
  }

  /** @returns {Place} */
  place() {
    const { player, preset, unsaved } = this;
    const { furthest, samples } = this.pending ?? { furthest: this.furthest, samples: [...this.plot.samples] };
    const generation = this.#returning && player.seeking ? player.wanted : player.present();
    return { scene: player.scene, generation, furthest, samples, preset, unsaved, file: player.file };
  }

  /** Makes what follows a step that can be undone. */
  record() {
    this.history = recorded(this.history, this.place());
  }

  undo() {
    const place = this.history.past.at(-1);
    if (!place) return;
    this.history = undone(this.history, this.place());
    this.#returnTo(place);
  }

  redo() {
    const place = this.history.future.at(-1);
    if (!place) return;
    this.history = redone(this.history, this.place());
    this.#returnTo(place);
  }

  /** Notes where the present model is left, if it is. @param {Scene} next */
  #leaveFor(next) {
    const { scene, accepted } = this.player;
    if (accepted && next.model !== scene.model) this.#leaveAs(scene.model);
  }

  /** @param {string} name */
  #leaveAs(name) {
    this.history = { ...this.history, left: { ...this.history.left, [name]: this.place() } };
  }

  /** @param {Place} place */
  #returnTo(place) {
    const { scene, accepted } = this.player;
    this.#leaveFor(place.scene);
    this.run(false);
    this.refit ||= Boolean(accepted) && !sameBoard(scene, place.scene);
    ({ preset: this.preset, unsaved: this.unsaved } = place);
    this.pending = place;
    this.#returning = true;
    this.player.show(place.scene, place.generation, true);
  }

  /** @param {string} model */
  switchTo(model) {
    if (model === this.player.scene.model) return;
    this.record();
    const left = this.history.left[model];
    if (left) this.#returnTo(left);
    else this.choose(/** @type {Preset} */ (this.presets().find((preset) => preset.scene.model === model)));
  }

  /** A file of the user's waits at its own generation. @param {Preset} preset */
  choose({ title, scene, opened }) {
    this.#leaveFor(scene);
    if (this.unsaved && this.player.accepted?.model === scene.model) this.#leaveAs("replaced");
    this.preset = title;
    this.refit = true;
    this.edit(scene, 0, opened ? scene.generations : 0, opened);
    this.unsaved = false;
    const blank = scene.model === "mandala" && !scene.clicks?.length;
    this.run(!blank && !opened && !matchMedia("(prefers-reduced-motion)").matches);
  }

  /** Adds a file of the user's to the presets, in place of an earlier one of its name. @param {Preset} opened */
  open(opened) {
    this.record();
    this.history = { ...this.history, opened: [opened, ...this.history.opened.filter(({ title }) => title !== opened.title)] };
    this.choose(opened);
  }

  /** @param {string} model */
  listPresets(model) {
    const hadFocus = element("presets").contains(document.activeElement);
    element("presets").replaceChildren(...this.presets().filter((preset) => preset.scene.model === model).map((preset) => {
      const button = Object.assign(document.createElement("button"), { textContent: preset.title, ariaPressed: String(preset.title === this.preset) });
      button.addEventListener("click", () => this.act(() => {
        this.record();
        this.choose(preset);
      }));
      return button;
    }));
    const warnings = this.presets().find((preset) => preset.title === this.preset)?.warnings ?? [];
    Object.assign(element("warnings"), { textContent: warnings.join("\n"), hidden: warnings.length === 0 });
    if (hadFocus) fields("#presets [aria-pressed=true]")[0]?.focus();
  }

  /** Starts again under the present rule, perhaps on another board. @param {Partial<Scene>} settings */
  restart(settings) {
    const { player } = this;
    const fresh = afresh(player.scene, player.present());
    const scene = withBoard(fresh, settings);
    const lost = (settings.clicks ?? fresh.clicks ?? []).length - (scene.clicks ?? []).length;
    this.record();
    this.preset = "";
    this.refit ||= !sameBoard(player.scene, scene);
    this.edit(scene, 0, 0);
    // A Mandala's generation 0 is all grey, and hides its clicks.
    if ("part" in settings || (scene.model === "mandala" && scene.clicks?.length)) this.run(true);
    const later = (player.accepted?.clicks ?? []).length - (fresh.clicks ?? []).length;
    if (lost > 0) say(`${lost} of the cells that you painted do not fit on this board. Undo brings them back.`);
    else if (later > 0) say("The run starts again, without what you painted on its way. Undo brings that back.");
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
    this.#warnOfCut(generation);
    this.edit(withRule(this.player.scene, generation, settings), generation, generation);
  }

  /** An edit takes the place of all that came later. @param {number} generation */
  #warnOfCut(generation) {
    if (editedAfter(this.player.scene, generation)) say(`What you did after generation ${generation} is gone. Undo brings it back.`);
  }

  /** @param {Scene} scene @param {number} from the first generation that changes @param {number} generation the one to show */
  edit(scene, from, generation, isJump = false) {
    const before = this.place();
    this.unsaved = true;
    this.#returning = isJump;
    this.pending = { ...before, furthest: 0, samples: before.samples.filter((sample) => sample.generation < from) };
    this.player.show(scene, generation, isJump);
  }

  /** @param {{x: number, y: number}[]} cells @param {boolean} starts @param {Scene} seen the screen may still show the board of the size before */
  paint(cells, starts, seen) {
    const { scene, running } = this.player;
    const inside = carried(cells, seen, scene);
    if (starts) this.strokeRecorded = false;
    if (starts || running) this.strokeAt = this.player.present();
    if (inside.length === 0 || !this.paints()) return;
    if (!this.strokeRecorded) this.record();
    this.strokeRecorded = true;
    const generation = this.strokeAt;
    this.#warnOfCut(generation);
    const { cell, colour, cycle } = readTools();
    if (scene.model === "life") {
      this.edit(withClicks(scene, generation, inside.map((at) => ({ ...at, generation, cell }))), generation, generation);
      return;
    }
    const color = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    if (starts && cycle) field("colour").value = palette[(palette.indexOf(colour) + 1) % palette.length];
    // A Mandala shows a click only after the next step.
    this.edit(withClicks(scene, generation, inside.map((at) => ({ ...at, generation, color }))), generation + 1, generation + 1);
    if (!scene.clicks?.length || generation === 0) this.run(true);
  }

  /** @param {import("./player.js").Dud} dud */
  #explain({ generation, remedy }) {
    if (!remedy) {
      say("This colour is too near the grey to grow. Choose another.");
      return;
    }
    const { method, threshold } = remedy;
    const take = () => this.act(() => {
      say("");
      this.record();
      this.edit(withRule(this.player.scene, generation, { method, threshold }), generation, generation + 1);
      this.run(true);
    });
    say("On grey, this colour grows little or nothing under this rule.", { label: `Use method ${method} with threshold ${threshold}`, take });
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

  /** @param {number} generation @param {boolean} isJump */
  go(generation, isJump = false) {
    this.run(false);
    this.#returning = false;
    this.player.show(this.player.scene, generation, isJump);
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
      this.#accepted = { history: this.history, preset: this.preset, unsaved: this.unsaved };
      this.listPresets(player.scene.model);
      showPNGSizes(player.scene);
      if (frame.dud) this.#explain(frame.dud);
    }
    if (this.refit && frame.core) {
      this.refit = player.seeking; // a pattern grows on the way
      this.#fitTo(frame.core);
    }
    field("undo").disabled = this.history.past.length === 0;
    field("redo").disabled = this.history.future.length === 0;
    this.board.ruled = player.scene.model === "life";
    this.board.canvas.classList.toggle("paints", this.paints());
    this.board.show(frame.view, pixels);
    for (const sample of frame.trail ?? []) this.plot.add(sample);
    this.plot.show(frame.generation, frame.figures);
    this.furthest = Math.max(this.furthest, frame.generation);
    Object.assign(field("timeline"), { max: this.furthest, value: player.seeking ? player.wanted : player.present() });
    element("generation").textContent = String(frame.generation);
    element("goal").textContent = player.seeking ? ` of ${player.wanted}` : "";
    element("state").textContent = frame.state;
    element("remark").textContent = frame.remark;
    showSettings(player.scene, frame.generation, false);
    this.run(player.running);
    this.#goOn();
  }
}
