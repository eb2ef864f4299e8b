// A scene is all that a person has set up and done. scene.go has the same types,
// but for "own", which marks what was done on this page.

/**
 * @typedef {{birth: number[], survival: number[], variation: number, method: string, threshold: number}} Rule
 * @typedef {{x: number, y: number, generation: number, cell?: string, color?: number[], own?: boolean}} Click
 * @typedef {{generation: number, rule: Rule, own?: boolean}} Change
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
  return { ...past, clicks: [...past.clicks, ...clicks.map((click) => ({ ...click, own: true }))] };
}

/** @param {Scene} scene @param {number} generation @param {Partial<Rule>} settings @returns {Scene} */
export function withRule(scene, generation, settings) {
  const past = cutAfter(scene, generation);
  const rule = { ...ruleAt(scene, generation), ...settings };
  const changes = past.changes.filter((change) => change.generation < generation);
  return generation === 0 ? { ...past, rule, changes } : { ...past, changes: [...changes, { generation, rule, own: true }] };
}

/**
 * The scene without what was done to it on the way, but for the present rule. What was drawn at the start stays:
 * on Life's generation 0, or as the first clicks on a blank Mandala.
 * @param {Scene} scene @param {number} generation @returns {Scene}
 */
export function afresh(scene, generation) {
  const changed = scene.changes?.some((change) => change.own);
  const clicks = scene.clicks ?? [];
  const start = scene.model === "mandala" && clicks[0]?.own ? clicks[0].generation : 0;
  return {
    ...scene,
    rule: changed ? ruleAt(scene, generation) : scene.rule,
    changes: changed ? [] : scene.changes,
    clicks: clicks.filter((click) => !click.own || click.generation === start).map((click) => (click.own ? { ...click, generation: 0 } : click)),
  };
}

/**
 * The scene on another board. Its cells, and the clicks that still fit, stay in the middle.
 * @param {Scene} scene @param {Partial<Scene>} board @returns {Scene}
 */
export function withBoard(scene, board) {
  const next = { ...scene, ...board };
  next.clicks = carried(next.clicks ?? [], scene, next);
  if (!sameBoard(scene, next)) {
    next.cells = next.cells.replace(/^#CXRLE.*\n/, "");
  }
  return next;
}

/** @param {Scene} a @param {Scene} b */
export function sameBoard(a, b) {
  return a.model === b.model && a.width === b.width && a.height === b.height && a.edge === b.edge;
}

/**
 * The cells of one board that fit on another, as far from its middle.
 * @template {{x: number, y: number}} Cell
 * @param {Cell[]} cells @param {Scene} from @param {Scene} to
 */
export function carried(cells, from, to) {
  const dx = (to.width >> 1) - (from.width >> 1);
  const dy = (to.height >> 1) - (from.height >> 1);
  const fits = (/** @type {Cell} */ { x, y }) => to.edge === "open" || (x >= 0 && y >= 0 && x < to.width && y < to.height);
  return cells.map((cell) => ({ ...cell, x: cell.x + dx, y: cell.y + dy })).filter(fits);
}

/** @param {Scene} scene @param {number} generation */
export function editedAfter(scene, generation) {
  return [...(scene.clicks ?? []), ...(scene.changes ?? [])].some((edit) => edit.own && edit.generation > generation);
}
