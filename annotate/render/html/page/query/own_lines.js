// Own lines in the chosen metric. analysis/own/ has charged them; this only picks and sorts.
/** @import {Metric, OwnTables, View} from './types.js' */
import { obtain, profile, rowNumbers } from './data.js';
import { valuesOf } from './metrics.js';

// As in the text report.
const MOST_SPENDING = 3;
const LEAST_SPENDING = 0.05;

/**
 * @typedef {object} OwnLine
 * @property {number} row of the view's own lines
 * @property {number} file
 * @property {number} line
 * @property {string} name of a function that has it
 * @property {number} cost
 * @property {boolean} estimated
 * @property {{name: string, cost: number}[]} spending the largest parts, largest first
 */

/** Hottest first, or null if the view has none. @param {OwnTables} tables @param {Metric} metric */
export function rankOwnLines({ ownLines, ownSpending, ownRemainder }, metric) {
    if (!ownLines) return null;
    const costs = valuesOf(metric, ownLines);
    /** @type {OwnLine[]} */
    const lines = rowNumbers(ownLines.count).map((row) => ({
        row,
        file: ownLines.file[row],
        line: ownLines.line[row],
        name: profile.strings[ownLines.name[row]],
        cost: costs[row],
        estimated: ownLines.estimated[row] !== 0,
        spending: [],
    }));
    const parts = valuesOf(metric, ownSpending);
    for (const row of rowNumbers(ownSpending.count).sort((a, b) => parts[b] - parts[a])) {
        const { cost, spending } = lines[ownSpending.row[row]];
        if (cost > 0 && parts[row] >= LEAST_SPENDING * cost && spending.length < MOST_SPENDING)
            spending.push({ name: profile.strings[ownSpending.name[row]], cost: parts[row] });
    }
    return {
        lines: lines.filter(({ cost }) => cost !== 0).sort((a, b) => b.cost - a.cost),
        remainder: valuesOf(metric, ownRemainder)[0],
        unplaced: valuesOf(metric, ownRemainder, true)[0],
    };
}

/** @typedef {{file: number, line: number, oldLine: number, cost: number, old: number, estimated: boolean}} OwnChange */

/**
 * Largest change first, or null unless both sides have own lines.
 * @param {View} view @param {Metric} metric @returns {OwnChange[] | null}
 */
export function rankOwnChanges({ ownChanges }, metric) {
    if (!ownChanges) return null;
    const [costs, oldCosts] = [false, true].map((second) => valuesOf(metric, ownChanges, second));
    const size = (/** @type {number} */ row) => Math.abs(costs[row] - oldCosts[row]);
    return rowNumbers(ownChanges.count)
        .filter(size)
        .sort((a, b) => size(b) - size(a))
        .map((row) => ({
            file: ownChanges.file[row],
            line: ownChanges.line[row],
            oldLine: ownChanges.oldLine[row],
            cost: costs[row],
            old: oldCosts[row],
            estimated: ownChanges.estimated[row] !== 0,
        }));
}

/**
 * The functions that have a line, with what it and its calls cost in each, hottest first. There
 * are several for the instances of a template, or for a lambda on the line that uses it.
 * @param {View} view @param {Metric} metric @param {number} file @param {number} line
 */
export function functionsAtLine(view, metric, file, line) {
    /** @type {Map<number, {id: number, cost: number}>} */
    const found = new Map();
    for (const rows of [view.lines, view.lineCalls]) {
        const costs = valuesOf(metric, rows);
        rows.fn.forEach((id, row) => {
            if (rows.file[row] === file && rows.line[row] === line)
                obtain(found, id, () => ({ id, cost: 0 })).cost += costs[row];
        });
    }
    return [...found.values()].sort((a, b) => b.cost - a.cost || a.id - b.id);
}
