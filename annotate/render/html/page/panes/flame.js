// The flame graph's pane: zoom, the pointer and the keyboard.
/** @import {Frame} from './flame_canvas.js' */
/** @import {Path} from '../query/paths.js' */
/** @import {Model} from '../query/types.js' */
import { labelText, profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { FRAME_HEIGHT, layOutFrames, paintFrames } from './flame_canvas.js';
import { changeText, countText, percentText } from '../widgets/format.js';
import { valuesOf } from '../query/metrics.js';
import { followPath, matchedCost, pathText, rootPath } from '../query/paths.js';
import { functionMatchesSearch, go, selecting, state } from '../query/state.js';
import { directionSwitcher, link, pathRemarks, quiet, remark } from '../widgets/widgets.js';

/** @param {Model} model @param {Path} path */
function describePath({ metric, total, base }, path) {
    const mark = profile.estimatedPaths || metric.estimate ? '~' : '';
    const change = base ? `, ${changeText(path.cost, path.old)}` : '';
    const name = path.fn < 0 ? 'all' : labelText(path.fn);
    return `${name}: ${mark}${countText(path.cost)} ${metric.name} (${percentText(path.cost, total)})${change}`;
}

/** @param {Path} path @param {string} key */
function pathInDirection(path, key) {
    const siblings = path.parent?.children() ?? [];
    if (key === 'ArrowUp') return path.parent;
    if (key === 'ArrowDown') return path.children()[0];
    return siblings[siblings.indexOf(path) + (key === 'ArrowLeft' ? -1 : 1)];
}

/** A library call opens. @param {Path} path */
function zoomTo(path) {
    const selection = path.fn < 0 ? {} : { ...selecting(path.fn), path: pathText(path) };
    go({ zoom: pathText(path.call?.opened ?? path), ...selection });
}

/** @param {Model} model @param {Path} zoomed @param {HTMLElement} status */
function flameCanvas(model, zoomed, status) {
    /** @type {Frame[]} */
    let frames = [];
    let pointed = zoomed;
    const cursor = element('div', { class: 'cursor' });
    const pointAt = (/** @type {Frame | undefined} */ frame) => {
        if (!frame) return;
        pointed = frame.path;
        status.textContent = describePath(model, pointed);
        cursor.style.cssText = `left: ${frame.x}px; top: ${frame.level * FRAME_HEIGHT}px; width: ${frame.width}px`;
    };
    const frameUnder = (/** @type {MouseEvent} */ { offsetX, offsetY }) =>
        frames.find(
            ({ level, x, width }) =>
                level === Math.floor(offsetY / FRAME_HEIGHT) && x <= offsetX && offsetX < x + width,
        );
    const canvas = element('canvas', {
        id: 'flame',
        tabindex: 0,
        'data-key': 'flame',
        'data-fitted': '',
        'aria-label': 'Flame graph. The arrow keys move, and Enter zooms.',
        mousemove: (event) => pointAt(frameUnder(event)),
        click: (event) => {
            const frame = frameUnder(event);
            if (frame) zoomTo(frame.path);
        },
        keydown: (event) => {
            if (event.altKey || (event.key !== 'Enter' && !event.key.startsWith('Arrow'))) return;
            event.preventDefault();
            if (event.key === 'Enter') return zoomTo(pointed);
            const next = pathInDirection(pointed, event.key);
            pointAt(frames.find(({ path }) => path === next));
            cursor.scrollIntoView({ block: 'nearest' });
        },
        // The width is known only once it is in the page.
        shown: () => {
            frames = layOutFrames(zoomed, canvas.clientWidth);
            paintFrames(canvas, frames, zoomed, model.base !== null);
            pointAt(frames.find(({ path }) => path === zoomed));
        },
    });
    return element('div', { class: 'flame' }, canvas, cursor);
}

/** @param {Model} model */
function flameLegend(model) {
    if (state.search !== '') {
        const matched = matchedCost(model, functionMatchesSearch);
        return `${percentText(matched, model.total) || 'Nothing'} matched`;
    }
    if (model.base) return 'Red grew, blue shrank; paths that are gone are in the call tree';
    if (!model.ownFrames)
        return `${profile.hasOwnFrames ? 'Libraries' : 'Shared libraries'} are blue`;
    return `A blue frame is a whole library call${state.inverted ? '' : '; click one with ▸ to open it'}`;
}

/** @param {Model} model */
export function flamePane(model) {
    const zoomed = followPath(rootPath(model, state.inverted !== ''), state.zoom);
    const status = element('span', { id: 'flame-status', class: 'status', 'aria-live': 'polite' });
    const tools = [
        directionSwitcher(),
        zoomed.depth > 0 && link({ zoom: '' }, 'Reset zoom'),
        status,
        quiet(flameLegend(model)),
    ];
    const negative = valuesOf(model.metric, model.view.tree).some((cost) => cost < 0);
    const obstacle = negative
        ? 'Some costs are negative, and cannot be drawn as widths.'
        : zoomed.cost === 0 && 'There is no cost to draw.';
    return element(
        'div',
        { class: 'side' },
        element('div', { class: 'tools' }, ...tools),
        element(
            'div',
            { 'data-scroll': 'flame' },
            ...pathRemarks(model),
            obstacle ? remark(obstacle) : flameCanvas(model, zoomed, status),
        ),
    );
}
