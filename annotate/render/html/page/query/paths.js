// The tree behind the flame graph and the call tree. A node's children are found when first wanted,
// since a whole inverted tree can be many times the size of the recorded one.
/** @import {Model} from './types.js' */
import { compareFunctions, obtain, profile } from './data.js';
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
 */

/** Lays the base's tree over the profile's. */
const overlay = remembering((/** @type {Model} */ { view, base, metric }) => {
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
    /** @type {number[][]} */
    const below = fn.map(() => []);
    for (let row = 1; row < fn.length; row++) below[parent[row]].push(row);
    const [cost, old] = [self, oldSelf].map((sums) =>
        withDescendants(sums.subarray(0, fn.length), parent),
    );
    return { parent, fn, below, self, oldSelf, cost, old };
});

/**
 * @param {Path | null} parent
 * @param {{fn: number, cost: number, old: number, self: number}} figures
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

/** @typedef {ReturnType<typeof overlay>} Overlay */

/** @param {Overlay} tree @param {Path | null} parent @param {number} row @returns {Path} */
function topDown(tree, parent, row) {
    const figures = {
        fn: tree.fn[row],
        cost: tree.cost[row],
        old: tree.old[row],
        self: tree.self[row],
    };
    return makePath(parent, figures, (path) =>
        tree.below[row].map((child) => topDown(tree, path, child)),
    );
}

/**
 * @param {Overlay} tree @param {Path | null} parent @param {number} fn
 * @param {{origin: number, next: number}[]} walks each climbs from a node with self cost
 * @returns {Path}
 */
function bottomUp(tree, parent, fn, walks) {
    const figures = { fn, cost: 0, old: 0, self: 0 };
    for (const { origin } of walks) {
        figures.cost += tree.self[origin];
        figures.old += tree.oldSelf[origin];
    }
    return makePath(parent, figures, (path) => {
        /** @type {Map<number, typeof walks>} */
        const callers = new Map();
        for (const { origin, next } of walks)
            if (next !== 0)
                obtain(callers, tree.fn[next], () => []).push({ origin, next: tree.parent[next] });
        return [...callers].map(([caller, rest]) => bottomUp(tree, path, caller, rest));
    });
}

export const rootPath = remembering(
    (/** @type {Model} */ model, /** @type {boolean} */ inverted) => {
        const tree = overlay(model);
        if (!inverted) return topDown(tree, null, 0);
        const walks = tree.fn.map((_, row) => ({ origin: row, next: row }));
        return bottomUp(tree, null, -1, walks);
    },
);

/** The functions from the root down. @param {Path} path */
export function pathIds(path) {
    const ids = [];
    for (let at = path; at.parent; at = at.parent) ids.push(at.fn);
    return ids.reverse();
}

/** Follows as many of the ids as it can. @param {Path} root @param {number[]} ids */
export function followPath(root, ids) {
    let path = root;
    for (const id of ids) {
        const child = path.children().find((candidate) => candidate.fn === id);
        if (!child) break;
        path = child;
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

/** The functions on the hottest path to one. @param {Model} model @param {number} id */
export function hottestPathTo(model, id) {
    const tree = overlay(model);
    let best = 0;
    tree.fn.forEach((fn, row) => {
        if (fn === id && (best === 0 || tree.cost[row] > tree.cost[best])) best = row;
    });
    const ids = [];
    for (; best !== 0; best = tree.parent[best]) ids.push(tree.fn[best]);
    return ids.reverse();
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
