// The graph around a function: callers above it, callees below.
/** @import {Model} from '../query/types.js' */
/** @import {Neighbour} from './calls.js' */
import { neighbours } from './calls.js';
import { fullName, profile, shortName } from '../query/data.js';
import { element, shape } from '../widgets/dom.js';
import { changeText, clipped, countText, percentText } from '../widgets/format.js';
import { go, selecting } from '../query/state.js';
import { remark } from '../widgets/widgets.js';

const GRAPH = { width: 720, height: 400, box: 48, gap: 8, most: 5, letter: 7.3 };

/** @typedef {{x: number, y: number, width: number}} Box its x is the middle, its y the top */

/** @param {Model} model @param {number} id @param {Box} box @param {boolean} central */
function graphNode(model, id, { x, y, width }, central) {
    const kind = profile.hasCalls ? 'inclusive' : 'self';
    const cost = model.entries('function').get(id)?.[kind] ?? 0;
    const heat = model.total > 0 ? Math.max(0, cost / model.total) : 0;
    return shape(
        'g',
        {
            class: 'node',
            tabindex: 0,
            role: 'link',
            'aria-current': central,
            style: `--heat: ${heat}`,
            click: () => go(selecting(id)),
        },
        shape('title', {}, fullName(id)),
        shape('rect', { x: x - width / 2, y, width, height: GRAPH.box, rx: 6 }),
        shape(
            'text',
            { x, y: y + 20 },
            clipped(shortName(id), Math.floor((width - 8) / GRAPH.letter)),
        ),
        shape(
            'text',
            { x, y: y + 37, class: 'minor' },
            `${percentText(cost, model.total) || '0%'} ${kind}`,
        ),
    );
}

/** @param {Model} model @param {Neighbour} call @param {Box} from @param {Box} to @param {number} share */
function graphEdge(model, call, from, to, share) {
    const [top, tip] = [from.y + GRAPH.box, to.y];
    const middle = (top + tip) / 2;
    return shape(
        'g',
        {
            class:
                model.base && call.cost !== call.old
                    ? `edge ${call.cost > call.old ? 'worse' : 'better'}`
                    : 'edge',
        },
        shape('path', {
            d: `M${from.x} ${top}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${tip - 9}`,
            'stroke-width': 1 + 6 * share,
        }),
        shape('polygon', {
            points: `${to.x - 7},${tip - 10} ${to.x + 7},${tip - 10} ${to.x},${tip}`,
        }),
    );
}

/** @param {Model} model @param {Neighbour} call @param {number} x @param {number} y */
function edgeLabels(model, call, x, y) {
    const cost = `${call.estimated ? '~' : ''}${countText(call.cost)}`;
    const times = call.calls === 0 ? '' : `${countText(call.calls)}×`;
    return [
        shape('rect', { x: x - 55, y: y - 13, width: 110, height: 31, class: 'backing' }),
        shape('text', { x, y }, cost),
        shape(
            'text',
            { x, y: y + 14, class: 'minor' },
            model.base ? changeText(call.cost, call.old) : times,
        ),
    ];
}

/** @param {Model} model @param {Neighbour[]} all @param {Box} centre @param {boolean} above */
function graphRow(model, all, centre, above) {
    const calls = all.slice(0, GRAPH.most);
    const pitch = Math.min(240, GRAPH.width / calls.length);
    const y = above ? 2 : GRAPH.height - GRAPH.box - 2;
    return calls.flatMap((call, place) => {
        const offset = place - (calls.length - 1) / 2;
        const box = { x: centre.x + offset * pitch, y, width: pitch - GRAPH.gap };
        const port = { ...centre, x: centre.x + offset * 40 };
        const share = calls[0].cost > 0 ? Math.max(0, call.cost / calls[0].cost) : 0;
        return [
            graphEdge(model, call, above ? box : port, above ? port : box, share),
            graphNode(model, call.id, box, false),
            ...edgeLabels(model, call, box.x, above ? y + GRAPH.box + 20 : y - 34),
        ];
    });
}

/** @param {Model} model @param {number} id */
export function graphDetail(model, id) {
    const centre = { x: GRAPH.width / 2, y: (GRAPH.height - GRAPH.box) / 2, width: 320 };
    const allCallers = neighbours(model, id, 'caller');
    const callers = allCallers.filter((call) => call.id !== id);
    const callees = neighbours(model, id, 'callee').filter((call) => call.id !== id);
    const omission = (/** @type {Neighbour[]} */ calls, /** @type {string} */ what) =>
        calls.length > GRAPH.most &&
        remark(`The ${GRAPH.most} hottest of ${countText(calls.length)} ${what} are drawn.`);
    return element(
        'div',
        {},
        shape(
            'svg',
            { id: 'graph', viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}` },
            ...graphRow(model, callers, centre, true),
            graphNode(model, id, centre, true),
            ...graphRow(model, callees, centre, false),
        ),
        allCallers.length > callers.length && remark('It also calls itself.'),
        omission(callers, 'callers'),
        omission(callees, 'callees'),
    );
}
