// A function's source, with the heat of each line and the calls made from it.
/** @import {Model} from '../query/types.js' */
import { fullName, obtain, profile, shortName } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText, percentText } from '../widgets/format.js';
import { totalOf, valuesOf } from '../query/metrics.js';
import { functionsAtLine } from '../query/own_lines.js';
import { selecting, state } from '../query/state.js';
import { table } from '../widgets/table.js';
import { costCell, isInlinedCall, link, quiet, remark, showingLine } from '../widgets/widgets.js';

const LINES_AROUND = 5;

/** @typedef {{callee: number, calls: number, cost: number}} LineCall */
/** @typedef {{self: number, total: number, calls: LineCall[]}} LineCost */
/** @typedef {{line: number, cost?: LineCost, call?: LineCall, gap?: boolean}} SourceRow */

/** By file, then by line. @param {Model} model @param {number} id */
function lineCosts({ whole, metric }, id) {
    /** @type {Map<number, Map<number, LineCost>>} */
    const files = new Map();
    for (const rows of [whole.lines, whole.lineCalls]) {
        const costs = valuesOf(metric, rows);
        rows.fn.forEach((fn, row) => {
            if (fn !== id) return;
            const lines = obtain(files, rows.file[row], () => new Map());
            /** @type {LineCost} */
            const cost = obtain(lines, rows.line[row], () => ({ self: 0, total: 0, calls: [] }));
            const { callee, calls } = whole.lineCalls;
            cost.total += costs[row];
            if (rows === whole.lines) cost.self += costs[row];
            else cost.calls.push({ callee: callee[row], calls: calls[row], cost: costs[row] });
        });
    }
    return files;
}

/** @param {Map<number, LineCost>} costs @param {Record<number, string>} text */
function sourceRows(costs, text) {
    const shown = new Set(costs.keys());
    for (const line of costs.keys())
        for (let near = line - LINES_AROUND; near <= line + LINES_AROUND; near++)
            if (near in text) shown.add(near);
    /** @type {SourceRow[]} */
    const rows = [];
    for (const line of [...shown].sort((a, b) => a - b)) {
        const cost = costs.get(line);
        rows.push({ line, cost, gap: rows.length > 0 && line in text && !shown.has(line - 1) });
        for (const call of cost?.calls.sort((a, b) => b.cost - a.cost) ?? [])
            if (call.cost !== 0 || !isInlinedCall(call.callee, call.calls))
                rows.push({ line, call });
    }
    return rows;
}

/** @param {LineCall} call */
function callLabel({ callee, calls }) {
    const count = `${countText(calls)} ${calls === 1 ? 'call' : 'calls'}`;
    const times = quiet(isInlinedCall(callee, calls) ? 'inlined' : count);
    return element('span', {}, '↳ ', link(selecting(callee), shortName(callee)), times);
}

/** @param {number} file */
function sourceProblem(file) {
    const source = profile.sources?.[file];
    if (!profile.sources) return 'This report was made with --no-source.';
    if (!source) return 'The file was not found. cgprof html takes -I FOLDER and --path-map.';
    if (source.omitted) return 'The text was left out to keep this report small.';
    return source.newer ? 'The file is newer than the profile, so lines may have moved.' : '';
}

/**
 * @param {Model} model @param {number} id @param {number} file @param {Map<number, LineCost>} costs
 * @param {number} hottest
 */
function fileListing(model, id, file, costs, hottest) {
    const { metric, whole } = model;
    const text = profile.sources?.[file]?.lines ?? {};
    const total = totalOf(metric, whole);
    const rows = sourceRows(costs, text);
    const listing = table({
        id: `source-${file}`,
        rows,
        page: Math.min(rows.length, 5000),
        columns: [
            {
                title: metric.name,
                cell: ({ cost, call }) => {
                    const value = call?.cost ?? cost?.self;
                    return value !== undefined && costCell(value, total, Boolean(metric.estimate));
                },
            },
            { title: 'Line', cell: ({ line, call }) => !call && quiet(String(line)) },
            {
                title: '',
                kind: 'code',
                cell: ({ line, call }) => (call ? callLabel(call) : text[line]),
            },
        ],
        chosen: ({ line, call }) => !call && state.line === `${file}.${line}`,
        attributes: ({ cost, call, gap }) => ({
            class: call ? 'call' : gap && 'gap',
            style: `--heat: ${hottest > 0 ? Math.sqrt(Math.max(0, cost?.total ?? 0) / hottest) : 0}`,
            'data-reveal': state.line === '' && hottest > 0 && cost?.total === hottest,
        }),
    });
    const problem = sourceProblem(file);
    return element(
        'section',
        { class: 'source' },
        element(
            'div',
            { class: 'heading' },
            element('h2', {}, profile.strings[file]),
            problem && remark(problem),
            state.line.startsWith(`${file}.`) && lineSharers(model, id),
        ),
        listing,
    );
}

/**
 * Links to the other functions in which the chosen line has cost.
 * @param {Model} model @param {number} id
 */
function lineSharers({ whole, metric }, id) {
    const [file, line] = state.line.split('.').map(Number);
    const links = functionsAtLine(whole, metric, file, line)
        .filter((other) => other.id !== id && other.cost !== 0)
        .map((other) =>
            element(
                'span',
                { title: fullName(other.id) },
                ' ',
                link(showingLine(other.id, file, line), shortName(other.id)),
                ` ${percentText(other.cost, totalOf(metric, whole))}`,
            ),
        );
    return (
        links.length > 0 && element('p', { class: 'quiet' }, `Line ${line} is also in`, ...links)
    );
}

/** @param {Model} model @param {number} id */
export function sourceDetail(model, id) {
    const own = profile.functions.file[id];
    const files = [...lineCosts(model, id)].sort(
        ([a], [b]) => Number(b === own) - Number(a === own),
    );
    if (files.length === 0)
        return remark(
            model.whole.fromContexts
                ? 'Lines by thread need a profile made with --separate-threads=yes.'
                : `There are no line numbers for this function. They need a build with -g${profile.filtered ? ', and --focus and --ignore drop those of a function that they keep in part' : ''}.`,
        );
    const hottest = files
        .flatMap(([, costs]) => [...costs.values()])
        .reduce((most, cost) => Math.max(most, cost.total), 0);
    return element(
        'div',
        {},
        model.base && remark('These are the lines of the new profile.'),
        state.frames === 'called' &&
            remark('With these frames, a line does not show the inlined code that it stands for.'),
        ...files.map(([file, costs]) => fileListing(model, id, file, costs, hottest)),
    );
}
