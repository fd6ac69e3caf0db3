// Own lines under a focus, by the rules of analysis/own/by_paths.c. The data is that of own_paths.h.
// tests/e2e/exports/html/agreement.js checks that both give the same figures and marks.
/** @import {OwnPaths, OwnTables} from './types.js' */
import { isOwn, obtain, profile, rowNumbers } from './data.js';
import { addCosts, costsAt, noCosts, sameCosts, toColumns, withDescendants } from './tables.js';

/**
 * Divides costs among rows in proportion to theirs, so that nothing is lost to rounding.
 * @param {number[]} amounts @param {Float64Array[]} columns @param {number[]} rows
 */
function divideCosts(amounts, columns, rows) {
    const shares = rows.map(noCosts);
    amounts.forEach((amount, event) => {
        const weights = rows.map((row) => BigInt(Math.max(columns[event][row], 0)));
        const whole = weights.reduce((a, b) => a + b, 0n);
        let [soFar, given] = [0n, 0n];
        for (let place = 0; place < rows.length && whole > 0n; place++) {
            soFar += weights[place];
            const due = (BigInt(amount) * soFar) / whole;
            shares[place][event] = Number(due - given);
            given = due;
        }
    });
    return shares;
}

/** @param {Float64Array[]} columns @param {number[]} rows */
const sumRows = (columns, rows) =>
    columns.map((column) => rows.reduce((sum, row) => sum + column[row], 0));

/** @param {Float64Array} functions @param {number[]} rows @returns {Map<number, number[]>} */
function rowsByFunction(functions, rows) {
    const groups = new Map();
    for (const row of rows) obtain(groups, functions[row], () => []).push(row);
    return groups;
}

/**
 * A function's self cost is split among its inlined frames by estimate if it has several contexts.
 * Gives the rows of such frames, and adds their functions to `estimates`.
 * @param {OwnPaths['paths']} paths @param {Map<number, number[]>} kept @param {Uint8Array} inside
 * @param {Set<number>} estimates
 */
function splitFrames(paths, kept, inside, estimates) {
    const isSplit = new Uint8Array(paths.count);
    const rows = [];
    for (let row = 1; row < paths.count; row++) {
        const [id, all] = [paths.fn[row], paths.contexts[row]];
        if (!profile.functions.inlined[id]) {
            const hasSeveral = all > 1 && ((kept.get(id)?.length ?? 0) < all || !isOwn(id));
            isSplit[row] = Number(estimates.has(id) || hasSeveral);
        } else if (isSplit[paths.parent[row]]) {
            isSplit[row] = 1;
            if (inside[row]) estimates.add(id);
            rows.push(row);
        }
    }
    return rows;
}

/**
 * The rows of the inlined frames in focus whose library function is not.
 * @param {OwnPaths['paths']} paths @param {Uint8Array} inside
 */
function libraryFrames(paths, inside) {
    const isCut = new Uint8Array(paths.count);
    for (let row = 1; row < paths.count; row++)
        isCut[row] = profile.functions.inlined[paths.fn[row]]
            ? isCut[paths.parent[row]]
            : Number(!inside[row] && !paths.contexts[row]);
    return rowNumbers(paths.count).filter((row) => isCut[row] && inside[row]);
}

/**
 * The rows of `spending` whose lines are estimates.
 * @param {OwnPaths} own @param {Map<number, number[]>} kept the rows in focus, by function
 * @param {Map<number, number[]>} weighted the rows of `weights`, likewise @param {Uint8Array} inside
 */
function estimatedSpending({ paths, weights }, kept, weighted, inside) {
    const costly = (/** @type {number} */ row) =>
        inside[row] && paths.costs.some((column) => column[row]);
    const hasCost = withDescendants(
        Float64Array.from(inside, (_, row) => Number(costly(row))),
        paths.parent,
    );
    const rows = rowNumbers(paths.count);
    const gaps = rows.filter((row) => paths.unplaced[row] && hasCost[row]);
    const estimates = new Set(gaps.map((row) => paths.fn[paths.parent[row]]));
    const split = [...splitFrames(paths, kept, inside, estimates), ...libraryFrames(paths, inside)];
    const marked = new Set(split.filter((row) => hasCost[row]).map((row) => paths.spending[row]));
    const inTree = rowsByFunction(paths.fn, rows.slice(1));
    for (const [id, own] of weighted) {
        const [all, self] = [sumRows(weights.costs, own), sumRows(paths.costs, kept.get(id) ?? [])];
        const mayBeInGap =
            gaps.length > 0 && !sameCosts(all, sumRows(paths.costs, inTree.get(id) ?? []));
        if ((mayBeInGap || self.some(Boolean)) && !sameCosts(all, self)) estimates.add(id);
        if (estimates.has(id)) for (const row of own) marked.add(weights.spending[row]);
    }
    for (const row of rows.slice(1)) {
        const [id, caller] = [paths.fn[row], paths.fn[paths.parent[row]]];
        const isShared =
            paths.doubtful[row] || (estimates.has(id) && paths.contexts[row] && !isOwn(id));
        const isInlinedInEstimate =
            profile.functions.inlined[id] && estimates.has(caller) && isOwn(caller);
        if ((isShared && hasCost[row]) || isInlinedInEstimate) marked.add(paths.spending[row]);
    }
    return marked;
}

/**
 * @param {OwnPaths['spending']} spending @param {number[][]} costs by its row; row 0 has no own line
 * @param {Set<number>} marked @param {number[]} unplaced @returns {OwnTables}
 */
function ownTables(spending, costs, marked, unplaced) {
    const events = profile.events.length;
    /** @type {Map<string, {place: number, first: number, costs: number[], estimated: boolean}>} */
    const lines = new Map();
    const lineOf = (/** @type {number} */ row) =>
        obtain(lines, `${spending.file[row]}.${spending.line[row]}`, () => ({
            place: lines.size,
            first: row,
            costs: noCosts(),
            estimated: false,
        }));
    const rows = rowNumbers(spending.count).slice(1);
    for (const row of rows) {
        addCosts(lineOf(row).costs, costs[row]);
        lineOf(row).estimated ||= marked.has(row);
    }
    const found = [...lines.values()];
    const ofLines = (/** @type {Float64Array} */ column) =>
        Float64Array.from(found, ({ first }) => column[first]);
    const parts = rows.filter((row) => profile.strings[spending.spentOn[row]] !== '');
    return {
        ownLines: {
            count: found.length,
            file: ofLines(spending.file),
            line: ofLines(spending.line),
            name: ofLines(spending.name),
            estimated: Float64Array.from(found, (line) => Number(line.estimated)),
            costs: toColumns(
                found.map((line) => line.costs),
                events,
            ),
        },
        ownSpending: {
            count: parts.length,
            row: Float64Array.from(parts, (row) => lineOf(row).place),
            name: Float64Array.from(parts, (row) => spending.spentOn[row]),
            costs: toColumns(
                parts.map((row) => costs[row]),
                events,
            ),
        },
        ownRemainder: {
            count: 1,
            id: Float64Array.of(0),
            costs: toColumns([[...costs[0], ...unplaced]], 2 * events),
        },
    };
}

/**
 * Null unless the paths hold just the `totals` that the focus keeps elsewhere in the page.
 * @param {OwnPaths} own @param {Set<number>} focus @param {number[]} totals
 */
export function focusOwnLines(own, focus, totals) {
    const { paths, weights, spending } = own;
    const inside = new Uint8Array(paths.count);
    for (let row = 1; row < paths.count; row++)
        inside[row] = inside[paths.parent[row]] || Number(focus.has(paths.fn[row]));
    const rows = rowNumbers(paths.count).filter((row) => inside[row]);
    if (!sameCosts(sumRows(paths.costs, rows), totals)) return null;

    const kept = rowsByFunction(
        paths.fn,
        rows.filter((row) => !paths.unplaced[row]),
    );
    const weighted = rowsByFunction(weights.fn, rowNumbers(weights.count));
    const costs = rowNumbers(spending.count).map(noCosts);
    for (const [id, contexts] of kept) {
        // A function's own lines take their shares of its self cost, and the lines above it the rest.
        let shares = contexts.map((row) => costsAt(paths.costs, row));
        const lines = weighted.get(id);
        if (lines) {
            const rest = noCosts();
            divideCosts(sumRows(paths.costs, contexts), weights.costs, lines).forEach(
                (share, place) => {
                    const row = weights.spending[lines[place]];
                    addCosts(row === 0 ? rest : costs[row], share);
                },
            );
            shares = rest.some(Boolean) ? divideCosts(rest, paths.costs, contexts) : [];
        }
        shares.forEach((share, place) => addCosts(costs[paths.spending[contexts[place]]], share));
    }
    costs[0] = totals.map((total, event) =>
        costs.slice(1).reduce((rest, row) => rest - row[event], total),
    );
    const unplaced = sumRows(
        paths.costs,
        rows.filter((row) => paths.unplaced[row]),
    );
    return ownTables(spending, costs, estimatedSpending(own, kept, weighted, inside), unplaced);
}
