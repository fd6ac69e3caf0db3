// What the reports on pairs and on programs share: reading a case, statistics and tables.
'use strict';

const fs = require('node:fs');

/** @typedef {Record<string, number>} Costs */

/** The figures that compete to predict time. */
const MEASURES = ['Cycles', 'Ir', 'EstCycles'];
const STALLS = ['StallFront', 'StallBranch', 'StallMem', 'StallCore'];

/** @type {(file: string) => any} */
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/**
 * The least of each column of a case's native timings.
 * @param {string} folder
 * @returns {number[]}
 */
function bestSeconds(folder) {
    const lines = fs.readFileSync(`${folder}/seconds`, 'utf8').trim().split('\n');
    const rows = lines.map((line) => line.split(' ').map(Number));
    return rows[0].map((_, column) => Math.min(...rows.map((row) => row[column])));
}

/**
 * The model's events, and EstCycles with its term for branches, which exports do not hold.
 * @param {Costs} cycles totals with --cycle-sim=yes
 * @param {Costs} counts totals with --branch-sim=yes
 * @returns {Costs}
 */
function withEstimate(cycles, counts) {
    const { Ir, I1mr, D1mr, D1mw, Bcm, Bim, ILmr, DLmr, DLmw } = counts;
    return { ...cycles, EstCycles: Ir + 10 * (I1mr + D1mr + D1mw + Bcm + Bim) + 100 * (ILmr + DLmr + DLmw) };
}

/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
function median(values) {
    const sorted = [...values].sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @type {(share: number, digits?: number) => string} */
const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/** @type {(target: string, isMet: boolean) => string} */
const judge = (target, isMet) => `${target}: ${isMet ? 'met' : 'MISSED'}`;

const DETAIL_HEADINGS = ['native ms', 'M Cycles', 'GHz', 'IPC', 'front', 'branch', 'mem', 'core', 'largest detail'];

/**
 * Cells under DETAIL_HEADINGS. GHz is the clock rate at which the model would be right.
 * @param {number} seconds
 * @param {Costs} costs
 */
function detailCells(seconds, costs) {
    const details = Object.keys(costs).filter((event) => /^(Front|Branch|Mem|Core)[A-Z]/.test(event));
    const largest = details.reduce((a, b) => (costs[b] > costs[a] ? b : a));
    const share = costs[largest] / costs.Cycles;
    return [
        (seconds * 1e3).toFixed(3),
        (costs.Cycles / 1e6).toFixed(3),
        (costs.Cycles / seconds / 1e9).toFixed(2),
        (costs.Ir / costs.Cycles).toFixed(2),
        ...STALLS.map((stall) => percent(costs[stall] / costs.Cycles)),
        share < 0.01 ? '' : `${largest} ${percent(share)}`,
    ];
}

/**
 * Columns of figures are aligned right, and those of words left.
 * @param {string} title
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function printTable(title, headings, rows) {
    const all = [headings, ...rows];
    const padders = headings.map((_, column) => {
        const width = Math.max(...all.map((row) => (row[column] ?? '').length));
        const isFigure = rows.some((row) => /^[-+]?\d/.test(row[column] ?? ''));
        return (/** @type {string} */ cell) => (isFigure ? cell.padStart(width) : cell.padEnd(width));
    });
    console.log(`\n${title}`);
    for (const row of all) console.log(`  ${row.map((cell, column) => padders[column](cell)).join('  ')}`.trimEnd());
}

module.exports = {
    DETAIL_HEADINGS,
    MEASURES,
    bestSeconds,
    detailCells,
    judge,
    median,
    percent,
    printTable,
    readJson,
    sum,
    withEstimate,
};
