// Where the reader is: what is scrolled, and what has the keyboard. Each step draws the pane anew, so
// the place is noted before and found again after.
import { byId } from './widgets/dom.js';

/** @param {string} selector @param {ParentNode} within */
const findAll = (selector, within = document) =>
    /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** What the arrow keys step through. @param {Element} box */
export const stopsIn = (box) => findAll('tr[tabindex], .more:not([hidden]), .node, canvas', box);

/** The selected row of a list, or else the first stop. @param {Element} box @returns {HTMLElement | undefined} */
export function firstStop(box) {
    const stops = stopsIn(box);
    return stops.find((stop) => stop.matches('.side [aria-current]')) ?? stops[0];
}

/** The first box that scrolls, in the pane or in a part of it. @param {Element | null} part */
export const boxIn = (part) => findAll('[data-scroll]', part ?? byId('pane'))[0];

export function notePlace() {
    const focused = /** @type {HTMLElement} */ (document.activeElement ?? document.body);
    return {
        focused,
        key: focused.dataset.key,
        table: focused.closest('[data-table]')?.id ?? '',
        side: focused.closest('.side')?.id ?? '',
        scrolled: new Map(
            findAll('[data-scroll]').map((box) => [
                box.dataset.scroll,
                [box.scrollLeft, box.scrollTop],
            ]),
        ),
    };
}

/** @typedef {ReturnType<typeof notePlace>} Place */

/** If what had the focus is gone, the nearest thing to it takes over. @param {Place} place */
function restoreFocus({ focused, key, table, side }) {
    if (focused.isConnected) return;
    const box = boxIn(document.getElementById(side));
    const rows = document.getElementById(table);
    const heir =
        findAll('[data-key]').find((node) => node.dataset.key === key) ??
        (rows && firstStop(rows)) ??
        (box && !focused.matches('[data-scroll]') && box.closest('.side')
            ? firstStop(box)
            : null) ??
        box;
    heir?.focus({ preventScroll: true });
}

/** A box that was not there before opens at its hottest or selected row. @param {Place} place */
export function restorePlace(place) {
    for (const box of findAll('[data-scroll]')) {
        box.tabIndex = 0;
        const [left, top] = place.scrolled.get(box.dataset.scroll) ?? [];
        const row = box.querySelector('[data-reveal]') ?? box.querySelector('tr[aria-current]');
        if (top !== undefined) box.scrollTo(left, top);
        else if (!box.matches('.sheet')) row?.scrollIntoView({ block: 'center' });
    }
    restoreFocus(place);
}
