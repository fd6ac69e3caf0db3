// Writes the profile of a made-up run, as the tool would have recorded it.
const { readFileSync } = require('node:fs');

const EVENTS = ['Ir', 'Dr'];

/** Whole numbers below a bound, which repeat from a seed. @param {number} seed */
function seeded(seed) {
    return (/** @type {number} */ bound) => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return (seed >>> 8) % bound;
    };
}

/** @param {number[]} sums @param {number[]} costs */
const add = (sums, costs) => costs.forEach((cost, event) => (sums[event] += cost));

/** @typedef {{id: number, self: number[], children: Map<number, Context>}} Context */

/** Id 0 stands for pruned callees. @param {Context} parent @param {number} id @returns {Context} */
function childOf(parent, id) {
    const child = parent.children.get(id) ?? { id, self: [0, 0], children: new Map() };
    parent.children.set(id, child);
    return child;
}

/**
 * The place on the path that a call goes back to, or -1. Format 2 never leaves a function behind.
 * @param {Context[]} path @param {number} id @param {number} format
 */
function findEarlier(path, id, format) {
    const ids = path.map((node) => node.id);
    const place = ids.lastIndexOf(id);
    const losesFunction = ids.some((other, at) => at > place && ids.indexOf(other) === at);
    return format > 1 && losesFunction ? -1 : place;
}

/**
 * Calls functions 1 to `count` at random. A call to a function on the stack has no cost of its own.
 * @param {(bound: number) => number} below @param {number} count
 * @param {{recursive: boolean, pruned: boolean, format: number}} traits
 */
function simulate(below, count, { recursive, pruned, format }) {
    const functions = Array.from({ length: count + 1 }, () => ({ self: [0, 0], calls: new Map() }));
    /** @param {number} id @param {number[]} stack @param {Context[]} path from the root */
    function run(id, stack, path) {
        const last = path[path.length - 1];
        const earlier = findEarlier(path, id, format);
        if (last.id !== 0 && earlier >= 0) path = path.slice(0, earlier + 1);
        else if (last.id !== 0)
            path = [...path, childOf(last, pruned && stack.length > 1 && below(8) === 0 ? 0 : id)];
        const costs = [1 + below(50), below(9)];
        add(functions[id].self, costs);
        add(path[path.length - 1].self, costs);
        stack = [...stack, id];
        const callCount = stack.length < 6 ? below(3) + Number(stack.length < 3) : 0;
        for (let left = callCount; left > 0; left--) {
            const callee = 1 + below(count);
            if (!recursive && callee <= id) continue;
            const inclusive = run(callee, stack, path);
            const call = functions[id].calls.get(callee) ?? { count: 0, costs: [0, 0] };
            functions[id].calls.set(callee, call);
            call.count++;
            if (!stack.includes(callee)) add(call.costs, inclusive);
            add(costs, inclusive);
        }
        return costs;
    }
    /** @type {Context} */
    const root = { id: -1, self: [0, 0], children: new Map() };
    const totals = run(1, [], [root]);
    return { functions, root, totals };
}

/** @param {Context} node @param {number} depth @returns {string[]} */
const contextLines = (node, depth) =>
    [...node.children.values()].flatMap((child) => [
        `#:context ${depth} ${child.id} ${child.self.join(' ')}`,
        ...contextLines(child, depth + 1),
    ]);

/**
 * Its functions are f1 to fN, and the run starts in f1.
 * @param {(bound: number) => number} below @param {number} count
 * @param {{recursive: boolean, pruned: boolean, tree: boolean, format: number}} traits
 */
function randomProfile(below, count, traits) {
    const { functions, root, totals } = simulate(below, count, traits);
    const place = (/** @type {number} */ id, /** @type {string} */ prefix) => [
        `${prefix}ob=object${id % 2}`,
        `${prefix}fl=file${id % 4}`,
        `${prefix}fn=f${id}`,
    ];
    const lines = ['creator: cgprof-0.1.0', `events: ${EVENTS.join(' ')}`];
    lines.push(`#:format ${traits.format}`);
    lines.push('fn=(thread)', ...place(1, 'c'), 'calls=1 1', `1 ${totals.join(' ')}`);
    functions.forEach(({ self, calls }, id) => {
        if (self[0] === 0) return;
        lines.push(...place(id, ''), `#:function ${id}`, `1 ${self.join(' ')}`);
        for (const [callee, call] of calls)
            lines.push(...place(callee, 'c'), `calls=${call.count} 1`, `1 ${call.costs.join(' ')}`);
    });
    if (traits.tree) lines.push('#:thread 1 first', '#:tree 1 0', ...contextLines(root, 1));
    return [...lines, `totals: ${totals.join(' ')}`, ''].join('\n');
}

/**
 * Functions with a few causes of cycles each. The counts are small, so that ties and thresholds are
 * met, and now and then parts exceed their whole, as in an estimate.
 * @param {(bound: number) => number} below @param {number} count
 */
function randomCycles(below, count) {
    const header = readFileSync(`${__dirname}/../../../../include/cgprof_cycles.h`, 'utf8');
    const events = [...header.matchAll(/X\((\w+), "(\w+)", (\w+)\)/g)];
    const wholes = events.map(([, , , whole]) => events.findIndex(([, id]) => id === whole));
    const lines = [`events: Ir ${events.map(([, , name]) => name).join(' ')}`];
    for (let id = 0; id < count; id++) {
        const costs = events.map((_, event) => (wholes[event] === event || below(6) === 0 ? below(1 << below(8)) : 0));
        for (let event = events.length - 1; event > 0; event--)
            if (wholes[event] !== event && below(50) !== 0) costs[wholes[event]] += costs[event];
        lines.push(`fn=f${id}`, `1 1 ${costs.join(' ')}`);
    }
    return [...lines, ''].join('\n');
}

module.exports = { randomCycles, randomProfile, seeded };
