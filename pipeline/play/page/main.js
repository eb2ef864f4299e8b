// Joins the page's parts: what a person does changes the scene, and each frame is shown.

import { Board } from "./board.js";
import { canvas, element, field, fields, say } from "./dom.js";
import { History } from "./history.js";
import { Player, Refusal } from "./player.js";
import { Plot } from "./plot.js";
import { afresh, carried, editedAfter, passesForGrey, ruleAt, sameBoard, withBoard, withClicks, withRule } from "./scene.js";
import { showSettings, wireSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./player.js").Frame} Frame
 * @typedef {import("./history.js").Place} Place
 * @typedef {{title: string, scene: Scene, opened: boolean, warnings: string[] | null}} Preset
 */

const palette = ["#ff4000", "#00a0ff", "#ffe600", "#20e070", "#e030ff"];

class App {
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
  /** Whether that frame is of another board, which is to be fitted. */
  refit = false;
  history = new History();
  /** @type {Frame | null} */
  frame = null;

  /** @param {string} session @param {Preset[]} presets */
  constructor(session, presets) {
    this.presets = presets;
    this.plot = new Plot(canvas("plot"), element("legend"));
    /** @type {Board} */
    this.board = new Board(canvas("board"), {
      paints: () => ["life", "mandala"].includes(this.player.scene.model),
      paint: (cells, starts) => this.paint(cells, starts),
      moved: () => this.player.refresh(),
    });
    /** @type {Player} */
    this.player = new Player(session, presets[0].scene, {
      view: () => this.board.view(),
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
    this.wire();
    const stored = this.history.load();
    if (stored) this.returnTo(stored);
    else this.choose(presets[0]);
  }

  wire() {
    const { player, board } = this;
    const newSeed = () => String(1 + Math.floor(Math.random() * 999999));
    const unedited = () => ({ clicks: [], changes: [], rule: ruleAt(player.scene, player.present()) });
    /** @type {Record<string, () => void>} */
    const actions = {
      run: () => this.runOrPause(),
      back: () => this.go(Math.max(player.present() - 1, 0)),
      undo: () => this.returnTo(this.history.undo(this.place())),
      redo: () => this.returnTo(this.history.redo(this.place())),
      step: () => this.go(player.present() + 1),
      restart: () => this.restart({}),
      random: () => this.restart({ seed: newSeed(), cells: "", ...unedited(), density: player.scene.density || 0.35 }),
      clear: () => {
        this.restart({ cells: "", ...unedited(), density: 0 });
        this.run(false);
      },
      "zoom-in": () => board.zoomBy(1.5),
      "zoom-out": () => board.zoomBy(1 / 1.5),
      "zoom-fit": () => this.fit(),
      "save-scenario": () => void this.save("scenario", "toml"),
      "save-png": () => void this.save("png", "png"),
      "save-rle": () => void this.save("rle", "rle"),
    };
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
    // After a click of the mouse, the space bar is to run, and not to press that button again.
    document.addEventListener("click", (event) => {
      if (event.detail > 0) setTimeout(() => fields("button:focus, [type=radio]:focus, [type=checkbox]:focus")[0]?.blur());
    });

    /** @type {Record<string, () => void>} */
    const keys = {
      " ": actions.run, ".": actions.step, ",": actions.back, r: actions.restart,
      "+": actions["zoom-in"], "=": actions["zoom-in"], "-": actions["zoom-out"], 0: actions["zoom-fit"],
    };
    document.addEventListener("keydown", (event) => {
      const owners = event.key === " " ? "input:not([type=range]), select, button" : "input[type=number], select";
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches(owners)) return;
      event.preventDefault();
      keys[event.key]();
    });

    document.addEventListener("keydown", (event) => {
      const action = { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[event.key.toLowerCase()];
      if (!action || !(event.ctrlKey || event.metaKey) || /** @type {Element} */ (event.target).matches("input[type=number]")) return;
      event.preventDefault();
      action();
    });
    // A phone may drop a hidden tab without unloading it.
    document.addEventListener("visibilitychange", () => this.history.store(this.place()));
    addEventListener("beforeunload", (event) => {
      if (!this.history.store(this.place())) event.preventDefault();
    });

    field("speed").addEventListener("change", () => (player.speed = Number(field("speed").value)));
    field("timeline").addEventListener("input", () => this.go(Number(field("timeline").value)));
    field("jump").addEventListener("change", () => {
      const jump = field("jump");
      if (jump.validity.valid && Number.isSafeInteger(jump.valueAsNumber)) this.go(jump.valueAsNumber);
      else say("The generation must be a whole number of at least 0.");
      jump.value = "";
    });
    for (const radio of fields("[name=model]")) {
      radio.addEventListener("change", () => this.switchTo(radio.value));
    }
    wireSettings({
      rule: () => ruleAt(player.scene, player.present()),
      setRule: (settings) => {
        const generation = player.present();
        this.record();
        this.preset = "";
        this.edit(withRule(player.scene, generation, settings), generation, generation);
      },
      setBoard: (settings) => this.restart(settings),
    });
  }

  /** @returns {Place} */
  place() {
    const { player, preset } = this;
    const { furthest, samples } = this.pending ?? { furthest: this.furthest, samples: [...this.plot.samples] };
    return { scene: player.scene, generation: player.present(), furthest, samples, preset };
  }

  /** Makes what follows a step that can be undone. */
  record() {
    this.history.record(this.place());
  }

  /** @param {Place | undefined} place */
  returnTo(place) {
    if (!place) return;
    const { scene } = this.player;
    say("");
    this.run(false);
    this.refit ||= !this.frame || !sameBoard(scene, place.scene);
    if (place.scene.model !== scene.model && this.frame) this.history.left[scene.model] = this.place();
    this.preset = place.preset;
    this.pending = place;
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

  /** @param {Scene} scene @param {number} from the first generation that changes @param {number} generation the one to show */
  edit(scene, from, generation) {
    say("");
    const before = this.place();
    this.pending = { ...before, furthest: 0, samples: before.samples.filter((sample) => sample.generation < from) };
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

  /** On the endless plane it leaves room to grow. */
  fit() {
    if (!this.frame) return;
    const { scene } = this.player;
    const { x, y, width, height } = this.frame.bounds.width > 0 ? this.frame.bounds : { x: 0, y: 0, width: scene.width, height: scene.height };
    const room = scene.edge === "open" ? 24 + Math.max(width, height) / 10 : 0;
    this.board.fit({ x: x - room, y: y - room, width: width + 2 * room, height: height + 2 * room });
  }

  /** @param {Frame} frame @param {ArrayBuffer} pixels */
  show(frame, pixels) {
    const { player, pending } = this;
    const current = player.accepted === player.scene;
    if (!current && this.refit) return; // it is of a board that has been left
    this.frame = frame;
    if (current && pending) {
      this.pending = null;
      this.furthest = pending.furthest;
      this.plot.samples = [...pending.samples];
      this.listPresets(player.scene.model);
      if (this.refit) this.fit();
      this.refit = false;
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

  /** @param {string} format @param {string} extension */
  async save(format, extension) {
    const { player } = this;
    try {
      const href = URL.createObjectURL(await (format === "scenario" ? player.scenario() : player.save(format)));
      const download = `${player.scene.model}-${player.shown}.${extension}`;
      Object.assign(document.createElement("a"), { href, download }).click();
      if (format === "scenario" && editedAfter(player.scene, player.shown)) {
        say(`The file stops at generation ${player.shown}. What you did later is in it, and shows if you run on.`);
      }
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } catch (error) {
      if (error instanceof Refusal) say(error.message);
    }
  }
}

const line = new EventSource("session");
/** @type {App | undefined} */
let app;
/** @param {string} why */
function end(why) {
  line.close();
  app?.run(false);
  document.body.classList.add("ended");
  for (const part of fields("aside > :not(#saving), #save-png, #save-rle, #transport, #board, #zoom, #history")) part.inert = true;
  say(why);
}

line.addEventListener("message", (event) => {
  const { session, presets, refusal } = JSON.parse(event.data);
  if (refusal) end(refusal);
  else app = new App(session, presets);
});
line.addEventListener("error", () => end("The command has ended. You can still save the scenario, and open it with batch play."));
// A page that the browser has kept for its Back button has lost its session.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
