// The keyboard. body.html's help lists the keys.
import { toggleFilter } from './query/filters.js';
import { searchBox, showHelp, switchTheme } from './frame.js';
import { copyName } from './widgets/names.js';
import { boxIn, firstStop, stopsIn } from './place.js';
import { go, selectedFunction, state } from './query/state.js';

const SCROLL_STEP = 40;

/** Moves within the side that has the keyboard, or scrolls it if there is nowhere to go. @param {1 | -1} step */
function moveFocus(step) {
    const focused = document.activeElement ?? document.body;
    const box = focused.closest('[data-scroll]') ?? boxIn(focused.closest('.side'));
    if (!box) return;
    const stops = stopsIn(box);
    const place = stops.findIndex((stop) => stop.contains(focused));
    const next = place < 0 ? firstStop(box) : stops[place + step];
    if (next) next.focus();
    else box.scrollBy(0, step * SCROLL_STEP);
}

/** Takes a step, and gives the keyboard to what it shows. @param {Partial<typeof state>} changes @param {string} side */
function enter(changes, side = '') {
    go(changes);
    const box = boxIn(document.getElementById(side));
    (box?.querySelector('canvas') ?? box)?.focus({ preventScroll: true });
}

/** @param {string} detail */
const enterDetail = (detail) => enter({ pane: 'functions', detail }, 'detail');

function backOut() {
    if (state.search !== '') go({ search: '' });
    else if (state.zoom !== '') go({ zoom: '' });
    else go({ focus: '', hide: '' });
}

/** @param {'focus' | 'hide'} filter */
function filterSelection(filter) {
    if (selectedFunction() >= 0) toggleFilter(filter, String(selectedFunction()));
}

/** @type {Record<string, () => void>} */
const KEY_ACTIONS = {
    '/': () => searchBox.select(),
    '?': showHelp,
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    s: () => enterDetail('source'),
    b: () => enterDetail('files'),
    c: () => enterDetail('calls'),
    g: () => enterDetail('graph'),
    f: () => filterSelection('focus'),
    h: () => filterSelection('hide'),
    i: () => go({ inverted: state.inverted ? '' : '1', zoom: '' }),
    t: switchTheme,
    y: () => selectedFunction() >= 0 && copyName(selectedFunction()),
    Escape: backOut,
};

/** @param {KeyboardEvent} event @param {string[]} panes */
function actionFor({ key, target }, panes) {
    const focused = /** @type {Element} */ (target);
    if (focused === searchBox) {
        if (key === 'Escape') return () => (searchBox.blur(), go({ search: '' }));
        return key === 'Enter' || key === 'ArrowDown' ? KEY_ACTIONS.ArrowDown : undefined;
    }
    // A menu keeps its arrows, but would take a digit or a letter for the start of a choice.
    if (focused.closest('dialog[open]') || (focused.closest('select') && key.length > 1))
        return undefined;
    if (key === 'Enter' && focused.matches('[tabindex]'))
        return () => focused.dispatchEvent(new Event('click'));
    const pane = panes[Number(key) - 1];
    return pane ? () => enter({ pane }) : KEY_ACTIONS[key];
}

/** @param {string[]} panes */
export function listenToKeys(panes) {
    document.addEventListener('keydown', (event) => {
        if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
        const action = actionFor(event, panes);
        if (!action) return;
        event.preventDefault();
        action();
    });
}
