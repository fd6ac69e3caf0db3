// The overview's first cards: the user's own lines, with the library code that they run.
/** @import {Child} from '../widgets/dom.js' */
/** @import {OwnChange, OwnLine} from '../query/own_lines.js' */
/** @import {Model} from '../query/types.js' */
import { hasVerdicts, verdictAt } from '../query/bottleneck.js';
import { profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { filteredIds } from '../query/filters.js';
import { baseName, countText } from '../widgets/format.js';
import { rankOwnChanges, rankOwnLines } from '../query/own_lines.js';
import { go, state } from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    card,
    changeCell,
    costCell,
    lineName,
    quiet,
    remark,
    showingOwnLine,
    verdictLabel,
} from '../widgets/widgets.js';

const OWN_LINES_SHOWN = 10;
const NOT_FOCUSED_TEXT =
    'Own lines cannot follow this focus in the page. Clear it, or give --focus to cgprof html.';
const CHANGES_NOT_FOCUSED_TEXT =
    'Their changes cannot follow a focus in the page. Clear it, or give --focus to cgprof html.';

/** @param {number} file @param {string} text */
const placeLabel = (file, text) => element('b', { title: profile.strings[file] }, text);

/**
 * Without the text, its function is the next best.
 * @param {{file: number, line: number, name?: string}} place
 */
function sourceText({ file, line, name }) {
    const text = profile.sources?.[file]?.lines[line]?.trim();
    if (text !== undefined) return element('code', { title: text }, text);
    return name !== undefined && quiet(line === 0 ? '(code without a line number)' : `in ${name}`);
}

/** @param {OwnLine} line */
function spendingLabel({ cost, spending }) {
    const parts = spending.map((part) => `${part.name} ${Math.round((100 * part.cost) / cost)}%`);
    return element('span', { title: parts.join('\n') }, parts.join(', '));
}

/** @param {Model} model @param {NonNullable<ReturnType<typeof rankOwnLines>>} own */
function ownLineTable(model, { lines, remainder, unplaced }) {
    const guessed = Boolean(model.metric.estimate);
    const ownLines = model.own()?.ownLines;
    const verdict = (/** @type {OwnLine} */ { row }) =>
        ownLines && verdictLabel(verdictAt(ownLines, row));
    return table({
        id: 'own-lines',
        rows: lines,
        page: OWN_LINES_SHOWN,
        columns: [
            {
                title: model.metric.name,
                cell: ({ cost, estimated }) => costCell(cost, model.total, guessed || estimated),
            },
            {
                title: 'Line',
                kind: 'word',
                cell: ({ file, line }) =>
                    placeLabel(file, lineName(file, line) || baseName(profile.strings[file])),
            },
            { title: 'Source', kind: 'name text', cell: sourceText },
            ...(hasVerdicts ? [{ title: 'Why', kind: 'word', cell: verdict }] : []),
            { title: 'Spent on', kind: 'name spending', cell: spendingLabel },
        ],
        foot: [costCell(remainder, model.total, guessed || unplaced !== 0), quiet('(no own line)')],
        choose: ({ file, line, name }) => go(showingOwnLine(model, file, line, name)),
        empty: `No own line has any ${model.metric.name}.`,
    });
}

/** @param {OwnChange} change */
function changedPlace({ file, line, oldLine }) {
    const moved = line !== 0 && oldLine !== 0 && line !== oldLine;
    return element(
        'span',
        {},
        placeLabel(file, lineName(file, line || oldLine)),
        line === 0 ? quiet('in the base') : moved && quiet(`was ${oldLine}`),
    );
}

/** @param {Model} model @param {OwnChange[]} changes */
function ownChangeTable(model, changes) {
    const { name, estimate } = model.metric;
    return table({
        id: 'own-changes',
        rows: changes,
        page: OWN_LINES_SHOWN,
        columns: [
            {
                title: name,
                cell: (row) => costCell(row.cost, model.total, Boolean(estimate) || row.estimated),
            },
            { title: `Δ ${name}`, cell: ({ cost, old }) => changeCell(cost, old) },
            { title: 'Line', kind: 'word', cell: changedPlace },
            { title: 'Source', kind: 'name text', cell: sourceText },
        ],
        choose: ({ file, line }) => go(showingOwnLine(model, file, line)),
        empty: `No own line has changed its ${name}.`,
    });
}

/** None for a profile without own lines. @param {Model} model @returns {Child[]} */
export function ownLineCards(model) {
    const { whole, metric } = model;
    if (!whole.ownLines) return [];
    const tables = model.own();
    const own = tables && rankOwnLines(tables, metric);
    if (!own) return [card('Own lines', remark(NOT_FOCUSED_TEXT))];
    const isFocused = filteredIds(state.focus).length > 0;
    const changes = rankOwnChanges(whole, metric);
    const isNewer = own.lines.some(({ file }) => profile.sources?.[file]?.newer);
    return [
        changes && !isFocused && card('Changed own lines', ownChangeTable(model, changes)),
        card(
            'Own lines, with the library code that they run',
            ownLineTable(model, own),
            own.lines.some(({ estimated }) => estimated) &&
                remark(
                    'A line with ~ has a share of library code that mixes with own code, by estimate.',
                ),
            own.unplaced !== 0 &&
                remark(
                    `Up to ${countText(own.unplaced)} ${metric.name} may belong to own lines, but the profile lacks its contexts.`,
                ),
            changes && isFocused && remark(CHANGES_NOT_FOCUSED_TEXT),
            isNewer && remark('A file is newer than the profile, so lines may have moved.'),
        ),
    ];
}
