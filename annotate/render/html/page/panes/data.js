// The data pane: findings, the objects that miss, and the lines, layouts and sharing of one.
/** @import {CodeLine, DataFigures, DataObject, DataProfile} from '../query/data_objects.js' */
/** @import {Column} from '../widgets/table.js' */
/** @import {Model} from '../query/types.js' */
import { profile } from '../query/data.js';
import { layoutCard } from './data_layout.js';
import { dataAccesses, dataMisses } from '../query/data_objects.js';
import { element } from '../widgets/dom.js';
import { baseName, countText, percentText } from '../widgets/format.js';
import { go, matchesSearch, state } from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    card,
    costCell,
    countColumn,
    figure,
    link,
    quiet,
    remark,
    showingOwnLine,
} from '../widgets/widgets.js';

const MOST_LAYOUTS = 4;

/** @param {DataObject} object */
const objectKey = ({ kind, name }) => `${kind} ${name}`;

/** The other kinds' names say what they are. @param {{kind: string, name: string}} object */
const objectLabel = ({ kind, name }) => (kind === 'heap' || kind === 'global' ? `${kind} ${name}` : name);

/** The text between backquotes is a name. @param {string} text */
const withNames = (text) =>
    text.split('`').map((piece, place) => (place % 2 ? element('code', {}, piece) : piece));

/** @template {DataFigures} Row @param {DataFigures} whole @returns {Column<Row>[]} */
function dataColumns(whole) {
    /** @param {string} title @param {typeof dataMisses} read @returns {Column<Row>} */
    const counted = (title, read) => ({
        title,
        key: ({ cost }) => read(cost),
        cell: ({ cost }) => costCell(read(cost), read(whole.cost)),
    });
    /** @param {string} title @param {(row: Row) => [number, number]} read @returns {Column<Row>} */
    const share = (title, read) => ({
        title,
        key: (row) => read(row)[0] / read(row)[1] || 0,
        cell: (row) => percentText(...read(row)),
    });
    return [
        ...('StallMem' in whole.cost ? [counted('StallMem', (cost) => cost.StallMem)] : []),
        counted('D1 misses', dataMisses),
        countColumn('LL misses', ({ cost }) => cost.DLmr + cost.DLmw),
        countColumn('Accesses', ({ cost }) => dataAccesses(cost)),
        share('Bytes used', (row) => [row.used_bytes, row.fetched_bytes]),
        share('Cold', ({ causes, cost }) => [causes.cold, dataMisses(cost)]),
        share('Capacity', ({ causes, cost }) => [causes.capacity, dataMisses(cost)]),
        share('Conflict', ({ causes, cost }) => [causes.conflict, dataMisses(cost)]),
    ];
}

/** A link to the source, if the page has the line. @param {Model} model @param {CodeLine} code */
function codeLabel(model, { file, line, function: name }) {
    if (line === 0) return name === '???' ? '(small uses)' : name;
    const id = profile.strings.indexOf(file);
    const showing = showingOwnLine(model, id, line);
    const place = `${baseName(file)}:${line}`;
    const text = profile.sources?.[id]?.lines[line]?.trim() ?? name;
    return element('span', {}, showing.fn ? link(showing, place) : place, quiet(text));
}

/** @param {DataProfile} data */
function findingList({ objects }) {
    const items = objects.flatMap((object) =>
        object.findings.map(({ text, advice }) =>
            element(
                'li',
                {},
                ...withNames(text),
                element('br'),
                link({ object: objectKey(object) }, objectLabel(object)),
                ' ',
                quiet(`Try: ${advice}`),
            ),
        ),
    );
    return items.length > 0
        ? element('ol', { id: 'data-findings' }, ...items)
        : remark('None: no object that matters to this run shows a known pattern.');
}

/** @param {DataProfile} data @param {DataObject | undefined} chosen */
function objectTable(data, chosen) {
    return table({
        id: 'data-objects',
        rows: data.objects.filter(({ name, type }) => matchesSearch(`${name} ${type ?? ''}`)),
        sort: 'StallMem' in data.cost ? 'StallMem' : 'D1 misses',
        page: 8,
        columns: [
            ...dataColumns(data),
            {
                title: 'Object',
                kind: 'name',
                cell: ({ kind, name, type }) =>
                    element('span', {}, element('b', {}, name), quiet(type ? `${kind}, ${type}` : kind)),
            },
        ],
        choose: (object) => go({ object: objectKey(object) }),
        chosen: (object) => object === chosen,
        empty: 'No object to show.',
    });
}

/** @param {Model} model @param {DataObject['sharing'][0]} sharing */
function sharingCard(model, { kind, cache_lines: lines, contended_writes: writes, sides }) {
    return card(
        `${kind === 'false' ? 'False' : 'True'} sharing of ${countText(lines)} cache line${lines === 1 ? '' : 's'}, with ${countText(writes)} contended writes`,
        table({
            id: `data-${kind}-sharing`,
            rows: sides,
            page: 8,
            columns: [
                countColumn('Writes', (side) => side.writes),
                countColumn('Thread', (side) => side.thread),
                { title: 'Field', cell: (side) => side.field },
                { title: 'Line', kind: 'name', cell: (side) => codeLabel(model, side) },
            ],
        }),
    );
}

/** @param {Model} model @param {DataObject} object @param {number} lineSize */
function objectCards(model, object, lineSize) {
    const { blocks, bytes = 0, unread_bytes: unread = 0 } = object;
    const lines = table({
        id: 'data-lines',
        rows: object.lines,
        sort: 'D1 misses',
        page: 5,
        columns: [
            ...dataColumns(object),
            { title: 'Line', kind: 'name', cell: (line) => codeLabel(model, line) },
        ],
    });
    return [
        ...object.layouts.slice(0, MOST_LAYOUTS).map((layout, place) => layoutCard(layout, place, lineSize)),
        ...object.sharing.map((sharing) => sharingCard(model, sharing)),
        card(
            `Lines that use ${object.name}`,
            lines,
            blocks !== undefined &&
                remark(`Blocks: ${countText(blocks)}. ${countText(unread)} of their ${countText(bytes)} bytes were never read.`),
        ),
    ];
}

/** @param {Model} model */
export function dataPane(model) {
    const { data } = model.whole;
    if (!data) return remark('This report has no data objects here.');
    const misses = dataMisses(data.cost);
    const chosen = data.objects.find((object) => objectKey(object) === state.object) ?? data.objects[0];
    /** @param {string} label @param {number} part @param {number} whole @param {string} note */
    const share = (label, part, whole, note) => figure(label, percentText(part, whole) || '0%', note);
    const omitted = data.object_count - data.objects.length;
    return element(
        'div',
        { class: 'sheet', 'data-scroll': 'data' },
        element(
            'div',
            { class: 'figures' },
            figure('D1 misses', countText(misses), `in ${countText(data.object_count)} objects`),
            share('Bytes used', data.used_bytes, data.fetched_bytes, 'of those fetched'),
            share('With a named object', data.named_misses, misses, 'of the misses'),
            share('With a type', data.typed_misses, misses, 'of the misses'),
        ),
        ...data.warnings.map((text) => remark(`Warning: ${text}`)),
        (model.view !== model.whole || model.base) &&
            remark('This pane has the new profile alone, without the focus or hiding of this page.'),
        card('Findings', findingList(data)),
        card('Objects', objectTable(data, chosen), omitted > 0 && remark(`${countText(omitted)} smaller ones are left out.`)),
        ...(chosen ? objectCards(model, chosen, data.line_size) : []),
    );
}
