// The tree behind the flame graph and the call tree. A node's children are found when first wanted,
// since a whole inverted tree can be many times the size of the recorded one.
//
// Library calls are closed by the rules of analysis/trees/library_calls.h. That has to follow the
// page's own focus and hide, so it is done here. tests/e2e/exports/html/agreement.js compares them.
/** @import {Model} from './types.js' */
import { compareFunctions, isOwn, obtain, profile, rowNumbers } from './data.js';
import { valuesOf } from './metrics.js';
import { remembering } from './model.js';
import { withDescendants } from './tables.js';

/**
 * @typedef {object} Path
 * @property {number} fn -1 at the root
 * @property {Path | null} parent
 * @property {number} depth
 * @property {number} cost
 * @property {number} old the cost in the base
 * @property {number} self
 * @property {() => Path[]} children hottest first
 * @property {number[]} rows those of the overlay that a top-down path stands for
 * @property {{opened: Path, inside: number[]}} [call] if it is a closed library call: the same path
 *     with the library's frames under it, and their functions
 * @property {Path} [closed] if it is an opened call: the way back
 */

/**
 * Moves own code that only start-up code leads to, such as main, to the root. Gives the row of the
 * frame that shows each row: itself, or the library call that it is inside.
 * @param {number[]} parent @param {number[]} fn
 */
function findOwnFrames(parent, fn) {
    const frame = rowNumbers(fn.length);
    const reachedOwn = new Uint8Array(fn.length);
    for (let row = 1; row < fn.length; row++) {
        const above = parent[row];
        reachedOwn[row] = reachedOwn[above] || Number(isOwn(fn[row]));
        if (!isOwn(fn[row]) && above !== 0 && !isOwn(fn[above])) frame[row] = frame[above];
        else if (!reachedOwn[above]) parent[row] = 0;
    }
    return frame;
}

/** Lays the base's tree over the profile's. */
const overlay = remembering((/** @type {Model} */ { view, base, metric, ownFrames }) => {
    const parent = [0];
    const fn = [-1];
    /** @type {Map<number, number>} */
    const known = new Map();
    const room = view.tree.count + (base?.tree.count ?? 0);
    const [self, oldSelf] = [view, base].map((side) => {
        const sums = new Float64Array(room);
        if (!side) return sums;
        const { tree } = side;
        const costs = valuesOf(metric, tree);
        const places = new Int32Array(tree.count);
        for (let row = 1; row < tree.count; row++) {
            const above = places[tree.parent[row]];
            places[row] = obtain(known, above * profile.functions.count + tree.fn[row], () => {
                parent.push(above);
                return fn.push(tree.fn[row]) - 1;
            });
            sums[places[row]] += costs[row];
        }
        return sums;
    });
    const frame = ownFrames ? findOwnFrames(parent, fn) : rowNumbers(fn.length);
    /** @type {number[][]} */
    const below = fn.map(() => []);
    for (let row = 1; row < fn.length; row++) below[parent[row]].push(row);
    const [cost, old] = [self, oldSelf].map((sums) =>
        withDescendants(sums.subarray(0, fn.length), parent),
    );
    return { parent, fn, frame, below, self, oldSelf, cost, old };
});

/** @typedef {ReturnType<typeof overlay>} Overlay */

/**
 * @param {Path | null} parent
 * @param {{fn: number, rows: number[], cost: number, old: number, self: number}} figures
 * @param {(path: Path) => Path[]} expand
 */
function makePath(parent, figures, expand) {
    /** @type {Path[] | undefined} */
    let found;
    /** @type {Path} */
    const path = {
        ...figures,
        parent,
        depth: parent ? parent.depth + 1 : 0,
        children: () =>
            (found ??= expand(path)
                .filter((child) => child.cost !== 0 || child.old !== 0)
                .sort((a, b) => b.cost - a.cost || b.old - a.old || compareFunctions(a.fn, b.fn))),
    };
    return path;
}

/** @param {Float64Array} costs @param {number[]} rows */
const sumOver = (costs, rows) => rows.reduce((sum, row) => sum + costs[row], 0);

/**
 * One path for each function among the rows.
 * @param {Overlay} tree @param {Path} parent @param {number[]} rows
 */
function pathsOf(tree, parent, rows) {
    /** @type {Map<number, number[]>} */
    const groups = new Map();
    for (const row of rows) obtain(groups, tree.fn[row], () => []).push(row);
    return [...groups.values()].map((group) => topDown(tree, parent, group));
}

/**
 * The library's rows under those of a call, and the own ones that it calls back.
 * @param {Overlay} tree @param {number[]} rows
 */
function lookInside(tree, rows) {
    /** @type {{inner: number[], callbacks: number[]}} */
    const found = { inner: [], callbacks: [] };
    for (let pending = [...rows], row; (row = pending.pop()) !== undefined;) {
        for (const child of tree.below[row]) {
            if (tree.frame[child] === child) {
                found.callbacks.push(child);
            } else {
                found.inner.push(child);
                pending.push(child);
            }
        }
    }
    return found;
}

/**
 * @param {Overlay} tree @param {Path | null} parent @param {number[]} rows of one function
 * @returns {Path}
 */
function topDown(tree, parent, rows) {
    const [cost, old, self] = [tree.cost, tree.old, tree.self].map((costs) => sumOver(costs, rows));
    const figures = { fn: tree.fn[rows[0]], rows, cost, old, self };
    const below = rows.flatMap((row) => tree.below[row]);
    const whole = makePath(parent, figures, (path) => pathsOf(tree, path, below));
    if (tree.frame[rows[0]] !== rows[0]) return whole;
    if (below.every((row) => tree.frame[row] === row)) return whole;

    const { inner, callbacks } = lookInside(tree, rows);
    const closed = makePath(
        parent,
        { ...figures, self: self + sumOver(tree.self, inner) },
        (path) => pathsOf(tree, path, callbacks),
    );
    closed.call = { opened: whole, inside: [...new Set(inner.map((row) => tree.fn[row]))] };
    whole.closed = closed;
    return closed;
}

/**
 * @param {Overlay} tree @param {Path | null} parent @param {number} fn
 * @param {{origin: number, next: number}[]} walks each climbs from a node with self cost
 * @returns {Path}
 */
function bottomUp(tree, parent, fn, walks) {
    const figures = { fn, rows: [], cost: 0, old: 0, self: 0 };
    for (const { origin } of walks) {
        figures.cost += tree.self[origin];
        figures.old += tree.oldSelf[origin];
    }
    return makePath(parent, figures, (path) => {
        /** @type {Map<number, typeof walks>} */
        const callers = new Map();
        for (const { origin, next } of walks) {
            if (next === 0) continue;
            const walk = { origin, next: tree.frame[tree.parent[next]] };
            obtain(callers, tree.fn[next], () => []).push(walk);
        }
        return [...callers].map(([caller, rest]) => bottomUp(tree, path, caller, rest));
    });
}

const topDownRoot = remembering((/** @type {Overlay} */ tree) => topDown(tree, null, [0]));

const bottomUpRoot = remembering((/** @type {Overlay} */ tree) => {
    const walks = tree.fn.map((_, row) => ({ origin: row, next: tree.frame[row] }));
    return bottomUp(tree, null, -1, walks);
});

/** @param {Model} model @param {boolean} inverted */
export const rootPath = (model, inverted) =>
    (inverted ? bottomUpRoot : topDownRoot)(overlay(model));

/** The ids from the root down, such as "3.14o.15". An o marks an opened call. @param {Path} path */
export function pathText(path) {
    const steps = [];
    for (let at = path; at.parent; at = at.parent) steps.push(`${at.fn}${at.closed ? 'o' : ''}`);
    return steps.reverse().join('.');
}

/** Follows as much of a pathText as it can. @param {Path} root @param {string} text */
export function followPath(root, text) {
    let path = root;
    for (const [, id, opened] of text.matchAll(/(\d+)(o?)/g)) {
        const child = path.children().find((candidate) => candidate.fn === Number(id));
        if (!child) break;
        path = opened && child.call ? child.call.opened : child;
    }
    return path;
}

/** The hottest child at each step, while it holds a twentieth of the whole. @param {Path} root */
export function hotPath(root) {
    const steps = [];
    for (let at = root.children()[0]; at && at.cost >= root.cost / 20; at = at.children()[0])
        steps.push(at);
    return steps;
}

/**
 * The top-down path of a row. It opens a call only to end in it.
 * @param {Overlay} tree @param {number} end
 */
function pathOfRow(tree, end) {
    const way = new Set();
    for (let row = end; row !== 0; row = tree.parent[row]) way.add(row);
    let path = topDownRoot(tree);
    while (!path.rows.includes(end)) {
        const next = path.children().find(({ rows }) => rows.some((row) => way.has(row)));
        const further = next ?? path.call?.opened;
        if (!further) break;
        path = further;
    }
    return path;
}

/**
 * The hottest top-down paths to matching functions, and how many there are in all.
 * @param {Model} model @param {(id: number) => boolean} matches @param {number} most
 */
export function hottestPathsTo(model, matches, most) {
    const tree = overlay(model);
    const size = (/** @type {number} */ row) => Math.max(tree.cost[row], tree.old[row]);
    const rows = rowNumbers(tree.fn.length)
        .filter((row) => row > 0 && size(row) !== 0 && matches(tree.fn[row]))
        .sort((a, b) => size(b) - size(a));
    return { paths: rows.slice(0, most).map((row) => pathOfRow(tree, row)), count: rows.length };
}

/** The cost of all paths through matching functions. @param {Model} model @param {(id: number) => boolean} matches */
export function matchedCost(model, matches) {
    const tree = overlay(model);
    const inside = new Uint8Array(tree.fn.length);
    let sum = 0;
    for (let row = 1; row < inside.length; row++) {
        inside[row] = inside[tree.parent[row]] || Number(matches(tree.fn[row]));
        sum += inside[row] * tree.self[row];
    }
    return sum;
}
