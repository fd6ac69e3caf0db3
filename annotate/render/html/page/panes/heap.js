// The heap's pane: totals, the timeline, and the lines that allocate.
/** @import {HeapCall, HeapPath, Site} from '../query/heap_sites.js' */
/** @import {Column} from '../widgets/table.js' */
/** @import {Model, View} from '../query/types.js' */
import { fullName, profile, shortName } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText, percentText } from '../widgets/format.js';
import { sizeHistogram, timelineChart } from './heap_charts.js';
import { HEAP, allocatingLines, allocatingPaths } from '../query/heap_sites.js';
import { nameLabel, whereIs } from '../widgets/names.js';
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
    lineName,
    link,
    quiet,
    remark,
    showingLine,
    showingOwnLine,
} from '../widgets/widgets.js';

const CALLS_SHOWN = 6;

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
        countColumn('Temporary', (row) => read(row, HEAP.temporary)),
    ];
}

/** @param {Site} site */
function siteLabel({ fn, file, line, name, doubt }) {
    const where = (lineName(file, line) || whereIs(fn)) + (doubt && ` (${doubt})`);
    // Unlike a function's file, the line must not give way to the name.
    return nameLabel(name, name === shortName(fn) ? fullName(fn) : name, '', quiet(where));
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

/**
 * No link, since finding the function that has a line takes a pass over all lines.
 * @param {Model} model @param {number} file @param {number} line
 */
function lineButton(model, file, line) {
    const click = () => go(showingOwnLine(model, file, line));
    const key = `line ${file}.${line}`;
    return element(
        'button',
        { class: 'place', title: 'Show the source', 'data-key': key, click },
        lineName(file, line),
    );
}

/** A line for each call. The outer ones of a long path are folded away. @param {Model} model @param {HeapPath} path */
function heapPathLabel(model, { through, calls }) {
    const lines = calls.map((/** @type {HeapCall} */ { name, file, line }) =>
        element('div', {}, nameLabel(name, name, '', line !== 0 && lineButton(model, file, line))),
    );
    const outer = lines.splice(lines.length > CALLS_SHOWN + 1 ? CALLS_SHOWN : lines.length);
    return element(
        'div',
        {},
        through &&
            element('div', { class: 'library' }, nameLabel(through, through, 'called by the line')),
        ...lines,
        outer.length > 0 &&
            element('details', {}, element('summary', {}, `${outer.length} more`), ...outer),
        lines.length === 0 && quiet('(no callers)'),
    );
}

/** @param {Model} model @param {Site} site */
function siteContexts(model, site) {
    const contexts = table({
        id: 'heap-contexts',
        rows: allocatingPaths(model.view, site),
        sort: 'Bytes',
        page: 8,
        columns: [
            ...heapColumns(
                site.values,
                (/** @type {HeapPath} */ path, field) => path.values[field],
            ),
            {
                title: 'Path, innermost first',
                kind: 'name',
                cell: (path) => heapPathLabel(model, path),
            },
        ],
    });
    const { fn, file, line } = site;
    const showing = {
        ...showingLine(fn, file, line),
        ...(profile.addsInlines ? showingOwnLine(model, file, line) : {}),
    };
    const source = line !== 0 && link(showing, `Show ${lineName(file, line)}`);
    return card(`Paths to ${site.name}`, contexts, source && element('p', {}, source));
}

/** @param {Model} model */
export function heapPane(model) {
    const { view, base } = model;
    const { heap } = view;
    if (!heap)
        return remark(
            'The profile has no heap data. Profile the program with cgprof and --heap=yes.',
        );
    const totals = heap.costs.map((column) => column[0]);
    const sites = allocatingLines(view);
    const site = [sites.get(state.site), ...sites.values()].find(
        (candidate) => candidate?.fn === selectedFunction(),
    );
    return element(
        'div',
        { class: 'sheet', 'data-scroll': 'heap' },
        heapHeadline(totals, base?.heap?.costs),
        heap.processes[0] > 1 && remark('The peak is the sum of the peaks of several processes.'),
        card(
            'Live bytes of the whole process',
            timelineChart(view.timeline.bytes, heap.step[0], heap.peakTime[0]),
        ),
        card('Allocating lines', siteTable(view, totals)),
        site && siteContexts(model, site),
        card(
            site ? 'Sizes of its blocks' : 'Sizes of all blocks',
            sizeHistogram('heap-sizes', (site?.values ?? totals).slice(HEAP.sizes)),
        ),
    );
}
