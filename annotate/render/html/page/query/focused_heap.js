// The heap under a focus: the blocks that were allocated with a focused function on the stack.
/** @import {View} from './types.js' */
import { profile, rowNumbers } from './data.js';
import { pickRows } from './tables.js';

/** The tables that change. The timeline is the whole process's. @param {View} view @param {Set<number>} focus */
export function focusHeap({ heap, heapSites, heapFrames, addsInlines }, focus) {
    if (!heap) return {};
    const { name, inlined } = profile.functions;
    const names = new Set(
        [...focus].filter((id) => addsInlines && inlined[id]).map((id) => name[id]),
    );
    const inside = new Uint8Array(heapFrames.count);
    for (let row = 1; row < heapFrames.count; row++)
        inside[row] =
            inside[heapFrames.parent[row]] ||
            Number((heapFrames.inlined[row] ? names : focus).has(heapFrames.id[row]));
    const kept = pickRows(
        heapSites,
        rowNumbers(heapSites.count).filter((row) => inside[heapSites.stack[row]]),
    );
    const costs = kept.costs.map((column) => Float64Array.of(column.reduce((a, b) => a + b, 0)));
    return { heap: { ...heap, costs }, heapSites: kept };
}
