// The graph around a function: callers above it, callees below.
/** @import {Model} from '../query/types.js' */
/** @import {Neighbour} from './calls.js' */
import { neighbours } from './calls.js';
import { fullName, instanceOf, profile, shortName } from '../query/data.js';
import { element, shape } from '../widgets/dom.js';
import { changeText, clipped, countText, percentText } from '../widgets/format.js';
import { clippedStart, splitScope } from '../widgets/names.js';
import { go, selecting } from '../query/state.js';
import { RECURSION_TEXT, isInlinedCall, remark } from '../widgets/widgets.js';

const GRAPH = { widest: 1000, height: 460, box: 80, gap: 8, pitch: 140, line: 14, letter: 7.3 };

/** @typedef {{x: number, y: number, width: number}} Box its x is the middle, its y the top */

/** Its scope, its own name on one or two lines, and its instance. @param {number} id @param {number} room */
function nameLines(id, room) {
    const [scope, rest] = splitScope(shortName(id));
    const own = rest.replace(/^::/, '');
    return [
        { text: scope && clippedStart(`${scope}::`, room), minor: true },
        { text: own.slice(0, room), minor: false },
        { text: clipped(own.slice(room), room), minor: false },
        { text: instanceOf(id) && `[${clippedStart(instanceOf(id), room - 2)}]`, minor: false },
    ].filter(({ text }) => text !== '');
}

/** @param {Model} model @param {number} id @param {Box} box @param {boolean} central */
function graphNode(model, id, { x, y, width }, central) {
    const kind = profile.hasCalls ? 'inclusive' : 'self';
    const cost = model.entries('function').get(id)?.[kind] ?? 0;
    const heat = model.total > 0 ? Math.max(0, cost / model.total) : 0;
    const lines = [
        ...nameLines(id, Math.floor((width - 8) / GRAPH.letter)),
        { text: `${percentText(cost, model.total) || '0%'} ${kind}`, minor: true },
    ];
    const top = y + (GRAPH.box - GRAPH.line * lines.length) / 2 - 3;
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
        ...lines.map(({ text, minor }, place) =>
            shape('text', { x, y: top + GRAPH.line * (place + 1), class: minor && 'minor' }, text),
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

/** @param {Model} model @param {Neighbour} call @param {number} callee @param {number} x @param {number} y */
function edgeLabels(model, call, callee, x, y) {
    const cost = call.recursive
        ? 'recursive'
        : `${call.estimated ? '~' : ''}${countText(call.cost)}`;
    const isInlined = model.view === model.whole && isInlinedCall(callee, call.calls);
    const times = isInlined ? 'inlined' : call.calls === 0 ? '' : `${countText(call.calls)}×`;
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

/** @param {Model} model @param {Neighbour[]} calls @param {Box & {id: number}} centre @param {boolean} above */
function graphRow(model, calls, centre, above) {
    const pitch = Math.min(300, (2 * centre.x) / calls.length);
    const y = above ? 2 : GRAPH.height - GRAPH.box - 2;
    return calls.flatMap((call, place) => {
        const offset = place - (calls.length - 1) / 2;
        const box = { x: centre.x + offset * pitch, y, width: pitch - GRAPH.gap };
        const port = { ...centre, x: centre.x + offset * 40 };
        const share = calls[0].cost > 0 ? Math.max(0, call.cost / calls[0].cost) : 0;
        return [
            graphEdge(model, call, above ? box : port, above ? port : box, share),
            graphNode(model, call.id, box, false),
            ...edgeLabels(
                model,
                call,
                above ? centre.id : call.id,
                box.x,
                above ? y + GRAPH.box + 20 : y - 34,
            ),
        ];
    });
}

/** As many boxes as the width has room for. @param {Model} model @param {number} id @param {number} width */
function graphOfWidth(model, id, width) {
    const most = Math.floor(width / GRAPH.pitch);
    const centre = { id, x: width / 2, y: (GRAPH.height - GRAPH.box) / 2, width: 320 };
    const allCallers = neighbours(model, id, 'caller');
    const callers = allCallers.filter((call) => call.id !== id);
    const callees = neighbours(model, id, 'callee').filter((call) => call.id !== id);
    const omission = (/** @type {Neighbour[]} */ calls, /** @type {string} */ what) =>
        calls.length > most &&
        remark(`The ${most} hottest of ${countText(calls.length)} ${what} are drawn.`);
    return element(
        'div',
        {},
        shape(
            'svg',
            { id: 'graph', width, height: GRAPH.height },
            ...graphRow(model, callers.slice(0, most), centre, true),
            graphNode(model, id, centre, true),
            ...graphRow(model, callees.slice(0, most), centre, false),
        ),
        allCallers.length > callers.length && remark('It also calls itself.'),
        [...allCallers, ...callees].some((call) => call.recursive) && remark(RECURSION_TEXT),
        omission(callers, 'callers'),
        omission(callees, 'callees'),
    );
}

/** @param {Model} model @param {number} id */
export function graphDetail(model, id) {
    const box = element('div', {
        'data-fitted': '',
        shown: () => {
            const width = Math.max(3 * GRAPH.pitch, Math.min(GRAPH.widest, box.clientWidth - 24));
            box.replaceChildren(graphOfWidth(model, id, width));
        },
    });
    return box;
}
