// A scene is all that a person has set up and done. scene.go has the same types.

/**
 * @typedef {{birth: number[], survival: number[], variation: number, method: string, threshold: number}} Rule
 * @typedef {{x: number, y: number, generation: number, cell?: string, color?: number[]}} Click
 * @typedef {{x?: number, y?: number, width: number, height: number}} Area
 * @typedef {{generation: number, rule: Rule}} Change
 * @typedef {{
 *   model: string, generations: number, width: number, height: number, seed: string, edge: string, density: number,
 *   cells: string, scale: number, part: number, rule: Rule, clicks: Click[] | null, changes: Change[] | null
 * }} Scene
 */

/** @param {Scene} scene @param {number} generation */
export function ruleAt(scene, generation) {
  return scene.changes?.filter((change) => change.generation <= generation).at(-1)?.rule ?? scene.rule;
}

/**
 * An edit in the past takes the place of all that came later.
 * @param {Scene} scene @param {number} generation
 */
function cutAfter(scene, generation) {
  return {
    ...scene,
    clicks: (scene.clicks ?? []).filter((click) => click.generation <= generation),
    changes: (scene.changes ?? []).filter((change) => change.generation <= generation),
  };
}

/** @param {Scene} scene @param {number} generation @param {Click[]} clicks @returns {Scene} */
export function withClicks(scene, generation, clicks) {
  const past = cutAfter(scene, generation);
  return { ...past, clicks: [...past.clicks, ...clicks] };
}

/** @param {Scene} scene @param {number} generation @param {Partial<Rule>} settings @returns {Scene} */
export function withRule(scene, generation, settings) {
  const past = cutAfter(scene, generation);
  const rule = { ...ruleAt(scene, generation), ...settings };
  const changes = past.changes.filter((change) => change.generation < generation);
  return generation === 0 ? { ...past, rule, changes } : { ...past, changes: [...changes, { generation, rule }] };
}

/**
 * The scene without what was done to it on the way, but for the present rule. What was drawn at the start stays:
 * on Life's generation 0, or as the first clicks on a blank Mandala.
 * @param {Scene} scene @param {number} generation @returns {Scene}
 */
export function afresh(scene, generation) {
  const clicks = scene.clicks ?? [];
  const start = scene.model === "mandala" ? clicks[0]?.generation : 0;
  const first = clicks.filter((click) => click.generation === start);
  return { ...scene, rule: ruleAt(scene, generation), changes: [], clicks: first.map((click) => ({ ...click, generation: 0 })) };
}

/** The first lines of a pattern as the command writes it: its place and its size. */
const patternHead = /^#CXRLE Pos=(-?\d+),(-?\d+).*\n(?=x = (\d+), y = (\d+))/;

/**
 * The scene on another board. Its pattern, and the clicks that still fit, stay together in the middle.
 * @param {Scene} scene @param {Partial<Scene>} board @returns {Scene}
 */
export function withBoard(scene, board) {
  const next = { ...scene, ...board };
  if (sameBoard(scene, next)) return next;
  let from = { x: 0, y: 0, width: scene.width, height: scene.height };
  const drawn = patternHead.test(scene.cells) || (scene.density === 0 && scene.clicks?.length);
  if (scene.edge === "open" && next.edge !== "open" && drawn) {
    from = drawnArea(scene);
    next.width = Math.max(next.width, from.width);
    next.height = Math.max(next.height, from.height);
  }
  const { dx, dy } = shift(from, next);
  next.clicks = carried(next.clicks ?? [], from, next);
  next.cells = next.cells.replace(patternHead, (_, x, y) => `#CXRLE Pos=${Number(x) + dx},${Number(y) + dy}\n`);
  return next;
}

/** What a scene's pattern and clicks cover. @param {Scene} scene */
function drawnArea(scene) {
  const clicks = scene.clicks ?? [];
  const [x, y, width, height] = patternHead.exec(scene.cells)?.slice(1).map(Number) ?? [clicks[0].x, clicks[0].y, 1, 1];
  let [left, top, right, bottom] = [x, y, x + width, y + height];
  for (const click of clicks) {
    [left, right] = [Math.min(left, click.x), Math.max(right, click.x + 1)];
    [top, bottom] = [Math.min(top, click.y), Math.max(bottom, click.y + 1)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** How far it is from the middle of an area to that of a board. @param {Area} from @param {Scene} to */
function shift({ x = 0, y = 0, width, height }, to) {
  return { dx: (to.width >> 1) - (width >> 1) - x, dy: (to.height >> 1) - (height >> 1) - y };
}

/** @param {Scene} a @param {Scene} b */
export function sameBoard(a, b) {
  return a.model === b.model && a.width === b.width && a.height === b.height && a.edge === b.edge;
}

/**
 * The cells of an area that fit on a board, as far from its middle.
 * @template {{x: number, y: number}} Cell
 * @param {Cell[]} cells @param {Area} from @param {Scene} to
 */
export function carried(cells, from, to) {
  const { dx, dy } = shift(from, to);
  const fits = (/** @type {Cell} */ { x, y }) => to.edge === "open" || (x >= 0 && y >= 0 && x < to.width && y < to.height);
  return cells.map((cell) => ({ ...cell, x: cell.x + dx, y: cell.y + dy })).filter(fits);
}

/** @param {Scene} scene @param {number} generation */
export function editedAfter(scene, generation) {
  return [...(scene.clicks ?? []), ...(scene.changes ?? [])].some((edit) => edit.generation > generation);
}
