// The heap's pane: totals, the timeline, and the lines that allocate.
/** @import {Site} from '../query/heap_sites.js' */
/** @import {Column} from '../widgets/table.js' */
/** @import {Model, View} from '../query/types.js' */
import { profile, shortName } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText, percentText } from '../widgets/format.js';
import { sizeHistogram, timelineChart } from './heap_charts.js';
import { HEAP, allocatingLines, allocatingPath } from '../query/heap_sites.js';
import {
    functionMatchesSearch,
    go,
    matchesSearch,
    selectedFunction,
    selecting,
    state,
} from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    card,
    changeCell,
    costCell,
    countColumn,
    figure,
    functionLabel,
    lineName,
    link,
    quiet,
    remark,
    showingLine,
    showingOwnLine,
    whereIs,
} from '../widgets/widgets.js';

/** @param {number[]} totals @param {Float64Array[] | undefined} old */
function heapHeadline(totals, old) {
    const show = (
        /** @type {string} */ label,
        /** @type {number} */ field,
        /** @type {string} */ note,
    ) =>
        figure(
            label,
            countText(totals[field]),
            old ? changeCell(totals[field], old[field][0]) : note,
        );
    const blocks = (/** @type {number} */ field) =>
        `in ${countText(totals[field])} ${totals[field] === 1 ? 'block' : 'blocks'}`;
    return element(
        'div',
        { class: 'figures' },
        show('Bytes allocated', HEAP.bytes, blocks(HEAP.blocks)),
        show('Bytes at the peak', HEAP.peakBytes, blocks(HEAP.peakBlocks)),
        show('Bytes live at exit', HEAP.liveBytes, blocks(HEAP.liveBlocks)),
        show(
            'Temporary blocks',
            HEAP.temporary,
            `${percentText(totals[HEAP.temporary], totals[HEAP.blocks]) || '0%'} freed before the next allocation`,
        ),
        show(
            'Reallocations',
            HEAP.reallocations,
            `growing by ${countText(totals[HEAP.growth])} bytes`,
        ),
    );
}

/** @template Row @param {number[]} totals @param {(row: Row, field: number) => number} read @returns {Column<Row>[]} */
function heapColumns(totals, read) {
    return [
        {
            title: 'Bytes',
            key: (row) => read(row, HEAP.bytes),
            cell: (row) => costCell(read(row, HEAP.bytes), totals[HEAP.bytes]),
        },
        countColumn('Blocks', (row) => read(row, HEAP.blocks)),
        countColumn('At peak', (row) => read(row, HEAP.peakBytes)),
        countColumn('At exit', (row) => read(row, HEAP.liveBytes)),
    ];
}

/** @param {Site} site */
function siteLabel({ fn, file, line, name, doubt }) {
    const where = (lineName(file, line) || whereIs(fn)) + (doubt && ` (${doubt})`);
    if (name === shortName(fn)) return functionLabel(fn, where);
    return element('span', {}, element('b', {}, name), quiet(where));
}

/** @param {View} view @param {number[]} totals */
function siteTable(view, totals) {
    const selected = selectedFunction();
    const sites = allocatingLines(view);
    const meanLifetime = (/** @type {Site} */ { values }) =>
        Math.floor(values[HEAP.lifetime] / values[HEAP.freed]) || 0;
    return table({
        id: 'heap-sites',
        rows: [...sites.values()].filter(
            ({ fn, file, line, name }) =>
                functionMatchesSearch(fn) ||
                matchesSearch(name) ||
                matchesSearch(lineName(file, line)),
        ),
        sort: 'Bytes',
        page: 12,
        columns: [
            ...heapColumns(totals, (/** @type {Site} */ site, field) => site.values[field]),
            countColumn('Temporary', ({ values }) => values[HEAP.temporary]),
            countColumn('Mean lifetime', meanLifetime),
            countColumn('Realloc growth', ({ values }) => values[HEAP.growth]),
            countColumn(
                'Allocator Ir',
                ({ values }) => values[HEAP.allocating] + values[HEAP.freeing],
            ),
            { title: 'Line', kind: 'name', cell: siteLabel },
        ],
        choose: ({ key, fn }) => {
            go({ ...selecting(fn), site: key });
            document.getElementById('heap-contexts')?.scrollIntoView({ block: 'nearest' });
        },
        chosen: ({ key, fn }) =>
            fn === selected && (key === state.site || sites.get(state.site)?.fn !== fn),
        empty: 'No allocation to show.',
    });
}

/** @param {Model} model @param {Site} site */
function siteContexts(model, site) {
    const view = model.whole;
    const callers = (/** @type {number} */ row) => {
        const names = allocatingPath(view, row).map(({ name, file, line }) =>
            line === 0 ? name : `${name} (${lineName(file, line)})`,
        );
        const through = profile.strings[view.heapSites.through[row]];
        if (through) names.unshift(`through ${through}`);
        return element('span', { title: names.join('\n') }, names.join(' ← ') || '(no callers)');
    };
    const contexts = table({
        id: 'heap-contexts',
        rows: site.rows,
        sort: 'Bytes',
        page: 8,
        columns: [
            ...heapColumns(
                site.values,
                (/** @type {number} */ row, field) => view.heapSites.costs[field][row],
            ),
            { title: 'Path, innermost first', kind: 'name wrap', cell: callers },
        ],
    });
    const { fn, file, line } = site;
    const showing = profile.addsInlines
        ? showingOwnLine(model, file, line)
        : showingLine(fn, file, line);
    const source = line !== 0 && link(showing, `Show ${lineName(file, line)}`);
    return card(`Paths to ${site.name}`, contexts, source && element('p', {}, source));
}

/** @param {Model} model */
export function heapPane(model) {
    const { whole, wholeBase } = model;
    const { heap } = whole;
    if (!heap)
        return remark(
            'The profile has no heap data. Profile the program with cgprof and --heap=yes.',
        );
    const totals = heap.costs.map((column) => column[0]);
    const sites = allocatingLines(whole);
    const site = [sites.get(state.site), ...sites.values()].find(
        (candidate) => candidate?.fn === selectedFunction(),
    );
    return element(
        'div',
        { class: 'sheet', 'data-scroll': 'heap' },
        heapHeadline(totals, wholeBase?.heap?.costs),
        heap.processes[0] > 1 && remark('The peak is the sum of the peaks of several processes.'),
        card(
            'Live bytes of the whole process',
            timelineChart(whole.timeline.bytes, heap.step[0], heap.peakTime[0]),
        ),
        card('Allocating lines', siteTable(whole, totals)),
        site && siteContexts(model, site),
        card(
            site ? 'Sizes of its blocks' : 'Sizes of all blocks',
            sizeHistogram('heap-sizes', (site?.values ?? totals).slice(HEAP.sizes)),
        ),
    );
}
