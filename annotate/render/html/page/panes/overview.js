// The first pane: where does it go?
/** @import {Entry, Metric, Model} from '../query/types.js' */
/** @import {Path} from '../query/paths.js' */
import { functionVerdictsCard, topDownCard } from './cycles.js';
import { fullName, isOwn, obtain, profile, rowNumbers } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText, percentText, sizeText } from '../widgets/format.js';
import { HEAP } from '../query/heap_sites.js';
import { isDetail, metricNamed, metrics, rateText, totalOf, valuesOf } from '../query/metrics.js';
import { emptyEntry, ownEntries } from '../query/model.js';
import { functionLabel } from '../widgets/names.js';
import { ownLineCards } from './own_lines.js';
import { hotPath, rootPath } from '../query/paths.js';
import { go } from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    card,
    changeCell,
    costCell,
    costColumns,
    countColumn,
    figure,
    functionColumn,
    lineName,
    openFunction,
    pathRemarks,
    quiet,
    remark,
    showingLine,
} from '../widgets/widgets.js';

const TOP = 10;

/** The misses of each rate, and the instructions that one is worth, as in EstCycles. */
const RATE_MISSES = {
    D1rate: { events: ['D1mr', 'D1mw'], worth: 10 },
    LLrate: { events: ['ILmr', 'DLmr', 'DLmw'], worth: 100 },
    I1rate: { events: ['I1mr'], worth: 10 },
    BranchRate: { events: ['Bcm', 'Bim'], worth: 10 },
};

/** @param {Model} model @param {Metric} metric */
function totalText({ view }, metric) {
    const total = totalOf(metric, view);
    return metric.additive
        ? `${metric.estimate ? '~' : ''}${countText(total)}`
        : rateText(metric, total);
}

/** @param {Model} model */
function heapFigures({ view }) {
    const costs = view.heap?.costs;
    const instructions = metricNamed('Ir');
    if (!costs || !instructions) return [];
    const inside = costs[HEAP.allocating][0] + costs[HEAP.freeing][0];
    const share = percentText(inside, totalOf(instructions, view)) || '0%';
    return [
        figure('In the allocator', share, `${countText(inside)} instructions`),
        figure(
            'Heap peak',
            sizeText(costs[HEAP.peakBytes][0]),
            `${sizeText(costs[HEAP.liveBytes][0])} live at exit`,
        ),
    ];
}

/** @param {Model} model */
function headline(model) {
    const { view, base } = model;
    const speed = profile.cycleModel ? ['IPC'] : [];
    const names = new Set([
        model.metric.name,
        ...speed,
        'D1rate',
        'LLrate',
        'BranchRate',
        'Allocs',
    ]);
    const figures = [...names]
        .flatMap((name) => metricNamed(name) ?? [])
        .map((metric) => {
            const old = base && totalOf(metric, base);
            const change =
                old !== null &&
                (metric.additive
                    ? changeCell(totalOf(metric, view), old)
                    : `was ${rateText(metric, old)}`);
            return figure(metric.name, totalText(model, metric), change || metric.meaning);
        });
    return element('div', { class: 'figures' }, ...figures, ...heapFigures(model));
}

/**
 * With the library code that no own function calls, such as the loader or a library's threads.
 * @param {Model} model
 */
function ownAndOutermostEntries(model) {
    const entries = ownEntries(model);
    for (const { fn, cost, old } of rootPath(model, false).children()) {
        if (isOwn(fn)) continue;
        const entry = obtain(entries, fn, () => emptyEntry(fn));
        entry.self += cost;
        entry.oldSelf += old;
    }
    return entries;
}

/** @param {Model} model */
function topFunctions(model) {
    const weight = (/** @type {Entry} */ entry) => Math.abs(entry.self - entry.oldSelf);
    const entries = model.ownFrames ? ownAndOutermostEntries(model) : model.entries('function');
    const rows = [...entries.values()].filter(weight).sort((a, b) => weight(b) - weight(a));
    const columns = [
        ...costColumns(model, model.ownFrames ? 'Cost' : 'Self', (/** @type {Entry} */ entry) => [
            entry.self,
            entry.oldSelf,
            model.ownFrames && entry.estimated,
        ]),
        functionColumn((/** @type {Entry} */ entry) => entry.id),
    ];
    return card(
        model.base ? 'Largest changes' : 'Top functions',
        table({
            id: 'top-functions',
            columns,
            rows,
            page: TOP,
            choose: ({ id }) => openFunction(id),
        }),
        model.ownFrames &&
            remark('Your functions have their self cost. A call into a library has all its cost.'),
    );
}

/** @param {Model} model */
function hotPathCard(model) {
    const rows = hotPath(rootPath(model, false));
    // Start-up code says nothing, and nor do steps that only pass all their cost on.
    rows.splice(
        0,
        rows.findIndex(({ fn }) => fullName(fn) === 'main'),
    );
    while (rows.length > TOP && rows[1].cost > 0.98 * rows[0].cost) rows.shift();
    const columns = [
        ...costColumns(model, 'Inclusive', (/** @type {Path} */ path) => [
            path.cost,
            path.old,
            profile.estimatedPaths !== 0,
        ]),
        functionColumn((/** @type {Path} */ path) => path.fn, 'Each calls the next'),
    ];
    const choose = (/** @type {Path} */ path) => openFunction(path.fn);
    const empty = 'No path holds a twentieth of the cost.';
    return card(
        'Hot path',
        table({ id: 'hot-path', columns, rows, page: TOP, choose, empty }),
        ...pathRemarks(model),
    );
}

/** @param {Model} model */
function topLines({ view, whole, metric, total }) {
    const { fn, file, line, count } = view.lines;
    const costs = valuesOf(metric, view.lines);
    const label = (/** @type {number} */ row) => {
        const text = profile.sources?.[file[row]]?.lines[line[row]] ?? '';
        const name = functionLabel(fn[row], '', quiet(lineName(file[row], line[row])));
        name.lastElementChild?.append(element('code', {}, text.trim()));
        return name;
    };
    const lines = table({
        id: 'top-lines',
        rows: rowNumbers(count)
            .filter((row) => costs[row] !== 0)
            .sort((a, b) => costs[b] - costs[a]),
        page: TOP,
        columns: [
            { title: 'Self', cell: (row) => costCell(costs[row], total, Boolean(metric.estimate)) },
            { title: 'Line', kind: 'name', cell: label },
        ],
        choose: (row) => go(showingLine(fn[row], file[row], line[row])),
        empty: `No line has this cost.${whole.lines.count === 0 ? ' Line numbers need a build with -g.' : ''}`,
    });
    return card('Top lines', lines);
}

/** @param {Model} model */
function worstRates({ view }) {
    const functions = view.function;
    const instructions = view.totals.costs[profile.events.indexOf('Ir')]?.[0] ?? 0;
    const rows = Object.entries(RATE_MISSES).flatMap(([name, { events, worth }]) => {
        const metric = metricNamed(name);
        const columns = events.map((event) => functions.costs[profile.events.indexOf(event)]);
        if (!metric || !columns.every(Boolean)) return [];
        const misses = columns.reduce((sums, column) => sums.map((sum, row) => sum + column[row]));
        const least = Math.max(
            1,
            misses.reduce((sum, value) => sum + value, 0) / 100,
            instructions / 100 / worth,
        );
        const rates = valuesOf(metric, functions);
        return rowNumbers(functions.count)
            .filter((row) => misses[row] >= least)
            .sort((a, b) => rates[b] - rates[a])
            .slice(0, 3)
            .map((row) => ({
                metric,
                id: functions.id[row],
                rate: rates[row],
                misses: misses[row],
            }));
    });
    const rates = table({
        id: 'worst-rates',
        rows,
        columns: [
            {
                title: 'Kind',
                kind: 'word',
                cell: ({ metric }) => element('span', { title: metric.meaning }, metric.name),
            },
            { title: 'Rate', cell: (row) => rateText(row.metric, row.rate) },
            countColumn('Misses', (row) => row.misses),
            functionColumn((row) => row.id),
        ],
        choose: ({ id }) => openFunction(id),
    });
    return (
        rows.length > 0 &&
        card(
            'Worst miss rates',
            rates,
            remark(
                'Among functions whose misses cost as much as 1% of the instructions, by estimate.',
            ),
        )
    );
}

/** @param {Model} model */
function totalsCard(model) {
    const { view, base } = model;
    const change = (/** @type {Metric} */ metric) =>
        base && metric.additive !== 0 && changeCell(totalOf(metric, view), totalOf(metric, base));
    const totals = table({
        id: 'totals',
        rows: metrics.filter((metric) => metric === model.metric || !isDetail(metric)),
        columns: [
            { title: 'Total', cell: (metric) => totalText(model, metric) },
            ...(base ? [{ title: 'Δ Total', cell: change }] : []),
            {
                title: 'Event',
                kind: 'name',
                cell: ({ name, meaning }) =>
                    element('span', {}, element('b', {}, name), quiet(meaning)),
            },
        ],
        choose: (metric) => metric.additive && go({ event: metric.name }),
        chosen: (metric) => metric === model.metric,
    });
    return card('Totals', totals);
}

/** @param {Model} model */
export function overviewPane(model) {
    const facts = [...profile.commands, ...profile.descriptions];
    const run = facts.length > 0 && card('The run', ...facts.map(remark));
    const cards = [
        topDownCard(model),
        topFunctions(model),
        profile.hasCalls !== 0 && hotPathCard(model),
        !(model.ownFrames && model.whole.ownLines) && topLines(model),
        worstRates(model),
        totalsCard(model),
        run,
    ];
    return element(
        'div',
        { class: 'sheet', 'data-scroll': 'overview' },
        headline(model),
        ...ownLineCards(model),
        functionVerdictsCard(model),
        element('div', { class: 'cards' }, ...cards),
    );
}
