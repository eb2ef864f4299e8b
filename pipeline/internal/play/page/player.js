// The player asks the command for one frame at a time. The clock says which, so a slow page skips some.

import { say, unsay } from "./message.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {{x: number, y: number, width: number, height: number}} Area
 * @typedef {Area & {shrink: number}} View
 * @typedef {{name: string, value: number}} Figure
 * @typedef {{generation: number, state: string, figures: Figure[], remark: string, finished: boolean, core?: Area, view: View,
 *   trail: import("./plot.js").Sample[] | null, dud: Dud | null, pixelBytes: number}} Frame
 * @typedef {{generation: number, remedy: import("./scene.js").Rule | null}} Dud A click that grows nothing, and a rule under which it would.
 * @typedef {{view: () => View, fits: () => boolean, show: (frame: Frame, pixels: ArrayBuffer) => void, refuse: (why: string) => void}} Audience
 */

const moment = () => new Promise((wake) => setTimeout(wake, 10));

export class Player {
  running = false;
  speed = 25;
  /** The generation on the screen, and the one that should be. */
  shown = 0;
  wanted = 0;
  /** @type {Scene | null} The scene of the frame on the screen. */
  accepted = null;
  /** Whether the one that is wanted may be far off, and has yet to come. */
  seeking = false;
  /** The accepted scene as a file of 0 generations. It is kept here, so that saving needs no command. */
  file = "";

  #busy = false;
  #saving = false;
  #stale = false;
  #sent = /** @type {Scene | null} */ (null);
  #lastTick = 0;
  #owed = 0;
  /** Whether the clock has set what is wanted. */
  #paced = false;
  /** No edit of a running scene goes before this generation. */
  #floor = 0;

  /** @param {string} session @param {Scene} scene @param {Audience} audience */
  constructor(session, scene, audience) {
    this.session = session;
    this.scene = scene;
    this.audience = audience;
    requestAnimationFrame((time) => this.#tick(time));
  }

  /** @param {Scene} scene @param {number} generation @param {boolean} isJump */
  show(scene, generation, isJump) {
    this.scene = scene;
    this.wanted = this.#floor = generation;
    this.seeking = isJump;
    this.#paced = false;
    this.refresh();
  }

  /** The generation that the user sees, or that a step or an edit is about to show. */
  present() {
    if (this.seeking && this.accepted === this.scene) return this.shown;
    return this.#paced ? Math.max(this.shown, this.#floor) : this.wanted;
  }

  refresh() {
    this.#stale = true;
    void this.#fetchFrames();
  }

  /** A hidden tab gets no ticks, and so asks for no work. @param {number} time */
  #tick(time) {
    const longestSeconds = 0.25;
    if (this.running) {
      this.#owed = Math.min(this.#owed + (this.speed * (time - this.#lastTick)) / 1000, Math.max(this.speed * longestSeconds, 2));
      if (this.#owed >= 1 && !this.#busy) {
        this.wanted = this.shown + Math.floor(this.#owed);
        this.#owed %= 1;
        this.#paced = true;
        this.refresh();
      }
    }
    this.#lastTick = time;
    requestAnimationFrame((next) => this.#tick(next));
  }

  async #fetchFrames() {
    if (this.#busy) return;
    this.#busy = true;
    document.body.toggleAttribute("data-waiting", true); // so that a test can tell when the last frame has come
    try {
      while (this.#stale && !this.#saving) {
        this.#stale = false;
        await this.#fetchFrame();
      }
    } catch (error) {
      this.running = this.#stale = false;
      this.#sent = null;
      // A reload breaks off the request, and must still find where the page was going.
      if (!(error instanceof Refusal)) return;
      this.seeking = false;
      this.scene = this.accepted ?? this.scene;
      this.wanted = this.shown;
      this.audience.refuse(error.message);
    } finally {
      this.#busy = false;
      document.body.toggleAttribute("data-waiting", false);
    }
    if (this.#stale && !this.#saving) this.refresh(); // the audience has answered a refusal
  }

  async #fetchFrame() {
    const { scene, wanted } = this;
    const response = await this.#post(`frame/${this.session}`, scene, wanted);
    const frame = /** @type {Frame} */ (JSON.parse(response.headers.get("Frame") ?? ""));
    const body = await response.arrayBuffer();
    const pixels = body.slice(0, frame.pixelBytes);
    if (body.byteLength > frame.pixelBytes) this.file = new TextDecoder().decode(body.slice(frame.pixelBytes));
    this.shown = frame.generation;
    this.accepted = scene;
    if (scene === this.scene && wanted === this.wanted) {
      // A run that cannot keep up only slows down. Any other goal is still to be reached.
      this.seeking = frame.generation < wanted && !this.#paced && !frame.finished;
      this.#stale ||= this.seeking;
      this.running &&= !frame.finished;
      if (frame.finished) this.wanted = this.#floor = frame.generation;
    }
    try {
      this.audience.show(frame, pixels);
    } catch (error) {
      console.error(error);
      throw new Refusal(`The page could not show a frame: ${error}`);
    }
  }

  /** Waits until the screen shows the latest edit. */
  async caughtUp() {
    while (this.#busy && this.accepted !== this.scene) await moment();
  }

  /** The frame on the screen, as a file. @param {string} format @param {number} zoom pixels to a cell, or 0 */
  async save(format, zoom) {
    const { accepted, shown } = this;
    this.#saving = true;
    try {
      while (this.#busy) await moment();
      return await (await this.#post(`save/${this.session}/${format}`, accepted ?? this.scene, shown, zoom)).blob();
    } finally {
      this.#saving = false;
      this.#sent = null;
      this.refresh();
    }
  }

  /** @param {string} path @param {Scene} scene @param {number} generation */
  #post(path, scene, generation, zoom = 0) {
    const { audience } = this;
    const request = { scene: scene === this.#sent ? null : scene, generation, view: audience.view(), fit: audience.fits(), jump: this.seeking, zoom };
    this.#sent = scene;
    return post(path, JSON.stringify(request));
  }
}

/** @param {string} path @param {string | Blob} body */
export async function post(path, body) {
  const notice = "The command has not answered yet. If you have suspended it, let it go on with fg.";
  const patience = setInterval(() => say(notice), 3000); // again and again, since each press hides it
  const response = await fetch(path, { method: "POST", body }).finally(() => clearInterval(patience));
  unsay(notice);
  if (!response.ok) throw new Refusal((await response.text()).trim());
  return response;
}

/** Why a request has failed, in words for the user. A lost connection is none: main.js reports that. */
export class Refusal extends Error {}
