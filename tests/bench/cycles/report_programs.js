// Compares each program's native CPU time with the times that the measures predict, and its
// functions' shares of perf's samples with their shares of Cycles and of Ir.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const figures = require('./figures.js');

const { MEASURES, judge, median, percent, printTable, readJson, sum } = figures;

/** A function is compared by itself if it has more than this share of the samples. */
const NOTABLE = 0.01;

/** @typedef {import('./figures.js').Costs} Costs */
/** @typedef {{half: string, perSecond: number[]}} Rates */

/**
 * One name for what perf and Valgrind may name differently: glibc's aliases and its variants for
 * each processor, and the parts and copies that gcc makes of a function.
 * @param {string} name
 */
function commonName(name) {
    return name
        .replace(/@.*| \[clone .*|\.(cold|part|isra|constprop)\b.*/, '')
        .replace(/^(__GI_)?_*(libc_)?/, '')
        .replace(/_(sse\d|ssse3|avx|evex|erms|fma).*/, '')
        .replace(/^memcpy$/, 'memmove')
        .replace(/^cfree$/, 'free');
}

/**
 * @param {{functions: {name: string, self: Costs}[]}} profile
 * @param {(self: Costs) => number} costOf
 * @returns {Map<string, number>}
 */
function sharesOf({ functions }, costOf) {
    const total = sum(functions.map(({ self }) => costOf(self)));
    const shares = new Map();
    for (const { name, self } of functions)
        shares.set(commonName(name), (shares.get(commonName(name)) ?? 0) + costOf(self) / total);
    return shares;
}

/** @type {(folder: string, profile: any) => {name: string, sampled: number, cycles: number, ir: number}[]} */
function readShares(folder, profile) {
    const sampled = sharesOf(readJson(`${folder}/samples.json`), (self) => Object.values(self)[0]);
    const cycles = sharesOf(profile, (self) => self.Cycles - self.MemFault - self.CoreSyscall);
    const ir = sharesOf(profile, (self) => self.Ir);
    return [...new Set([...sampled.keys(), ...ir.keys()])].map((name) => ({
        name,
        sampled: sampled.get(name) ?? 0,
        cycles: cycles.get(name) ?? 0,
        ir: ir.get(name) ?? 0,
    }));
}

/** @param {string} folder */
function readProgram(folder) {
    const profile = readJson(`${folder}/cycles.json`);
    const isSampled = fs.existsSync(`${folder}/samples.json`);
    return {
        name: path.basename(folder),
        seconds: figures.bestSeconds(folder)[0],
        costs: figures.withEstimate(profile.totals, readJson(`${folder}/counts.json`).totals),
        samples: isSampled ? fs.readFileSync(`${folder}/samples.txt`, 'utf8').trim().split('\n').length : 0,
        shares: isSampled ? readShares(folder, profile) : [],
    };
}

/** @typedef {ReturnType<typeof readProgram>} Program */

/**
 * For each measure, the geometric mean of its count per native second.
 * @type {(half: string, programs: Program[]) => Rates}
 */
function fitRates(half, programs) {
    const logRates = MEASURES.map((measure) => programs.map(({ costs, seconds }) => Math.log(costs[measure] / seconds)));
    return { half, perSecond: logRates.map((logs) => Math.exp(sum(logs) / logs.length)) };
}

/** @type {(half: string, programs: Program[], rates: Rates) => void} */
function printTimes(half, programs, rates) {
    const errors = MEASURES.map((measure, i) =>
        programs.map(({ costs, seconds }) => costs[measure] / rates.perSecond[i] / seconds - 1),
    );
    printTable(
        `Programs, ${half}: predicted time against native user and system time`,
        ['', 'native ms', ...MEASURES],
        programs.map(({ name, seconds }, row) => [
            name,
            (seconds * 1e3).toFixed(1),
            ...errors.map((list) => (list[row] < 0 ? '' : '+') + percent(list[row], 1)),
        ]),
    );
    const medians = errors.map((list) => median(list.map(Math.abs)));
    const worst = errors.map((list) => Math.max(...list.map(Math.abs)));
    printTable(`Programs, ${half}: summary`, ['', ...MEASURES, 'target'], [
        [`Billions a second, fitted on ${rates.half}`, ...rates.perSecond.map((rate) => (rate / 1e9).toFixed(2))],
        ['Median error', ...medians.map((error) => percent(error, 1)), judge('at most 15%', medians[0] <= 0.15)],
        ['Worst error', ...worst.map((error) => percent(error, 1)), judge('at most 40%', worst[0] <= 0.4)],
    ]);
}

/** @param {Program} program */
function compareShares({ name, samples, shares }) {
    const notable = shares.filter(({ sampled }) => sampled > NOTABLE);
    return {
        name,
        samples,
        unmatched: sum(shares.filter(({ ir }) => ir === 0).map(({ sampled }) => sampled)),
        cycles: sum(shares.map(({ sampled, cycles }) => Math.abs(cycles - sampled))) / 2,
        ir: sum(shares.map(({ sampled, ir }) => Math.abs(ir - sampled))) / 2,
        notable: notable.length,
        nearer: notable.filter(({ sampled, cycles, ir }) => Math.abs(cycles - sampled) < Math.abs(ir - sampled)).length,
    };
}

/** @type {(half: string, programs: Program[]) => void} */
function printShares(half, programs) {
    const rows = programs.filter(({ samples }) => samples > 0).map(compareShares);
    if (rows.length === 0) {
        console.log(`\nPrograms, ${half}: perf took no samples, so functions' shares are not compared.`);
        return;
    }
    const distances = (/** @type {number[]} */ ...list) => list.map((distance) => percent(distance, 1));
    const column = (/** @type {'cycles' | 'ir' | 'nearer' | 'notable'} */ key) => rows.map((row) => row[key]);
    printTable(
        `Programs, ${half}: distance of functions' shares from those of perf's samples`,
        ['', 'samples', 'unmatched', 'Cycles', 'Ir', `functions above ${percent(NOTABLE)} nearer by Cycles`],
        [
            ...rows.map(({ name, samples, unmatched, cycles, ir, nearer, notable }) => [
                name,
                String(samples),
                ...distances(unmatched, cycles, ir),
                `${nearer} of ${notable}`,
            ]),
            [
                'median, and sum',
                '',
                '',
                ...distances(median(column('cycles')), median(column('ir'))),
                `${sum(column('nearer'))} of ${sum(column('notable'))}`,
            ],
        ],
    );
    const nearer = rows.filter(({ cycles, ir }) => cycles < ir).length;
    console.log(`  Cycles is nearer than Ir in ${nearer} of ${rows.length} programs; ${judge('all', nearer === rows.length)}`);
    console.log('  A distance is half the sum of the differences. Samples are of user mode only, so Cycles is');
    console.log('  less MemFault and CoreSyscall here. Unmatched samples are in functions that the profile lacks.');
}

/** @type {(half: string, programs: Program[], rates: Rates) => void} */
function reportPrograms(half, programs, rates) {
    if (half === 'tuning') {
        const rows = programs.map(({ name, seconds, costs }) => [name, ...figures.detailCells(seconds, costs)]);
        printTable(`Programs, ${half}: each build`, ['', ...figures.DETAIL_HEADINGS], rows);
    }
    printTimes(half, programs, rates);
    printShares(half, programs);
}

module.exports = { fitRates, readProgram, reportPrograms };
