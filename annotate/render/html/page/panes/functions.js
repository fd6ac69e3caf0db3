// The table of functions, files or objects, beside the details of the selected function.
/** @import {Entry, Grouping, Model} from '../query/types.js' */
/** @import {Column} from '../widgets/table.js' */
import { byFileDetail } from './by_file.js';
import { callsDetail } from './calls.js';
import { profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { toggleFilter } from '../query/filters.js';
import { baseName, countText } from '../widgets/format.js';
import { graphDetail } from './graph.js';
import { metricNamed, rateText, valuesOf } from '../query/metrics.js';
import { ownEntries } from '../query/model.js';
import { sourceDetail } from './source.js';
import { splitSides } from '../widgets/split.js';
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
    absenceText,
    button,
    callsColumn,
    costColumns,
    functionColumn,
    link,
    quiet,
    remark,
    switcher,
} from '../widgets/widgets.js';

const GROUPINGS = [
    ['function', 'Functions'],
    ['file', 'Files'],
    ['object', 'Objects'],
];

const DETAILS = [
    { id: 'calls', title: 'Callers and callees', draw: callsDetail },
    { id: 'source', title: 'Source', draw: sourceDetail },
    { id: 'files', title: 'By file', draw: byFileDetail },
    { id: 'graph', title: 'Graph', draw: graphDetail },
];

/** @param {Model} model @returns {Column<Entry>[]} */
function entryColumns(model) {
    const self = costColumns(model, 'Self', (/** @type {Entry} */ entry) => [
        entry.self,
        entry.oldSelf,
    ]);
    const inclusive = costColumns(model, 'Inclusive', (/** @type {Entry} */ entry) => [
        entry.inclusive,
        entry.oldInclusive,
        entry.estimated,
    ]);
    return profile.hasCalls ? [...self, ...inclusive] : self;
}

/** @param {Model} model @param {boolean} inclusive @returns {Column<Entry>[]} */
function ipcColumns({ view }, inclusive) {
    const ipc = profile.cycleModel && metricNamed('IPC');
    if (!ipc) return [];
    const values = valuesOf(ipc, view.function, inclusive);
    const byId = new Map(Array.from(view.function.id, (id, row) => [id, values[row]]));
    const key = (/** @type {Entry} */ { id }) => byId.get(id) ?? 0;
    const title = inclusive ? 'Inclusive IPC' : 'Self IPC';
    return [{ title, key, cell: (entry) => key(entry) !== 0 && rateText(ipc, key(entry)) }];
}

/** The file or object that the table is limited to. */
function limitingGroup() {
    const [grouping, id] = state.within.split('.');
    if ((grouping !== 'file' && grouping !== 'object') || !(Number(id) in profile.strings))
        return null;
    return { ofFunction: profile.functions[grouping], id: Number(id), term: `${grouping}-${id}` };
}

/**
 * Own functions and the library functions that they call, or null if the table lists all. A search
 * and a choice of file or object reach into the libraries.
 * @param {Model} model
 */
function listedFunctions(model) {
    if (!model.ownFrames || state.search !== '' || limitingGroup()) return null;
    return new Set([selectedFunction(), ...ownEntries(model).keys()]);
}

/** @param {Model} model @param {Set<number> | null} listed */
function functionTable(model, listed) {
    const group = limitingGroup();
    const selected = selectedFunction();
    const counted = !model.view.fromContexts && !model.base && model.view.edges.count > 0;
    const wanted = (/** @type {Entry} */ { id }) =>
        (!listed || listed.has(id)) &&
        (!group || group.ofFunction[id] === group.id) &&
        functionMatchesSearch(id);
    return table({
        id: 'function-table',
        rows: [...model.entries('function').values()].filter(wanted),
        sort: `${model.base ? 'Δ ' : ''}${listed ? 'Inclusive' : 'Self'}`,
        columns: [
            ...entryColumns(model),
            ...ipcColumns(model, listed !== null),
            ...(counted
                ? [callsColumn(model, (/** @type {Entry} */ { id, calls }) => [id, calls])]
                : []),
            functionColumn((entry) => entry.id),
        ],
        choose: ({ id }) => go(selecting(id)),
        chosen: ({ id }) => id === selected,
        empty: 'No function matches.',
    });
}

/** @param {Model} model @param {Exclude<Grouping, 'function'>} grouping */
function groupTable(model, grouping) {
    const path = (/** @type {Entry} */ entry) => profile.strings[entry.id];
    const label = (/** @type {Entry} */ entry) =>
        element(
            'span',
            { title: path(entry) },
            element('b', {}, baseName(path(entry))),
            quiet(path(entry)),
        );
    return table({
        id: 'group-table',
        rows: [...model.entries(grouping).values()].filter((entry) => matchesSearch(path(entry))),
        sort: model.base ? 'Δ Self' : 'Self',
        columns: [
            ...entryColumns(model),
            { title: 'Name', kind: 'name', key: (entry) => baseName(path(entry)), cell: label },
        ],
        choose: ({ id }) => go({ group: 'function', within: `${grouping}.${id}`, search: '' }),
        chosen: ({ id }) => id === profile.functions[grouping][selectedFunction()],
        empty: `No ${grouping} matches.`,
    });
}

/** @param {Model} model */
function listSide(model) {
    const group = limitingGroup();
    const grouping = state.group === 'file' || state.group === 'object' ? state.group : 'function';
    const listed = grouping === 'function' ? listedFunctions(model) : null;
    const all = `${countText(model.entries(grouping).size)} in all`;
    const tools = element(
        'div',
        { class: 'tools' },
        switcher('group', GROUPINGS, { within: '' }),
        group && link({ within: '' }, `in ${baseName(profile.strings[group.id])} ✕`),
        group &&
            button('Hide all', 'Charge them to their callers', () =>
                toggleFilter('hide', group.term, { within: '' }),
            ),
        listed && quiet('Yours, and what they call'),
        listed ? link({ frames: 'all', zoom: '' }, all) : !group && quiet(all),
    );
    const rows =
        grouping === 'function' ? functionTable(model, listed) : groupTable(model, grouping);
    const scroll = ['list', grouping, state.within, state.search].join();
    return element(
        'div',
        { class: 'side', id: 'list' },
        tools,
        element('div', { 'data-scroll': scroll }, rows),
    );
}

/** @param {Model} model @param {number} id @param {(typeof DETAILS)[0]} detail */
function detailBody(model, id, detail) {
    if (id < 0) return [remark('Select a function to see its callers, callees and source.')];
    const absence = absenceText(model, id);
    const isCompared = model.entries('function').has(id) && ['calls', 'graph'].includes(detail.id);
    return [absence && remark(absence), (!absence || isCompared) && detail.draw(model, id)];
}

/** @param {Model} model */
function detailSide(model) {
    const id = selectedFunction();
    const detail = DETAILS.find((candidate) => candidate.id === state.detail) ?? DETAILS[0];
    return element(
        'div',
        { class: 'side', id: 'detail' },
        element(
            'div',
            { class: 'tools' },
            switcher(
                'detail',
                DETAILS.map((choice) => [choice.id, choice.title]),
            ),
        ),
        element(
            'div',
            { 'data-scroll': [detail.id, id, state.line].join() },
            ...detailBody(model, id, detail),
        ),
    );
}

/** @param {Model} model */
export function functionsPane(model) {
    return splitSides(listSide(model), detailSide(model), model.base ? 60 : 54);
}
