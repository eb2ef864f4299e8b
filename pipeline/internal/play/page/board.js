// The board's canvas: zoom, pan, and strokes by mouse, finger or keys.

/**
 * @typedef {import("./player.js").Area} Area
 * @typedef {import("./player.js").View} View
 * @typedef {{x: number, y: number}} Point
 * @typedef {{centre: Point, zoom: number, fitted: Area | null}} Pose
 * @typedef {{paints: () => boolean, paint: (cells: Point[], starts: boolean) => void, takeBack: () => void, moved: () => void}} Hand
 */

/** The fewest pixels to a cell that leave room for lines between the cells. */
const ruledZoom = 6;

export class Board {
  /** The cell in the middle of the canvas, and the pixels to a cell. */
  centre = { x: 0, y: 0 };
  zoom = 1;
  /** Whether lines part the cells, where those are large enough. */
  ruled = false;
  /** @type {Area | null} What is kept fitted to the canvas, until the user zooms or pans. */
  #fitted = null;
  #picture = document.createElement("canvas");
  /** @type {View | null} */
  #pictured = null;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Point | null} The last cell of the stroke in hand. */
  #brush = null;
  #begun = false;
  /** @type {Point | null} */
  #cursor = null;

  /** @param {HTMLCanvasElement} canvas @param {Hand} hand */
  constructor(canvas, hand) {
    this.canvas = canvas;
    this.hand = hand;
    new ResizeObserver(() => (this.#fitted ? this.fit(this.#fitted) : this.#moved())).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    // One finger may scroll the page, but two move the board.
    canvas.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-Math.max(-100, Math.min(event.deltaY * (event.deltaMode ? 30 : 1), 100)) / 250), offsetOf(event));
    }, { passive: false });
  }

  /** @returns {View} */
  view() {
    const shrink = Math.ceil(1 / this.zoom);
    const corner = this.#place({ x: 0, y: 0 });
    const align = (/** @type {number} */ n) => Math.floor(n / shrink) * shrink;
    const cells = (/** @type {number} */ pixels) => Math.ceil(pixels / this.zoom) + 2 * shrink;
    return { x: align(corner.x), y: align(corner.y), width: cells(this.canvas.clientWidth), height: cells(this.canvas.clientHeight), shrink };
  }

  /** @returns {Pose} */
  get pose() {
    return { centre: this.centre, zoom: this.zoom, fitted: this.#fitted };
  }

  set pose({ centre, zoom, fitted }) {
    Object.assign(this, { centre, zoom });
    this.#fitted = fitted;
  }

  /** @param {Area} area */
  fit(area) {
    const margin = 16;
    this.centre = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
    this.zoom = Math.max(Math.min((this.canvas.clientWidth - margin) / area.width, (this.canvas.clientHeight - margin) / area.height), 1e-9);
    this.#moved();
    this.#fitted = area;
  }

  /** @param {number} factor @param {Point} [about] */
  zoomBy(factor, about = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }) {
    const before = this.#place(about);
    this.zoom = Math.max(1e-6, Math.min(this.zoom * factor, 128));
    const after = this.#place(about);
    this.centre = { x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y };
    this.#moved();
  }

  /** Zooms in if the cells are too small to click one by one. */
  zoomToDraw() {
    if (this.zoom < ruledZoom) this.zoomBy((2 * ruledZoom) / this.zoom);
  }

  /** @param {View} view @param {ArrayBuffer} pixels */
  show(view, pixels) {
    const width = Math.ceil(view.width / view.shrink);
    this.#pictured = pixels.byteLength > 0 ? view : null;
    if (this.#pictured) {
      const image = new ImageData(new Uint8ClampedArray(pixels), width);
      resize(this.#picture, image.width, image.height).putImageData(image, 0, 0);
    }
    this.#draw();
  }

  #moved() {
    this.#fitted = null;
    this.#draw();
    this.hand.moved();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pen = resize(this.canvas, Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.imageSmoothingEnabled = false;
    const corner = this.#place({ x: 0, y: 0 });
    /** @param {Point} cell @returns {[number, number]} */
    const at = (cell) => [(cell.x - corner.x) * this.zoom, (cell.y - corner.y) * this.zoom];
    if (this.#pictured) {
      const scale = this.zoom * this.#pictured.shrink;
      pen.drawImage(this.#picture, ...at(this.#pictured), this.#picture.width * scale, this.#picture.height * scale);
      if (this.ruled && this.zoom >= ruledZoom) {
        const [left, top] = at(this.#pictured);
        const { width: columns, height: rows } = this.#pictured;
        pen.fillStyle = "#8884";
        for (let x = 1; x < columns; x++) pen.fillRect(left + x * scale, top, 0.5, rows * scale);
        for (let y = 1; y < rows; y++) pen.fillRect(left, top + y * scale, columns * scale, 0.5);
      }
    }
    if (this.#cursor) {
      pen.strokeStyle = "#ff9257";
      pen.lineWidth = 2;
      const [x, y] = at(this.#cursor);
      pen.strokeRect(x - 2, y - 2, this.zoom + 4, this.zoom + 4);
    }
  }

  /** Where a point of the canvas is, in cells. @param {Point} point */
  #place(point) {
    return {
      x: this.centre.x + (point.x - this.canvas.clientWidth / 2) / this.zoom,
      y: this.centre.y + (point.y - this.canvas.clientHeight / 2) / this.zoom,
    };
  }

  /** @param {Point} point */
  #cellAt(point) {
    const { x, y } = this.#place(point);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.canvas.focus({ preventScroll: true }); // what has been typed in a field counts first
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, offsetOf(event));
    this.#cursor = null;
    if (this.#brush && this.#begun) this.hand.takeBack(); // it was the first finger of a pinch
    const paints = this.hand.paints() && event.button === 0 && !event.shiftKey && this.#pointers.size === 1;
    this.#brush = paints ? this.#cellAt(offsetOf(event)) : null;
    this.#begun = false;
    // A finger may be the first of two, so it paints only once it moves or lifts.
    if (event.pointerType !== "touch") this.#begin();
  }

  #begin() {
    if (this.#brush && !this.#begun) this.hand.paint([this.#brush], true);
    this.#begun = true;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const was = this.#pointers.get(event.pointerId);
    if (!was) return;
    const now = offsetOf(event);
    if (this.#brush) {
      const slip = 8; // pixels by which a click or a tap may move and stay one
      const scrolls = !this.#begun && getComputedStyle(this.canvas).touchAction !== "none" && Math.abs(now.y - was.y) > Math.abs(now.x - was.x);
      if (scrolls || Math.hypot(now.x - was.x, now.y - was.y) < slip) return;
      this.#pointers.set(event.pointerId, now);
      this.#begin();
      const cells = line(this.#brush, this.#cellAt(now));
      this.#brush = this.#cellAt(now);
      this.hand.paint(cells, false);
      return;
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, now);
    const share = this.zoom * this.#pointers.size;
    this.centre = { x: this.centre.x - (now.x - was.x) / share, y: this.centre.y - (now.y - was.y) / share };
    const spread = (/** @type {Point} */ point) => (other ? Math.hypot(point.x - other.x, point.y - other.y) + 1 : 1);
    this.zoomBy(spread(now) / spread(was), other && { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#begin();
    this.#release(event);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#brush = null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const direction = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] })[event.key];
    if (!direction && event.key !== "Enter") return;
    event.preventDefault();
    const cursor = this.#cursor ?? { x: Math.floor(this.centre.x), y: Math.floor(this.centre.y) };
    const [dx, dy] = (direction ?? [0, 0]).map((n) => n * (event.shiftKey ? 10 : 1));
    this.#cursor = { x: cursor.x + dx, y: cursor.y + dy };
    const off = (/** @type {number} */ cells, /** @type {number} */ pixels) => (Math.abs(cells) + 1) * this.zoom > pixels / 2;
    if (off(this.#cursor.x - this.centre.x, this.canvas.clientWidth) || off(this.#cursor.y - this.centre.y, this.canvas.clientHeight)) {
      this.centre = { ...this.#cursor };
      this.#moved();
    }
    if (!direction && this.hand.paints()) this.hand.paint([this.#cursor], true);
    this.#draw();
  }
}

/** @param {MouseEvent} event */
function offsetOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}

/** The cells after one and up to another, but no more than a hand could mean. @param {Point} from @param {Point} to */
function line(from, to) {
  const steps = Math.min(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)), 1000);
  return Array.from({ length: steps }, (_, i) => ({
    x: Math.round(from.x + ((to.x - from.x) * (i + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (i + 1)) / steps),
  }));
}

/** Setting a size clears a canvas, so it is done only when that changes. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
