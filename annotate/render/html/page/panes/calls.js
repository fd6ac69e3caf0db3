// A function's callers and callees, as tables.
/** @import {Model} from '../query/types.js' */
import { obtain } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { valuesOf } from '../query/metrics.js';
import { functionLabel, whereIs } from '../widgets/names.js';
import { go, selecting } from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    RECURSION_TEXT,
    callsColumn,
    costColumns,
    functionColumn,
    isRecursiveCall,
    quiet,
    remark,
} from '../widgets/widgets.js';

/** @typedef {{id: number, cost: number, old: number, calls: number, estimated: boolean, recursive: boolean}} Neighbour */

/** Hottest first. @param {Model} model @param {number} id @param {'caller' | 'callee'} role */
export function neighbours({ view, base, metric }, id, role) {
    /** @type {Map<number, Neighbour>} */
    const found = new Map();
    for (const { edges } of base ? [view, base] : [view]) {
        const costs = valuesOf(metric, edges);
        edges[role === 'caller' ? 'callee' : 'caller'].forEach((own, row) => {
            if (own !== id) return;
            const other = edges[role][row];
            const estimated = edges.estimated[row] !== 0;
            const neighbour = obtain(found, other, () => ({
                id: other,
                cost: 0,
                old: 0,
                calls: 0,
                estimated,
                recursive:
                    edges === view.edges && isRecursiveCall(view, id, other, edges.costs[0][row]),
            }));
            if (edges !== view.edges) neighbour.old = costs[row];
            else Object.assign(neighbour, { cost: costs[row], calls: edges.calls[row] });
        });
    }
    return [...found.values()].sort((a, b) => b.cost - a.cost || b.calls - a.calls || a.id - b.id);
}

/** @param {Model} model @param {number} id @param {'caller' | 'callee'} role @param {Neighbour[]} rows */
function neighbourTable(model, id, role, rows) {
    return table({
        id: `${role}s`,
        subject: id,
        rows,
        sort: 'Cost',
        page: 12,
        columns: [
            ...costColumns(model, 'Cost', (/** @type {Neighbour} */ row) => [
                row.cost,
                row.old,
                row.estimated,
            ]),
            ...(model.view.fromContexts
                ? []
                : [
                      callsColumn(model, (/** @type {Neighbour} */ row) => [
                          role === 'callee' ? row.id : id,
                          row.calls,
                      ]),
                  ]),
            {
                ...functionColumn((/** @type {Neighbour} */ row) => row.id),
                cell: (row) =>
                    functionLabel(row.id, whereIs(row.id), row.recursive && quiet('recursive')),
            },
        ],
        choose: (row) => go(selecting(row.id)),
        empty: `No ${role}s are recorded.`,
    });
}

/** @param {Model} model @param {number} id */
export function callsDetail(model, id) {
    const [callers, callees] = [neighbours(model, id, 'caller'), neighbours(model, id, 'callee')];
    return element(
        'div',
        {},
        element('h2', {}, 'Callers'),
        neighbourTable(model, id, 'caller', callers),
        element('h2', {}, 'Callees'),
        neighbourTable(model, id, 'callee', callees),
        [...callers, ...callees].some((call) => call.recursive) && remark(RECURSION_TEXT),
    );
}
