// Sortable tables that show a page of rows at a time.
/** @import {Attributes, Child} from './dom.js' */
import { element } from './dom.js';
import { countText } from './format.js';
import { go, state } from '../query/state.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {(row: Row) => number | string} [key] makes it sortable
 * @property {string} [kind] a class; "number" unless given
 */

/**
 * @template Row
 * @typedef {object} TableSpec
 * @property {string} id
 * @property {Column<Row>[]} columns
 * @property {Row[]} rows ties stay in this order
 * @property {string} [sort] the title of the column to sort by at first; without it there is no sorting
 * @property {number} [page] the rows shown at first; the chosen one is shown too, wherever it ranks
 * @property {number} [subject] the keyboard stays on a row only while this is the same
 * @property {(row: Row) => void} [choose]
 * @property {(row: Row) => boolean} [chosen]
 * @property {(row: Row) => Attributes} [attributes]
 * @property {Child[]} [foot] the first cells of a last row, which is always shown
 * @property {string} [empty]
 */

/** The rows that "Show more" has asked for, by table. @type {Map<string, number>} */
const rowsShown = new Map();

/** @template Row @param {TableSpec<Row>} spec */
function sortOrder({ id, columns, sort }) {
    const choices = state.sort.split(',').map((choice) => choice.split('.'));
    const [, title, direction] = choices.find((choice) => choice[0] === id) ?? [];
    const titled = (/** @type {string | undefined} */ wanted) =>
        columns.find((column) => column.title === wanted);
    const column = sort === undefined ? undefined : (titled(title) ?? titled(sort));
    return { column, ascending: direction === 'up' };
}

/** @template Row @param {TableSpec<Row>} spec */
function sortedRows(spec) {
    const { column, ascending } = sortOrder(spec);
    const keyOf = column?.key;
    if (!keyOf) return spec.rows;
    const sign = ascending ? 1 : -1;
    return spec.rows
        .map((row) => ({ row, key: keyOf(row) }))
        .sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0))
        .map(({ row }) => row);
}

/** @template Row @param {TableSpec<Row>} spec @param {Column<Row>} column */
function columnHeading(spec, column) {
    const order = sortOrder(spec);
    const current = order.column === column;
    const click = () => {
        const ascending = current ? !order.ascending : column.kind !== undefined;
        const others = state.sort.split(',').filter((c) => c && !c.startsWith(`${spec.id}.`));
        go({ sort: [...others, `${spec.id}.${column.title}.${ascending ? 'up' : 'down'}`].join() });
    };
    return element(
        'th',
        {
            class: column.kind ?? 'number',
            'aria-sort': current && (order.ascending ? 'ascending' : 'descending'),
        },
        column.key && spec.sort !== undefined
            ? element('button', { click, 'data-key': `${spec.id} ${column.title}` }, column.title)
            : column.title,
    );
}

/** @template Row @param {TableSpec<Row>} spec @param {Row} row @param {number} place */
function tableRow({ id, subject, columns, choose, chosen, attributes }, row, place) {
    return element(
        'tr',
        {
            tabindex: choose && (place === 0 ? 0 : -1),
            'data-key': `${id} ${subject} ${place}`,
            'aria-current': chosen?.(row),
            click: choose && (() => choose(row)),
            ...attributes?.(row),
        },
        ...columns.map(({ kind, cell }) => element('td', { class: kind ?? 'number' }, cell(row))),
    );
}

/** @template Row @param {TableSpec<Row>} spec */
export function table(spec) {
    const { id, page = 100 } = spec;
    const rows = sortedRows(spec);
    if (rows.length === 0) return element('p', { class: 'quiet' }, spec.empty ?? 'Nothing.');
    const body = element('tbody');
    const more = element('button', { class: 'more' });
    const chosenPlace = spec.chosen ? rows.findIndex(spec.chosen) : -1;
    let shown = 0;
    const showUpTo = (/** @type {number} */ count) => {
        body.rows[shown]?.remove();
        for (; shown < Math.min(count, rows.length); shown++)
            body.append(tableRow(spec, rows[shown], shown));
        if (chosenPlace >= shown)
            body.appendChild(tableRow(spec, rows[chosenPlace], chosenPlace)).classList.add('gap');
        more.textContent = `Show more (${countText(rows.length - count)} left)`;
        more.hidden = count >= rows.length;
    };
    more.addEventListener('click', () => {
        const next = shown;
        rowsShown.set(id, 3 * next);
        showUpTo(3 * next);
        body.rows[next].focus();
    });
    showUpTo(Math.max(page, rowsShown.get(id) ?? 0));
    const headings = spec.columns.map((column) => columnHeading(spec, column));
    const head = element('thead', {}, element('tr', {}, ...headings));
    const footCells = spec.foot?.map((cell, place) =>
        element('td', { class: spec.columns[place].kind ?? 'number' }, cell),
    );
    const foot = footCells && element('tfoot', {}, element('tr', {}, ...footCells));
    return element('div', { id, 'data-table': '' }, element('table', {}, head, body, foot), more);
}
