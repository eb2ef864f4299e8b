// Joins the page's parts: what a person does changes the scene, and each frame is shown.

import { Board } from "./board.js";
import { canvas, element, field, fields, say } from "./dom.js";
import { Player, Refusal } from "./player.js";
import { Plot } from "./plot.js";
import { ruleAt, withBoard, withClicks, withRule } from "./scene.js";
import { showSettings, wireSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./player.js").Frame} Frame
 * @typedef {{title: string, scene: Scene}} Preset
 */

const palette = ["#ff4000", "#00a0ff", "#ffe600", "#20e070", "#e030ff"];

class App {
  /** The furthest generation that the slider reaches. */
  furthest = 0;
  /** The generation at which the stroke in hand began. */
  strokeAt = 0;
  /** Whether the next frame of the scene is to be fitted to the window. */
  unfitted = true;
  /** @type {Frame | null} */
  frame = null;

  /** @param {string} session @param {Preset[]} presets */
  constructor(session, presets) {
    this.presets = presets;
    /** What "Start again" goes back to. */
    this.opening = presets[0].scene;
    this.plot = new Plot(canvas("plot"), element("legend"));
    /** @type {Board} */
    this.board = new Board(canvas("board"), {
      paints: () => ["life", "mandala"].includes(this.player.scene.model),
      paint: (cells, starts) => this.paint(cells, starts),
      moved: () => this.player.refresh(),
    });
    /** @type {Player} */
    this.player = new Player(session, this.opening, {
      view: () => this.board.view(),
      show: (frame, pixels) => this.show(frame, pixels),
      refuse: (why) => {
        say(why);
        this.opening = this.acceptedOpening;
        showSettings(this.player.scene, this.player.shown, true);
        this.run(false);
      },
    });
    this.acceptedOpening = this.opening;
    this.wire();
    this.choose(presets[0]);
  }

  wire() {
    const { player, board } = this;
    const newSeed = () => String(1 + Math.floor(Math.random() * 999999));
    /** @type {Record<string, () => void>} */
    const actions = {
      run: () => this.run(!player.running),
      step: () => this.go(player.wanted + 1),
      restart: () => this.restart({}),
      random: () => this.restart({ seed: newSeed(), cells: "", clicks: [], density: this.opening.density || 0.35 }),
      clear: () => this.restart({ cells: "", clicks: [], density: 0 }),
      "zoom-in": () => board.zoomBy(1.5),
      "zoom-out": () => board.zoomBy(1 / 1.5),
      "zoom-fit": () => this.fit(),
      "save-scenario": () => void this.save("scenario", "toml"),
      "save-png": () => void this.save("png", "png"),
      "save-rle": () => void this.save("rle", "rle"),
    };
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);

    /** @type {Record<string, () => void>} */
    const keys = {
      " ": actions.run, ".": actions.step, ",": () => this.go(Math.max(player.wanted - 1, 0)), r: actions.restart,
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
      radio.addEventListener("change", () => this.choose(/** @type {Preset} */ (this.presets.find((preset) => preset.scene.model === radio.value))));
    }
    wireSettings({
      rule: () => ruleAt(player.scene, player.wanted),
      setRule: (settings) => this.edit(withRule(player.scene, player.wanted, settings), player.wanted, player.wanted),
      setBoard: (settings) => this.restart(settings),
    });
  }

  /** @param {Preset} chosen */
  choose(chosen) {
    const { scene } = chosen;
    const hadFocus = element("presets").contains(document.activeElement);
    element("presets").replaceChildren(...this.presets.filter((preset) => preset.scene.model === scene.model).map((preset) => {
      const button = Object.assign(document.createElement("button"), { textContent: preset.title, ariaPressed: String(preset === chosen) });
      button.addEventListener("click", () => this.choose(preset));
      return button;
    }));
    if (hadFocus) fields("#presets [aria-pressed=true]")[0].focus();
    showSettings(scene, 0, true);
    this.begin(scene);
    this.furthest = chosen === this.presets[0] && (scene.clicks?.length || scene.changes?.length) ? scene.generations : 0;
    const blank = scene.model === "mandala" && !scene.clicks?.length;
    this.run(!blank && !matchMedia("(prefers-reduced-motion)").matches);
  }

  /** Starts again under the present rule, perhaps on another board. @param {Partial<Scene>} settings */
  restart(settings) {
    const scene = withBoard({ ...this.opening, rule: ruleAt(this.player.scene, this.player.wanted), changes: [] }, settings);
    const sameBoard = ["width", "height", "edge"].every((name) => !(name in settings));
    this.begin(scene);
    this.unfitted = !sameBoard;
    if ("part" in settings) this.run(true);
  }

  /** @param {Scene} scene */
  begin(scene) {
    this.opening = scene;
    this.unfitted = true;
    this.edit(scene, 0, 0);
  }

  /** @param {Scene} scene @param {number} from the first generation that changes @param {number} generation the one to show */
  edit(scene, from, generation) {
    say("");
    this.plot.forgetFrom(from);
    this.furthest = generation;
    this.player.show(scene, generation);
  }

  /** @param {{x: number, y: number}[]} cells @param {boolean} starts */
  paint(cells, starts) {
    const { scene, running, wanted } = this.player;
    const inside = cells.filter(({ x, y }) => scene.edge === "open" || (x >= 0 && y >= 0 && x < scene.width && y < scene.height));
    if (starts || running) this.strokeAt = wanted;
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
    const { player } = this;
    if (player.accepted !== player.scene && this.unfitted) return; // it is of a scene that has been left
    this.frame = frame;
    this.acceptedOpening = this.opening;
    if (this.unfitted) {
      this.unfitted = false;
      this.fit();
    }
    this.board.show(frame.view, pixels);
    this.plot.show(frame.generation, frame.figures);
    this.furthest = Math.max(this.furthest, frame.generation);
    Object.assign(field("timeline"), { max: this.furthest, value: player.wanted });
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
line.addEventListener("message", (event) => {
  const { session, presets } = JSON.parse(event.data);
  app = new App(session, presets);
});
line.addEventListener("error", () => {
  line.close();
  app?.run(false);
  document.body.classList.add("ended");
  for (const part of fields("aside, #transport, #board, #zoom")) part.inert = true;
  say("The command has ended. Run batch play again for a new page.");
});
