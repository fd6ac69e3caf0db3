// Compares each pair's native ratio of slow to fast with the measures' ratios, and its planted
// cause with the verdict on the slow routine's hottest own line.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const figures = require('./figures.js');

const { MEASURES, judge, median, printTable, readJson } = figures;

/** A native ratio above SLOWER is a slow-down, which a measure sees if its ratio is above SEEN. */
const SLOWER = 1.2;
const SEEN = 1.1;

const CAUSES_BY_KIND = {
    work: ['work'],
    front: ['taken-branches', 'code-misses'],
    branch: ['mispredicts', 'indirect-mispredicts'],
    memory: ['cache-misses', 'dependent-loads', 'bandwidth', 'tlb', 'store-forwarding', 'page-faults'],
    core: ['dependency-chain', 'division', 'float-chain', 'execution-units', 'atomics', 'microcode', 'system-calls'],
};

/** @type {(cause: string) => string | undefined} */
const kindOf = (cause) => Object.entries(CAUSES_BY_KIND).find(([, causes]) => causes.includes(cause))?.[0];

/** @param {string} folder */
function readPair(folder) {
    const seconds = figures.bestSeconds(folder);
    const [fast, slow] = ['fast', 'slow'].map((name, index) => {
        const profile = readJson(`${folder}/cycles.${name}.json`);
        const costs = figures.withEstimate(profile.totals, readJson(`${folder}/counts.${name}.json`).totals);
        return { name, seconds: seconds[index], costs, ownLines: profile.own_lines };
    });
    const planted = fs.readFileSync(`${folder}/output`, 'utf8').trim();
    if (kindOf(planted) === undefined) throw new Error(`${folder}: there is no cause '${planted}'`);
    const hottest = slow.ownLines.reduce((a, b) => (b.cost.Cycles > a.cost.Cycles ? b : a));
    return {
        name: path.basename(folder),
        routines: [fast, slow],
        native: slow.seconds / fast.seconds,
        ratios: MEASURES.map((measure) => slow.costs[measure] / fast.costs[measure]),
        planted,
        verdict: hottest.verdict?.cause ?? 'none',
    };
}

/** @typedef {ReturnType<typeof readPair>} Pair */

/** @type {(pair: Pair, measure: number) => number} */
const errorOf = ({ native, ratios }, measure) => Math.max(ratios[measure] / native, native / ratios[measure]);

/** @param {Pair} pair */
function markOf({ native, planted, verdict }) {
    if (native <= SLOWER) return 'no slow-down';
    if (verdict === planted) return 'right';
    return kindOf(verdict) === kindOf(planted) ? 'right kind' : 'WRONG';
}

/** @type {(half: string, pairs: Pair[]) => void} */
function printSummary(half, pairs) {
    const slower = pairs.filter((pair) => pair.native > SLOWER);
    const seen = MEASURES.map((_, i) => slower.filter((pair) => pair.ratios[i] > SEEN).length);
    const errors = MEASURES.map((_, i) => pairs.map((pair) => errorOf(pair, i)));
    const right = slower.filter((pair) => pair.verdict === pair.planted).length;
    const rightKind = slower.filter((pair) => kindOf(pair.verdict) === kindOf(pair.planted)).length;
    const ofSlower = (/** @type {number} */ count) => `${count} of ${slower.length}`;
    const times = (/** @type {number} */ factor) => `${factor.toFixed(2)}x`;
    const target = (/** @type {string} */ text, /** @type {boolean} */ isMet) => judge(text, isMet && slower.length > 0);
    printTable(`Pairs, ${half}: summary`, ['', ...MEASURES, 'target'], [
        [`Slow-downs above ${SLOWER}x seen as above ${SEEN}x`, ...seen.map(ofSlower), target('all', seen[0] === slower.length)],
        ['Median error of the ratio', ...errors.map(median).map(times), judge('at most 1.2x', median(errors[0]) <= 1.2)],
        ['Worst error of the ratio', ...errors.map((list) => times(Math.max(...list)))],
        ['Verdict names the planted cause', ofSlower(right), '', '', target('at least 90%', 10 * right >= 9 * slower.length)],
        ['Verdict is of its top-down kind', ofSlower(rightKind)],
    ]);
}

/** @type {(half: string, folders: string[]) => void} */
function reportPairs(half, folders) {
    const pairs = folders.map(readPair);
    if (half === 'tuning') {
        const rows = pairs.flatMap((pair) =>
            pair.routines.map(({ name, seconds, costs }) => [pair.name, name, ...figures.detailCells(seconds, costs)]),
        );
        printTable(`Pairs, ${half}: each routine`, ['', '', ...figures.DETAIL_HEADINGS], rows);
    }
    printTable(
        `Pairs, ${half}: slow / fast`,
        ['', 'native', ...MEASURES, "Cycles' error", 'planted', 'verdict', ''],
        pairs.map((pair) => [
            pair.name,
            ...[pair.native, ...pair.ratios, errorOf(pair, 0)].map((ratio) => ratio.toFixed(2)),
            pair.planted,
            pair.verdict,
            markOf(pair),
        ]),
    );
    printSummary(half, pairs);
}

module.exports = { reportPairs };
