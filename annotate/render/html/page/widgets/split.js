// Two sides, with a divider that the pointer and the arrow keys move.
import { element } from './dom.js';
import { go, state } from '../query/state.js';

const SPLIT = { least: 15, most: 85, step: 5 }; // in percent

/** @param {number} percent */
const limitedSplit = (percent) => Math.round(Math.max(SPLIT.least, Math.min(SPLIT.most, percent)));

/** @param {HTMLElement} first @param {HTMLElement} second @param {number} usual the first one's percentage */
export function splitSides(first, second, usual) {
    let percent = limitedSplit(Number(state.split) || usual);
    const keep = (/** @type {number} */ chosen) =>
        go({ split: String(limitedSplit(chosen)) }, true);
    /** @type {HTMLElement} */
    const divider = element('div', {
        class: 'divider',
        role: 'separator',
        tabindex: 0,
        'data-key': 'divider',
        'aria-label': 'The split between the sides',
        'aria-valuenow': percent,
        pointerdown: (event) => divider.setPointerCapture(event.pointerId),
        pointermove: ({ pointerId, clientX, clientY }) => {
            if (!divider.hasPointerCapture(pointerId)) return;
            const { left, top, width, height } = sides.getBoundingClientRect();
            const isStacked = divider.offsetWidth > divider.offsetHeight;
            percent = limitedSplit(
                100 * (isStacked ? (clientY - top) / height : (clientX - left) / width),
            );
            sides.style.setProperty('--split', `${percent}%`);
        },
        pointerup: () => keep(percent),
        keydown: (event) => {
            if (event.altKey || !event.key.startsWith('Arrow')) return;
            event.preventDefault();
            keep(percent + (/Left|Up/.test(event.key) ? -SPLIT.step : SPLIT.step));
        },
    });
    const sides = element(
        'div',
        { class: 'split', style: `--split: ${percent}%` },
        first,
        divider,
        second,
    );
    return sides;
}
