// The heap's rows, added up by own line, or by allocating line where there is none.
/** @import {Model} from './types.js' */
import { obtain, profile, shortName } from './data.js';
import { filteredIds } from './filters.js';
import { remembering } from './model.js';
import { state } from './state.js';
import { addCosts, costsAt } from './tables.js';

/** As HeapField in model/heap.h. */
export const HEAP = {
    blocks: 0,
    bytes: 1,
    peakBlocks: 2,
    peakBytes: 3,
    liveBlocks: 4,
    liveBytes: 5,
    freed: 6,
    temporary: 7,
    lifetime: 8,
    allocating: 9,
    freeing: 10,
    reallocations: 11,
    growth: 12,
    sizes: 13,
};

/**
 * @typedef {object} Site
 * @property {string} key
 * @property {number} fn
 * @property {number} file
 * @property {number} line
 * @property {string} name of the function that has the line, which can be inlined in `fn`
 * @property {string} doubt empty unless the figures are in doubt
 * @property {number[]} values by HEAP
 * @property {number[]} rows of heapSites, one for each stack
 */

export const allocatingLines = remembering((/** @type {Model['whole']} */ { heapSites }) => {
    /** @type {Map<string, Site>} */
    const sites = new Map();
    heapSites.fn.forEach((fn, row) => {
        const [file, line] = [heapSites.file[row], heapSites.line[row]];
        const key = [fn, file, line, heapSites.doubt[row]].join('.');
        const site = obtain(sites, key, () => ({
            key,
            fn,
            file,
            line,
            name: profile.strings[heapSites.name[row]],
            doubt: profile.strings[heapSites.doubt[row]],
            values: heapSites.costs.map(() => 0),
            rows: [],
        }));
        heapSites.costs.forEach((column, field) => (site.values[field] += column[row]));
        site.rows.push(row);
    });
    return sites;
});

/** @typedef {{name: string, file: number, line: number}} HeapCall */
/** @typedef {{through: string, calls: HeapCall[], values: number[]}} HeapPath its calls start with the innermost */

/** A site's figures by path. Hidden functions are left out. @param {Model['view']} view @param {Site} site */
export function allocatingPaths({ heapSites, heapPaths }, { rows }) {
    const hidden = new Set(filteredIds(state.hide).map(shortName));
    /** @type {Map<string, HeapPath>} */
    const paths = new Map();
    for (const row of rows) {
        /** @type {HeapCall[]} */
        const calls = [];
        for (let path = heapSites.path[row]; path !== 0; path = heapPaths.parent[path]) {
            const name = profile.strings[heapPaths.name[path]];
            if (!hidden.has(name))
                calls.push({ name, file: heapPaths.file[path], line: heapPaths.line[path] });
        }
        const callee = profile.strings[heapSites.through[row]];
        const through = hidden.has(callee) ? '' : callee;
        const empty = () => ({ through, calls, values: heapSites.costs.map(() => 0) });
        addCosts(
            obtain(paths, JSON.stringify([through, calls]), empty).values,
            costsAt(heapSites.costs, row),
        );
    }
    return [...paths.values()];
}
