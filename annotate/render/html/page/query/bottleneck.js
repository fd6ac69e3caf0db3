// Why code takes its cycles, by the rules of analysis/summary/bottleneck.c, which also supplies the
// words and thresholds. tests/e2e/exports/html/agreement.js checks that both give the same verdicts.
/** @import {CycleCause, CycleCategory, CycleShare, View} from './types.js' */
import { profile } from './data.js';

/** @typedef {{costs: Float64Array[]}} CostRows */

/** @param {CostRows} rows @param {number} row @param {number} event */
const countAt = (rows, row, event) => Math.max(0, rows.costs[event][row]);

/** @param {CostRows} rows @param {number} row @param {string} name */
const countNamed = (rows, row, name) => countAt(rows, row, profile.events.indexOf(name));

/** @param {CostRows} rows @param {number} row */
export const cyclesAt = (rows, row) => countNamed(rows, row, 'Cycles');

/** @param {CycleShare} share @param {CostRows} rows @param {number} row */
export function cyclesIn({ event, less }, rows, row) {
    const parts = less.reduce((sum, part) => sum + countAt(rows, row, part), 0);
    return Math.max(0, countAt(rows, row, event) - parts);
}

/**
 * Equals stay in their order.
 * @template {CycleShare} Share @param {Share[]} shares @param {CostRows} rows @param {number} row
 */
const largestFirst = (shares, rows, row) =>
    [...shares].sort((a, b) => cyclesIn(b, rows, row) - cyclesIn(a, rows, row));

/** @param {number} part @param {number} whole */
const wholePercent = (part, whole) => Math.min(100, Math.round((100 * part) / whole));

/** @param {number} cycles @param {View} view */
export const isNotable = (cycles, view) =>
    cycles > 0 &&
    100 * cycles >= (profile.cycleModel?.notablePercent ?? 0) * cyclesAt(view.totals, 0);

/** None for useful work. @param {CycleCategory} category @param {View} view */
export const notableCauses = ({ causes, less }, view) =>
    largestFirst(less.length > 0 ? [] : causes, view.totals, 0).filter((cause) =>
        isNotable(cyclesIn(cause, view.totals, 0), view),
    );

export const hasVerdicts = (profile.cycleModel?.details.length ?? 0) > 0;

/** @param {CycleCause} cause @param {CostRows} rows @param {number} row */
function firmVerdict({ text, afterRate }, rows, row) {
    const branches = countNamed(rows, row, 'Branches');
    const missed = countNamed(rows, row, 'Mispredicts');
    const rate = branches === 0 || missed > branches ? 0 : wholePercent(missed, branches);
    return afterRate !== '' && rate > 0 ? `mispredicted ${rate}%${afterRate}` : text;
}

/** Of a row's first set of costs; empty if there is none. @param {CostRows} rows @param {number} row */
export function verdictAt(rows, row) {
    const model = profile.cycleModel;
    if (!model || !hasVerdicts || cyclesAt(rows, row) === 0) return '';
    const [work, ...stalls] = model.categories;
    const [stall] = largestFirst(stalls, rows, row);
    const workLeads = cyclesIn(work, rows, row) >= model.workFactor * cyclesIn(stall, rows, row);
    const category = workLeads ? work : stall;
    const [first] = largestFirst(category.causes, rows, row);
    const others = model.categories.flatMap(({ causes }) => causes).filter((c) => c !== first);
    const [next] = largestFirst(others, rows, row);
    const cycles = cyclesAt(rows, row);
    const size = (/** @type {CycleCause} */ cause) => cyclesIn(cause, rows, row);
    if (
        100 * size(first) >= model.dominantPercent * cycles &&
        size(first) >= model.dominantFactor * size(next)
    )
        return firmVerdict(first, rows, row);
    const shares = [first, next].map((c) => `${c.noun} ${wholePercent(size(c), cycles)}%`);
    return `a mix: ${shares.join(', ')}`;
}

/** Of its self cost. @param {View} view @param {number} id */
export function functionVerdict(view, id) {
    const row = hasVerdicts ? view.function.id.indexOf(id) : -1;
    return row < 0 ? '' : verdictAt(view.function, row);
}
