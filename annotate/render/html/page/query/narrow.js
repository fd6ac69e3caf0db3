// Focus and hide, by the rules of analysis/filter/narrow.c and regroup.c.
// tests/e2e/exports/html/agreement.js checks that both give the same figures.
/** @import {Call, Figures} from './tables.js' */
/** @import {Tree, View} from './types.js' */
import { functionNamed, obtain, profile, rowNumbers } from './data.js';
import { focusHeap } from './focused_heap.js';
import { groupFunctions } from './grouping.js';
import {
    addCosts,
    callBetween,
    callKey,
    callsTable,
    costsAt,
    figuresTable,
    inclusiveColumns,
    noFigures,
    outermostRows,
    pickRows,
    readCalls,
    readFigures,
    sameCosts,
    sumTree,
    toColumns,
    treeBuilder,
    withDescendants,
} from './tables.js';

/**
 * The callers of a focused function stay, without their own cost.
 * @param {Tree} tree @param {Set<number>} focus
 */
function focusTree(tree, focus) {
    const inside = new Float64Array(tree.count);
    for (let row = 1; row < tree.count; row++)
        inside[row] = inside[tree.parent[row]] || Number(focus.has(tree.fn[row]));
    const wanted = withDescendants(inside, tree.parent);
    const builder = treeBuilder();
    const copies = new Int32Array(tree.count);
    for (let row = 1; row < tree.count; row++) {
        if (wanted[row] > 0) copies[row] = builder.child(copies[tree.parent[row]], tree.fn[row]);
        if (inside[row]) builder.charge(copies[row], costsAt(tree.costs, row));
    }
    return builder.finish();
}

/**
 * Every figure comes from the kept paths. Call counts and lines stay where none of their cost was dropped.
 * @param {View} view @param {Set<number>} focus
 * @returns {View}
 */
function focusView(view, focus) {
    const tree = focusTree(view.tree, focus);
    const [before, inTree] = [readFigures(view.function), sumTree(view.tree)];
    const functions = sumTree(tree);
    const whole = new Set();
    for (const [id, now] of functions) {
        const old = before.get(id) ?? noFigures();
        const isPartlyInTree = old.inclusive[0] > (inTree.get(id)?.inclusive[0] ?? 0);
        now.estimated = profile.estimatedPaths !== 0 || old.estimated || isPartlyInTree;
        if (!sameCosts(now.self, old.self)) continue;
        if (now.self[0] === 0 && !sameCosts(now.inclusive, old.inclusive)) continue;
        whole.add(id);
        now.calls = old.calls;
    }

    const inclusive = inclusiveColumns(tree);
    const outermost = outermostRows(tree);
    /** @type {Map<number, Call>} */
    const calls = new Map();
    for (let row = 1; row < tree.count; row++) {
        const [caller, callee] = [tree.fn[tree.parent[row]], tree.fn[row]];
        if (tree.parent[row] === 0 || caller === callee) continue;
        const call = callBetween(calls, caller, callee);
        if (outermost[row]) addCosts(call.costs, costsAt(inclusive, row));
    }
    const wholeCalls = new Set();
    for (const old of readCalls(view.edges)) {
        const now = calls.get(callKey(old.caller, old.callee));
        const isRecursive = old.costs[0] === 0;
        const isWhole = isRecursive
            ? whole.has(old.caller) && whole.has(old.callee)
            : now && sameCosts(now.costs, old.costs);
        if (!isWhole) continue;
        calls.set(callKey(old.caller, old.callee), old);
        wholeCalls.add(callKey(old.caller, old.callee));
    }
    const { lines, lineCalls } = view;
    const isWholeCall = (/** @type {number} */ row) =>
        wholeCalls.has(callKey(lineCalls.fn[row], lineCalls.callee[row]));
    return {
        ...view,
        ...focusHeap(view, focus),
        tree,
        lines: pickRows(
            lines,
            rowNumbers(lines.count).filter((row) => whole.has(lines.fn[row])),
        ),
        lineCalls: pickRows(lineCalls, rowNumbers(lineCalls.count).filter(isWholeCall)),
        totals: { ...view.totals, costs: inclusive.map((column) => column.slice(0, 1)) },
        function: figuresTable(functions),
        edges: callsTable(calls, functions),
    };
}

/** @param {Map<number, Figures>} functions @param {number} id @param {number[]} costs */
function chargeSpecial(functions, id, costs) {
    const figures = obtain(functions, id, noFigures);
    addCosts(figures.self, costs);
    addCosts(figures.inclusive, costs);
}

/**
 * Gives the tree without its hidden nodes, and moves their costs and calls to their callers. Those
 * that reach visible code through hidden code are `bypassed`.
 * @param {Tree} tree @param {Set<number>} hide
 * @param {Map<number, Figures>} functions the visible ones @param {Map<number, Call>} calls
 */
function hideInTree(tree, hide, functions, calls) {
    const visible = new Set(functions.keys());
    const hiddenRow = functionNamed('(hidden)');
    const inclusive = inclusiveColumns(tree);
    const outermost = outermostRows(tree);
    const builder = treeBuilder();
    const copies = new Int32Array(tree.count);
    const bypassed = new Set();
    const owners = new Int32Array(tree.count).fill(-1); // the nearest visible function
    for (let row = 1; row < tree.count; row++) {
        const [above, id, self] = [tree.parent[row], tree.fn[row], costsAt(tree.costs, row)];
        const caller = owners[above];
        owners[row] = hide.has(id) ? caller : id;
        copies[row] = owners[row] === caller ? copies[above] : builder.child(copies[above], id);
        if (owners[row] < 0) {
            chargeSpecial(functions, hiddenRow, self);
            builder.charge(builder.child(0, hiddenRow), self);
            continue;
        }
        builder.charge(copies[row], self);
        if (hide.has(id)) {
            const figures = obtain(functions, caller, noFigures);
            addCosts(figures.self, self);
            figures.estimated ||= profile.estimatedPaths !== 0;
        } else if (caller >= 0 && hide.has(tree.fn[above])) {
            bypassed.add(caller);
            if (caller === id || !visible.has(id)) continue;
            const call = callBetween(calls, caller, id);
            if (outermost[row]) addCosts(call.costs, costsAt(inclusive, row));
        }
    }
    return { tree: builder.finish(), bypassed };
}

/**
 * A line takes over the cost of its hidden callees, unless that could include visible ones.
 * @param {View} view @param {Set<number>} hide @param {Set<number>} bypassed
 */
function hideInLines({ lines, lineCalls }, hide, bypassed) {
    const shown = (/** @type {View['lines']} */ rows) =>
        rowNumbers(rows.count).filter((row) => !hide.has(rows.fn[row]));
    /** @type {Map<string, number[]>} each has a function, a file, a line and its costs */
    const merged = new Map();
    const charge = (/** @type {View['lines']} */ rows, /** @type {number} */ row) => {
        const key = [rows.fn[row], rows.file[row], rows.line[row]];
        const sums = obtain(merged, key.join(), () => [...key, ...rows.costs.map(() => 0)]);
        rows.costs.forEach((column, event) => (sums[key.length + event] += column[row]));
    };
    for (const row of shown(lines)) charge(lines, row);
    for (const row of shown(lineCalls))
        if (hide.has(lineCalls.callee[row]) && !bypassed.has(lineCalls.fn[row]))
            charge(lineCalls, row);
    const [fn, file, line, ...costs] = toColumns([...merged.values()], 3 + lines.costs.length);
    return {
        lines: { count: merged.size, fn, file, line, costs },
        lineCalls: pickRows(
            lineCalls,
            shown(lineCalls).filter((row) => !hide.has(lineCalls.callee[row])),
        ),
    };
}

/**
 * In a recursion a call can count work twice. One that is lowered to the total becomes an estimate.
 * @param {Map<number, Call>} calls @param {Map<number, Figures>} functions @param {number[]} totals
 */
function capCalls(calls, functions, totals) {
    for (const call of calls.values()) {
        const caller = obtain(functions, call.caller, noFigures);
        const callee = obtain(functions, call.callee, noFigures);
        const capped = call.costs.map((cost, event) =>
            Math.min(cost, Math.max(totals[event], callee.inclusive[event])),
        );
        if (!sameCosts(capped, call.costs)) caller.estimated = callee.estimated = true;
        call.costs = capped;
    }
}

/**
 * The other functions keep their exact rows. The tree tells only who called the hidden ones.
 * @param {View} view @param {number[]} ids those without a row have no cost to move
 * @returns {View}
 */
function hideView(view, ids) {
    const functions = readFigures(view.function);
    const hide = new Set(ids.filter((id) => functions.has(id)));
    const inTree = sumTree(view.tree);
    const unplaced = [];
    for (const id of hide) {
        const placed = (inTree.get(id) ?? noFigures()).self;
        unplaced.push(functions.get(id)?.self.map((cost, event) => cost - placed[event]) ?? []);
        functions.delete(id);
    }
    /** @type {Map<number, Call>} */
    const calls = new Map();
    for (const call of readCalls(view.edges))
        if (!hide.has(call.caller) && !hide.has(call.callee))
            calls.set(callKey(call.caller, call.callee), call);
    const { tree, bypassed } = hideInTree(view.tree, hide, functions, calls);
    for (const costs of unplaced)
        if (costs.some((cost) => cost !== 0))
            chargeSpecial(functions, functionNamed('(small callees)'), costs);
    capCalls(calls, functions, costsAt(view.totals.costs, 0));
    const edges = callsTable(calls, functions);
    return {
        ...view,
        ...hideInLines(view, hide, bypassed),
        tree,
        function: figuresTable(functions),
        edges,
    };
}

/**
 * Own lines are left to focused_lines.js.
 * @param {View} view @param {number[]} focus @param {number[]} hide
 * @returns {View}
 */
export function narrowView(view, focus, hide) {
    if (focus.length + hide.length === 0) return view;
    if (focus.length > 0) view = focusView(view, new Set(focus));
    if (hide.length > 0) view = hideView(view, hide);
    return { ...view, file: groupFunctions(view, 'file'), object: groupFunctions(view, 'object') };
}
