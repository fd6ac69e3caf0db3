// One element of an object, drawn over cache lines, and the table of its fields.
/** @import {DataField, DataLayout} from '../query/data_objects.js' */
import { dataAccesses, dataMisses } from '../query/data_objects.js';
import { element } from '../widgets/dom.js';
import { countText, percentText } from '../widgets/format.js';
import { table } from '../widgets/table.js';
import { card, costCell, quiet, remark } from '../widgets/widgets.js';

const MOST_CACHE_LINES = 8;

/** The offsets of all lines of a small element, or of those in which a hot field starts. @param {DataLayout} layout @param {number} lineSize */
function shownCacheLines({ size, fields }, lineSize) {
    const count = Math.ceil(size / lineSize);
    const lines =
        count <= MOST_CACHE_LINES
            ? Array.from({ length: count }, (_, line) => line)
            : fields
                  .filter(({ heat }) => heat === 'hot')
                  .map(({ offset }) => Math.floor(offset / lineSize));
    return [...new Set(lines)].slice(0, MOST_CACHE_LINES).map((line) => line * lineSize);
}

/** @param {DataLayout} layout @param {number} start @param {number} lineSize */
function cacheLine({ fields }, start, lineSize) {
    const boxes = fields.map(({ name, offset, size, heat }) => {
        const first = Math.max(offset, start);
        const end = Math.min(offset + size, start + lineSize);
        if (first >= end) return null;
        const title = `${name}: ${heat}, ${countText(size)} bytes at ${countText(offset)}`;
        const box = element('span', { class: `field ${heat}`, title }, name);
        box.style.left = `${(100 * (first - start)) / lineSize}%`;
        box.style.width = `${(100 * (end - first)) / lineSize}%`;
        return box;
    });
    return element(
        'div',
        { class: 'cache-line' },
        quiet(countText(start)),
        element('div', {}, ...boxes),
    );
}

/** @param {DataLayout} layout @param {number} place */
function fieldTable({ fields, cost: whole }, place) {
    /** @param {string} title @param {typeof dataMisses} read */
    const shareColumn = (title, read) => ({
        title,
        key: (/** @type {DataField} */ { cost }) => read(cost),
        cell: (/** @type {DataField} */ { cost }) => costCell(read(cost), read(whole)),
    });
    return table({
        id: `data-fields-${place}`,
        rows: fields,
        sort: 'Accesses',
        page: 12,
        columns: [
            shareColumn('Accesses', dataAccesses),
            shareColumn('D1 misses', dataMisses),
            { title: 'Offset', key: ({ offset }) => offset, cell: ({ offset }) => countText(offset) },
            { title: 'Size', cell: ({ size }) => countText(size) },
            {
                title: 'Field',
                kind: 'name',
                cell: ({ name, type }) => element('span', {}, element('b', {}, name), quiet(type)),
            },
        ],
    });
}

/** @param {DataLayout} layout @param {number} place among the object's @param {number} lineSize */
export function layoutCard(layout, place, lineSize) {
    const { type, source, size, fields } = layout;
    const what = source === 'pointers' ? `Through pointers to ${type}` : (type ?? 'No type; the stride');
    const lines = source === 'pointers' || fields.length === 0 ? [] : shownCacheLines(layout, lineSize);
    const spread = percentText(dataAccesses(layout.no_field), dataAccesses(layout.cost));
    return card(
        `${what}: ${countText(size)} bytes, ${countText(dataMisses(layout.cost))} D1 misses`,
        ...lines.map((start) => cacheLine(layout, start, lineSize)),
        lines.length > 0 && remark('A row is a cache line. Hot fields are dark, used ones light, and cold ones empty.'),
        fields.length > 0 && fieldTable(layout, place),
        fields.length > 0 && spread !== '' && remark(`${spread} of the accesses are to no single field, as in memset.`),
    );
}
