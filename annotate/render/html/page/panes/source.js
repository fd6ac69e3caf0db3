// A function's source, with the heat of each line and the calls made from it.
/** @import {Child} from '../widgets/dom.js' */
/** @import {Metric, Model, View} from '../query/types.js' */
import { fullName, labelText, obtain, profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText, percentText } from '../widgets/format.js';
import { totalOf, valuesOf } from '../query/metrics.js';
import { functionsAtLine } from '../query/own_lines.js';
import { selecting, state } from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    costCell,
    isInlinedCall,
    isRecursiveCall,
    link,
    quiet,
    remark,
    showingLine,
} from '../widgets/widgets.js';

const LINES_AROUND = 5;

/** @typedef {{callee: number, calls: number, cost: number, recursive: boolean}} LineCall */
/** @typedef {{self: number, total: number, calls: LineCall[]}} LineCost */
/** @typedef {{line: number, cost?: LineCost, call?: LineCall, gap?: boolean}} SourceRow */

/** By file, then by line. @param {View} view @param {Metric} metric @param {number} id */
export function lineCosts(view, metric, id) {
    /** @type {Map<number, Map<number, LineCost>>} */
    const files = new Map();
    for (const rows of [view.lines, view.lineCalls]) {
        const costs = valuesOf(metric, rows);
        rows.fn.forEach((fn, row) => {
            if (fn !== id) return;
            const lines = obtain(files, rows.file[row], () => new Map());
            /** @type {LineCost} */
            const cost = obtain(lines, rows.line[row], () => ({ self: 0, total: 0, calls: [] }));
            const { callee, calls } = view.lineCalls;
            cost.total += costs[row];
            if (rows === view.lines) {
                cost.self += costs[row];
                return;
            }
            const recursive = isRecursiveCall(view, id, callee[row], rows.costs[0][row]);
            cost.calls.push({
                callee: callee[row],
                calls: calls[row],
                cost: costs[row],
                recursive,
            });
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
function callLabel({ callee, calls, recursive }) {
    const count = `${countText(calls)} ${calls === 1 ? 'call' : 'calls'}`;
    const times = isInlinedCall(callee, calls) ? 'inlined' : calls > 0 ? count : '';
    const note = quiet(
        recursive ? `${times}, recursive: the cost is in the outermost call` : times,
    );
    return element('span', {}, '↳ ', link(selecting(callee), labelText(callee)), note);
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
 * @param {View} view @param {Metric} metric @param {number} file @param {Map<number, LineCost>} costs
 * @param {{hottest: number, reveals?: boolean, note?: Child}} style whether it opens at the hottest line
 */
export function fileListing(view, metric, file, costs, { hottest, reveals, note }) {
    const text = profile.sources?.[file]?.lines ?? {};
    const total = totalOf(metric, view);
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
            'data-reveal': reveals === true && hottest > 0 && cost?.total === hottest,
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
            note,
        ),
        listing,
    );
}

/**
 * Links to the other functions in which the chosen line has cost.
 * @param {View} view @param {Metric} metric @param {number} id
 */
function lineSharers(view, metric, id) {
    const [file, line] = state.line.split('.').map(Number);
    const links = functionsAtLine(view, metric, file, line)
        .filter((other) => other.id !== id && other.cost !== 0)
        .map((other) =>
            element(
                'span',
                { title: fullName(other.id) },
                ' ',
                link(showingLine(other.id, file, line), labelText(other.id)),
                ` ${percentText(other.cost, totalOf(metric, view))}`,
            ),
        );
    return (
        links.length > 0 && element('p', { class: 'quiet' }, `Line ${line} is also in`, ...links)
    );
}

/** @param {Model} model */
export const noLinesRemark = ({ whole }) =>
    remark(
        whole.fromContexts
            ? 'Lines by thread need a profile made with --separate-threads=yes.'
            : `There are no line numbers for this function. They need a build with -g${profile.filtered ? ', and --focus and --ignore drop those of a function that they keep in part' : ''}.`,
    );

/** The highest cost of a line with its calls. @param {Map<number, LineCost>[]} files */
export const hottestLine = (files) =>
    files
        .flatMap((costs) => [...costs.values()])
        .reduce((most, cost) => Math.max(most, cost.total), 0);

/** @param {Model} model @param {number} id */
export function sourceDetail(model, id) {
    const { metric } = model;
    const own = profile.functions.file[id];
    const telling = model.whole.lines.fn.includes(id) ? model.view.lines : model.view.lineCalls;
    const view = telling.fn.includes(id) ? model.view : model.whole;
    const files = [...lineCosts(view, metric, id)].sort(
        ([a], [b]) => Number(b === own) - Number(a === own),
    );
    if (files.length === 0) return noLinesRemark(model);
    const hottest = hottestLine(files.map(([, costs]) => costs));
    const partial =
        view !== model.view &&
        remark('The focus keeps only a part of this function, so these are the costs without it.');
    const listings = files.map(([file, costs]) => {
        const sharers = state.line.startsWith(`${file}.`) && lineSharers(view, metric, id);
        const note = element('div', {}, partial, sharers);
        return fileListing(view, metric, file, costs, {
            hottest,
            reveals: state.line === '',
            note,
        });
    });
    return element(
        'div',
        {},
        model.base && remark('These are the lines of the new profile.'),
        state.frames === 'called' &&
            remark('With these frames, a line does not show the inlined code that it stands for.'),
        ...listings,
    );
}
