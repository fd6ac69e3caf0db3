// Prints the tables of section cycles from its cases' folders.
// Usage: node report.js FOLDER CASE...
'use strict';

const { reportPairs } = require('./report_pairs.js');
const { fitRates, readProgram, reportPrograms } = require('./report_programs.js');

const [root, ...cases] = process.argv.slice(2);

/** @type {(half: string, part: string) => string[]} */
const foldersOf = (half, part) =>
    cases.filter((name) => name.startsWith(`${half}/${part}/`)).map((name) => `${root}/${name}`);

let rates = null;
for (const half of ['tuning', 'held_out']) {
    const pairs = foldersOf(half, 'pairs');
    if (pairs.length > 0) reportPairs(half, pairs);

    const programs = foldersOf(half, 'programs').map(readProgram);
    if (programs.length === 0) continue;
    rates ??= fitRates(half, programs);
    reportPrograms(half, programs, rates);
}
