// Joins the page's parts: what a person does changes the scene, and each frame is shown.

import { Board } from "./board.js";
import { canvas, element, field, fields, say } from "./dom.js";
import { Player, Refusal } from "./player.js";
import { Plot } from "./plot.js";
import { afresh, ruleAt, withBoard, withClicks, withRule } from "./scene.js";
import { showSettings, wireSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./player.js").Frame} Frame
 * @typedef {{title: string, scene: Scene, opened: boolean}} Preset
 */

const palette = ["#ff4000", "#00a0ff", "#ffe600", "#20e070", "#e030ff"];

class App {
  /** The furthest generation that the slider reaches. */
  furthest = 0;
  /** The generation at which the stroke in hand began. */
  strokeAt = 0;
  /** @type {{from: number, fit: boolean, preset?: Preset} | null} What follows from the latest edits, once their frame has come. */
  pending = null;
  /** @type {Map<string, {scene: Scene, generation: number}>} Where each model was left. */
  left = new Map();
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
        this.pending = null;
        showSettings(this.player.scene, this.player.shown, true);
        this.run(false);
      },
    });
    this.wire();
    this.choose(presets[0]);
  }

  wire() {
    const { player, board } = this;
    const newSeed = () => String(1 + Math.floor(Math.random() * 999999));
    /** @type {Record<string, () => void>} */
    const actions = {
      run: () => (player.running ? this.go(player.present()) : this.run(true)),
      step: () => this.go(player.present() + 1),
      restart: () => this.restart({}),
      random: () => this.restart({ seed: newSeed(), cells: "", clicks: [], density: player.scene.density || 0.35 }),
      clear: () => this.restart({ cells: "", clicks: [], density: 0 }),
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
      " ": actions.run, ".": actions.step, ",": () => this.go(Math.max(player.present() - 1, 0)), r: actions.restart,
      "+": actions["zoom-in"], "=": actions["zoom-in"], "-": actions["zoom-out"], 0: actions["zoom-fit"],
    };
    document.addEventListener("keydown", (event) => {
      const owners = event.key === " " ? "input:not([type=range]), select, button" : "input[type=number], select";
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches(owners)) return;
      event.preventDefault();
      keys[event.key]();
    });

    field("speed").addEventListener("change", () => (player.speed = Number(field("speed").value)));
    field("timeline").addEventListener("input", () => this.go(Number(field("timeline").value)));
    for (const radio of fields("[name=model]")) {
      radio.addEventListener("change", () => this.switchTo(radio.value));
    }
    wireSettings({
      rule: () => ruleAt(player.scene, player.present()),
      setRule: (settings) => this.edit(withRule(player.scene, player.present(), settings), player.present(), player.present()),
      setBoard: (settings) => this.restart(settings),
    });
  }

  /** @param {string} model */
  switchTo(model) {
    const { player } = this;
    this.left.set(player.scene.model, { scene: player.scene, generation: player.present() });
    const earlier = this.left.get(model);
    if (!earlier) {
      this.choose(/** @type {Preset} */ (this.presets.find((preset) => preset.scene.model === model)));
      return;
    }
    this.run(false);
    this.edit(earlier.scene, 0, earlier.generation, { fit: true });
  }

  /** A file of the user's waits at its own generation. @param {Preset} preset */
  choose(preset) {
    const { scene, opened } = preset;
    this.edit(scene, 0, opened ? scene.generations : 0, { fit: true, preset });
    const blank = scene.model === "mandala" && !scene.clicks?.length;
    this.run(!blank && !opened && !matchMedia("(prefers-reduced-motion)").matches);
  }

  /** @param {string} model @param {Preset | undefined} chosen */
  listPresets(model, chosen) {
    const hadFocus = element("presets").contains(document.activeElement);
    element("presets").replaceChildren(...this.presets.filter((preset) => preset.scene.model === model).map((preset) => {
      const button = Object.assign(document.createElement("button"), { textContent: preset.title, ariaPressed: String(preset === chosen) });
      button.addEventListener("click", () => this.choose(preset));
      return button;
    }));
    if (hadFocus) fields("#presets [aria-pressed=true]")[0]?.focus();
  }

  /** Starts again under the present rule, perhaps on another board. @param {Partial<Scene>} settings */
  restart(settings) {
    const { player } = this;
    this.edit(withBoard(afresh(player.scene, player.present()), settings), 0, 0, { fit: ["width", "height", "edge"].some((name) => name in settings) });
    if ("part" in settings) this.run(true);
  }

  /**
   * @param {Scene} scene @param {number} from the first generation that changes @param {number} generation the one to show
   * @param {{fit?: boolean, preset?: Preset}} [more]
   */
  edit(scene, from, generation, { fit = false, preset } = {}) {
    say("");
    this.pending = { from: Math.min(from, this.pending?.from ?? from), fit: fit || Boolean(this.pending?.fit), preset };
    this.player.show(scene, generation);
  }

  /** @param {{x: number, y: number}[]} cells @param {boolean} starts */
  paint(cells, starts) {
    const { scene, running } = this.player;
    const inside = cells.filter(({ x, y }) => scene.edge === "open" || (x >= 0 && y >= 0 && x < scene.width && y < scene.height));
    if (starts || running) this.strokeAt = this.player.present();
    if (inside.length === 0) return;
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
  }

  /** @param {boolean} running */
  run(running) {
    this.player.running = running;
    element("run").textContent = running ? "Pause" : "Run";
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
    if (!current && pending?.fit) return; // it is of a board that has been left
    this.frame = frame;
    if (current && pending) {
      this.pending = null;
      this.furthest = 0;
      this.plot.forgetFrom(pending.from);
      if (pending.from === 0) this.listPresets(player.scene.model, pending.preset);
      if (pending.fit) this.fit();
    }
    this.board.show(frame.view, pixels);
    this.plot.show(frame.generation, frame.figures);
    this.furthest = Math.max(this.furthest, frame.generation);
    Object.assign(field("timeline"), { max: this.furthest, value: player.present() });
    element("generation").textContent = String(frame.generation);
    element("state").textContent = frame.state;
    element("remark").textContent = frame.remark;
    showSettings(player.scene, frame.generation, false);
    this.run(player.running);
  }

  /** @param {string} format @param {string} extension */
  async save(format, extension) {
    const { player } = this;
    const download = `${player.scene.model}-${player.shown}.${extension}`;
    try {
      const href = URL.createObjectURL(await player.save(format));
      Object.assign(document.createElement("a"), { href, download }).click();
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
  for (const part of fields("aside, #transport, #board, #zoom")) part.inert = true;
  say(why);
}

line.addEventListener("message", (event) => {
  const { session, presets, refusal } = JSON.parse(event.data);
  if (refusal) end(refusal);
  else app = new App(session, presets);
});
line.addEventListener("error", () => end("The command has ended. Run batch play again for a new page."));
