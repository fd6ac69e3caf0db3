// The heap's rows, added up by own line, or by allocating line where there is none.
/** @import {Model} from './types.js' */
import { obtain, profile } from './data.js';
import { remembering } from './model.js';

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
 * @property {number[]} rows of heapSites, one for each calling context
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

/** The frames on a row's path, innermost first. @param {Model['whole']} view @param {number} row */
export function allocatingPath({ heapSites, heapPaths }, row) {
    const frames = [];
    for (let path = heapSites.path[row]; path !== 0; path = heapPaths.parent[path])
        frames.push({
            name: profile.strings[heapPaths.name[path]],
            file: heapPaths.file[path],
            line: heapPaths.line[path],
        });
    return frames;
}
