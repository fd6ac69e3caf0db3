// Focus and hide: a view's figures worked out again from what is left of its tree.
/** @import {Ranked, Table, View} from './types.js' */
import { obtain, profile } from './data.js';

/** @param {number} width @param {number} count */
const zeroColumns = (width, count) => Array.from({ length: width }, () => new Float64Array(count));

/**
 * Adds each row's costs to the row that `targets` gives, unless that is -1.
 * @param {Float64Array[]} costs @param {Int32Array} targets @param {number} count
 */
function gather(costs, targets, count) {
    const sums = zeroColumns(costs.length, count);
    costs.forEach((column, event) => {
        for (let row = 0; row < targets.length; row++)
            if (targets[row] >= 0) sums[event][targets[row]] += column[row];
    });
    return sums;
}

/** @param {Float64Array} self @param {ArrayLike<number>} parents */
export function withDescendants(self, parents) {
    const sums = self.slice();
    for (let row = sums.length - 1; row > 0; row--) sums[parents[row]] += sums[row];
    return sums;
}

/**
 * Keeps the paths through any focused function. Hidden ones are charged to their callers; one that
 * has no caller stays.
 * @param {Table<'parent' | 'fn'>} tree @param {Set<number>} focus @param {Set<number>} hide
 */
function narrowTree(tree, focus, hide) {
    const inside = new Uint8Array(tree.count).fill(focus.size === 0 ? 1 : 0);
    for (let row = 1; row < tree.count; row++)
        inside[row] ||= inside[tree.parent[row]] || Number(focus.has(tree.fn[row]));
    const wanted = withDescendants(Float64Array.from(inside), tree.parent);
    const places = new Int32Array(tree.count);
    const parent = [0];
    const fn = [0];
    /** @type {Map<number, number>} */
    const known = new Map();
    for (let row = 1; row < tree.count; row++) {
        const above = places[tree.parent[row]];
        const id = tree.fn[row];
        if (wanted[row] === 0 || (hide.has(id) && above !== 0)) places[row] = above;
        else
            places[row] = obtain(known, above * profile.functions.count + id, () => {
                parent.push(above);
                return fn.push(id) - 1;
            });
    }
    const targets = places.map((place, row) => (inside[row] ? place : -1));
    return {
        count: fn.length,
        parent: Float64Array.from(parent),
        fn: Float64Array.from(fn),
        costs: gather(tree.costs, targets, fn.length),
    };
}

/**
 * Numbers the distinct keys of a tree's nodes.
 * @param {number} count @param {(row: number) => number} keyOf -1 leaves a node out
 */
function classify(count, keyOf) {
    /** @type {Map<number, number>} */
    const classes = new Map();
    const targets = new Int32Array(count).fill(-1);
    for (let row = 1; row < count; row++) {
        const key = keyOf(row);
        if (key >= 0) targets[row] = obtain(classes, key, () => classes.size);
    }
    return { targets, keys: Float64Array.from(classes.keys()) };
}

/**
 * @param {Table<'parent' | 'fn'>} tree
 * @param {Float64Array[]} inclusive
 * @param {(id: number) => number} groupOf
 * @returns {Ranked}
 */
function rankTree(tree, inclusive, groupOf) {
    const { targets, keys } = classify(tree.count, (row) => groupOf(tree.fn[row]));
    const outermost = targets.map((target, row) => {
        for (let at = tree.parent[row]; at !== 0; at = tree.parent[at])
            if (targets[at] === target) return -1;
        return target;
    });
    const count = keys.length;
    return {
        count,
        id: keys,
        calls: new Float64Array(count),
        estimated: new Float64Array(count).fill(profile.estimatedPaths),
        costs: [...gather(tree.costs, targets, count), ...gather(inclusive, outermost, count)],
    };
}

/** @param {Table<'parent' | 'fn'>} tree @param {Float64Array[]} inclusive */
function treeEdges(tree, inclusive) {
    const span = profile.functions.count;
    const { targets, keys } = classify(tree.count, (row) =>
        tree.parent[row] === 0 ? -1 : tree.fn[tree.parent[row]] * span + tree.fn[row],
    );
    return {
        count: keys.length,
        caller: keys.map((key) => Math.floor(key / span)),
        callee: keys.map((key) => key % span),
        calls: new Float64Array(keys.length),
        estimated: new Float64Array(keys.length).fill(profile.estimatedPaths),
        costs: gather(inclusive, targets, keys.length),
    };
}

/**
 * Lines and the heap stay as they were.
 * @param {View} view @param {number[]} focus @param {number[]} hide
 * @returns {View}
 */
export function narrowView(view, focus, hide) {
    if (focus.length + hide.length === 0) return view;
    const tree = narrowTree(view.tree, new Set(focus), new Set(hide));
    const inclusive = tree.costs.map((column) => withDescendants(column, tree.parent));
    return {
        ...view,
        tree,
        fromContexts: 1,
        totals: { ...view.totals, costs: inclusive.map((column) => column.slice(0, 1)) },
        function: rankTree(tree, inclusive, (id) => id),
        file: rankTree(tree, inclusive, (id) => profile.functions.file[id]),
        object: rankTree(tree, inclusive, (id) => profile.functions.object[id]),
        edges: treeEdges(tree, inclusive),
    };
}
