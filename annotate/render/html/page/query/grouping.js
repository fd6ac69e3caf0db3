// Costs by file or by object, by the rules of analysis/tables/grouping.c.
/** @import {Call, Figures} from './tables.js' */
/** @import {View} from './types.js' */
import { obtain, profile } from './data.js';
import {
    addCosts,
    figuresTable,
    noCosts,
    noFigures,
    readCalls,
    readFigures,
    sameCosts,
    sumTree,
} from './tables.js';

/** @param {Call[]} calls @param {'caller' | 'callee'} from @param {'caller' | 'callee'} to */
function neighbourLists(calls, from, to) {
    /** @type {Map<number, number[]>} */
    const lists = new Map();
    for (const call of calls) obtain(lists, call[from], () => []).push(call[to]);
    return lists;
}

/**
 * For each id, one that stands for all that it is in a cycle with. Kosaraju's algorithm.
 * @param {Iterable<number>} ids @param {Call[]} calls
 */
function components(ids, calls) {
    const callees = neighbourLists(calls, 'caller', 'callee');
    const unseen = new Set(ids);
    const finished = [];
    for (const start of unseen) {
        unseen.delete(start);
        for (const path = [start]; path.length > 0;) {
            const next = callees.get(path[path.length - 1])?.pop();
            if (next === undefined) finished.push(...path.splice(-1));
            else if (unseen.delete(next)) path.push(next);
        }
    }
    const callers = neighbourLists(calls, 'callee', 'caller');
    /** @type {Map<number, number>} */
    const component = new Map();
    for (const start of finished.reverse()) {
        for (let pending = [start], id; (id = pending.pop()) !== undefined;) {
            if (component.has(id)) continue;
            component.set(id, start);
            for (const caller of callers.get(id) ?? []) pending.push(caller);
        }
    }
    return component;
}

/** @type {WeakMap<View, Map<number, number>>} */
const viewComponents = new WeakMap();

/** Whether a chain of calls leads from the callee back to the caller. @param {View} view @param {number} caller @param {number} callee */
export function callIsInCycle(view, caller, callee) {
    const component =
        viewComponents.get(view) ?? components(view.function.id, readCalls(view.edges));
    viewComponents.set(view, component);
    return component.get(caller) === component.get(callee);
}

/** True if any cost fell. @param {Figures} figures @param {number[]} ceiling */
function capInclusive(figures, ceiling) {
    const before = figures.inclusive;
    figures.inclusive = before.map((cost, event) => Math.min(cost, ceiling[event]));
    return !sameCosts(before, figures.inclusive);
}

/**
 * A group costs its own code and its calls to others. In a cycle that counts work twice, and the
 * cost of the whole cycle is a ceiling.
 * @param {Map<number, Figures>} groups @param {Call[]} calls between different groups
 */
function addGroupCalls(groups, calls) {
    const component = components(groups.keys(), calls);
    /** @type {Map<number | undefined, number[]>} */
    const ceilings = new Map();
    const ceilingOf = (/** @type {number} */ id) => obtain(ceilings, component.get(id), noCosts);
    for (const [id, group] of groups) addCosts(ceilingOf(id), group.self);
    for (const { caller, callee, costs } of calls) {
        const group = obtain(groups, caller, noFigures);
        addCosts(group.inclusive, costs);
        if (component.get(caller) === component.get(callee)) group.estimated = true;
        else addCosts(ceilingOf(caller), costs);
    }
    for (const [id, group] of groups) if (group.estimated) capInclusive(group, ceilingOf(id));
}

/**
 * Takes the estimates from the tree instead. They become exact where it holds all of a group.
 * @param {Map<number, Figures>} groups @param {View} view @param {(id: number) => number} groupOf
 */
function refineFromTree(groups, view, groupOf) {
    const calls = readCalls(view.edges);
    const cycle = components(view.function.id, calls);
    const collapsed = new Set(); // groups that a recursion can take off the tree's paths
    for (const { caller, callee } of calls)
        if (cycle.get(caller) === cycle.get(callee) && groupOf(caller) !== groupOf(callee))
            collapsed.add(groupOf(caller));
    const sums = sumTree(view.tree, groupOf);
    for (const [id, group] of groups) {
        if (!group.estimated) continue;
        const { self, inclusive } = sums.get(id) ?? noFigures();
        group.estimated =
            (profile.cutsCycles !== 0 && collapsed.has(id)) || !sameCosts(self, group.self);
        group.inclusive = group.self.map((own, event) => {
            const withUnplaced = inclusive[event] - self[event] + own;
            return Math.max(Math.min(withUnplaced, view.totals.costs[event][0]), own);
        });
    }
}

/** From the view's functions, edges and tree. @param {View} view @param {'file' | 'object'} kind */
export function groupFunctions(view, kind) {
    const functions = readFigures(view.function);
    const groupOf = (/** @type {number} */ id) =>
        functions.has(id) && !profile.functions.standIn[id] ? profile.functions[kind][id] : -1;
    /** @type {Map<number, Figures>} */
    const groups = new Map();
    /** @type {Map<number, number[]>} */
    const memberSums = new Map();
    for (const [id, { self, inclusive }] of functions) {
        if (groupOf(id) < 0) continue;
        const group = obtain(groups, groupOf(id), noFigures);
        addCosts(group.self, self);
        addCosts(group.inclusive, self);
        addCosts(obtain(memberSums, groupOf(id), noCosts), inclusive);
    }
    const calls = readCalls(view.edges)
        .map((call) => ({ ...call, caller: groupOf(call.caller), callee: groupOf(call.callee) }))
        .filter(({ caller, callee }) => caller !== callee && caller >= 0 && callee >= 0);
    addGroupCalls(groups, calls);
    for (const [id, group] of groups) {
        const ceiling = obtain(memberSums, id, noCosts).map((sum, event) =>
            Math.max(Math.min(sum, view.totals.costs[event][0]), group.self[event]),
        );
        if (capInclusive(group, ceiling) || profile.lacksCalls) group.estimated = true;
    }
    if (!profile.estimatedPaths && view.tree.count > 1) refineFromTree(groups, view, groupOf);
    return figuresTable(groups);
}
