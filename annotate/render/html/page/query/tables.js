// Builds a view's tables a row at a time, and adds up trees.
/** @import {Ranked, Table, Tree} from './types.js' */
import { obtain, profile, rowNumbers } from './data.js';

/** @typedef {{self: number[], inclusive: number[], calls: number, estimated: boolean}} Figures */
/** @typedef {{caller: number, callee: number, calls: number, costs: number[]}} Call */

export const noCosts = () => profile.events.map(() => 0);

/** @returns {Figures} */
export const noFigures = () => ({
    self: noCosts(),
    inclusive: noCosts(),
    calls: 0,
    estimated: false,
});

/** @param {number[]} sums @param {number[]} costs */
export function addCosts(sums, costs) {
    costs.forEach((cost, event) => (sums[event] += cost));
}

/** @param {number[]} a @param {number[]} b */
export const sameCosts = (a, b) => a.every((cost, event) => cost === b[event]);

/** @param {Float64Array[]} columns @param {number} row */
export const costsAt = (columns, row) => columns.map((column) => column[row]);

/** @param {number[][]} rows @param {number} width */
export const toColumns = (rows, width) =>
    rowNumbers(width).map((column) => Float64Array.from(rows, (row) => row[column]));

/**
 * A table of only these rows.
 * @template {Table<never>} Rows @param {Rows} table @param {number[]} rows @returns {Rows}
 */
export function pickRows(table, rows) {
    const pick = (/** @type {Float64Array} */ column) =>
        Float64Array.from(rows, (row) => column[row]);
    const named = Object.entries(table).flatMap(([key, column]) =>
        column instanceof Float64Array ? [[key, pick(column)]] : [],
    );
    return {
        ...table,
        ...Object.fromEntries(named),
        count: rows.length,
        costs: table.costs.map(pick),
    };
}

/** By id. @param {Ranked} table */
export function readFigures(table) {
    /** @type {Map<number, Figures>} */
    const figures = new Map();
    table.id.forEach((id, row) => {
        const self = costsAt(table.costs, row);
        const inclusive = self.splice(profile.events.length);
        const estimated = table.estimated[row] !== 0;
        figures.set(id, { self, inclusive, calls: table.calls[row], estimated });
    });
    return figures;
}

/** @param {Map<number, Figures>} figures @returns {Ranked} */
export function figuresTable(figures) {
    const rows = [...figures.values()];
    const costs = rows.map(({ self, inclusive }) => [...self, ...inclusive]);
    return {
        count: rows.length,
        id: Float64Array.from(figures.keys()),
        calls: Float64Array.from(rows, (row) => row.calls),
        estimated: Float64Array.from(rows, (row) => Number(row.estimated)),
        costs: toColumns(costs, 2 * profile.events.length),
    };
}

/** @param {number} caller @param {number} callee */
export const callKey = (caller, callee) => caller * profile.functions.count + callee;

/**
 * Finds or adds a call.
 * @param {Map<number, Call>} calls @param {number} caller @param {number} callee
 */
export const callBetween = (calls, caller, callee) =>
    obtain(calls, callKey(caller, callee), () => ({ caller, callee, calls: 0, costs: noCosts() }));

/** @param {Table<'caller' | 'callee' | 'calls'>} edges @returns {Call[]} */
export const readCalls = (edges) =>
    rowNumbers(edges.count).map((row) => ({
        caller: edges.caller[row],
        callee: edges.callee[row],
        calls: edges.calls[row],
        costs: costsAt(edges.costs, row),
    }));

/** @param {Map<number, Call>} calls @param {Map<number, Figures>} functions */
export function callsTable(calls, functions) {
    const rows = [...calls.values()];
    const isEstimated = (/** @type {Call} */ { caller, callee }) =>
        caller !== callee && [caller, callee].every((id) => functions.get(id)?.estimated);
    return {
        count: rows.length,
        caller: Float64Array.from(rows, (row) => row.caller),
        callee: Float64Array.from(rows, (row) => row.callee),
        calls: Float64Array.from(rows, (row) => row.calls),
        estimated: Float64Array.from(rows, (row) => Number(isEstimated(row))),
        costs: toColumns(
            rows.map((row) => row.costs),
            profile.events.length,
        ),
    };
}

/** @param {Float64Array} self @param {ArrayLike<number>} parents */
export function withDescendants(self, parents) {
    const sums = self.slice();
    for (let row = sums.length - 1; row > 0; row--) sums[parents[row]] += sums[row];
    return sums;
}

/** @param {Tree} tree */
export const inclusiveColumns = (tree) =>
    tree.costs.map((column) => withDescendants(column, tree.parent));

/** A tree that grows from its root, with one node for each path. */
export function treeBuilder() {
    const parent = [0];
    const fn = [0];
    const self = [noCosts()];
    /** @type {Map<number, number>} */
    const known = new Map();
    return {
        /** @param {number} above @param {number} id */
        child: (above, id) =>
            obtain(known, callKey(above, id), () => {
                parent.push(above);
                self.push(noCosts());
                return fn.push(id) - 1;
            }),
        /** @param {number} node @param {number[]} costs */
        charge: (node, costs) => addCosts(self[node], costs),
        /** @returns {Tree} */
        finish: () => ({
            count: fn.length,
            parent: Float64Array.from(parent),
            fn: Float64Array.from(fn),
            costs: toColumns(self, profile.events.length),
        }),
    };
}

/**
 * By row: 1 if no row above it is in its group, so that inclusive costs add up.
 * @param {Tree} tree @param {(id: number) => number} groupOf
 */
export function outermostRows(tree, groupOf = (id) => id) {
    /** @type {number[][]} */
    const children = rowNumbers(tree.count).map(() => []);
    for (let row = 1; row < tree.count; row++) children[tree.parent[row]].push(row);
    const outermost = new Uint8Array(tree.count);
    const onPath = new Set();
    const pending = [...children[0]]; // a negative row is one to leave
    for (let row; (row = pending.pop()) !== undefined;) {
        const group = groupOf(tree.fn[Math.abs(row)]);
        if (row < 0) {
            onPath.delete(group);
            continue;
        }
        if (!onPath.has(group)) {
            onPath.add(group);
            outermost[row] = 1;
            pending.push(-row);
        }
        for (const child of children[row]) pending.push(child);
    }
    return outermost;
}

/**
 * Adds up a tree by group. A path counts once in a group's inclusive cost, however often the group
 * is on it.
 * @param {Tree} tree @param {(id: number) => number} groupOf
 */
export function sumTree(tree, groupOf = (id) => id) {
    const inclusive = inclusiveColumns(tree);
    const outermost = outermostRows(tree, groupOf);
    /** @type {Map<number, Figures>} */
    const sums = new Map();
    for (let row = 1; row < tree.count; row++) {
        const figures = obtain(sums, groupOf(tree.fn[row]), noFigures);
        addCosts(figures.self, costsAt(tree.costs, row));
        if (outermost[row]) addCosts(figures.inclusive, costsAt(inclusive, row));
    }
    return sums;
}
