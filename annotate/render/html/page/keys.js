// The keyboard. body.html's help lists the keys.
import { searchBox, showHelp, switchTheme } from './frame.js';
import { go, selectedFunction, state, toggleFilter } from './query/state.js';

/** Moves within the focused table, or enters the pane. @param {1 | -1} step */
function moveFocus(step) {
    const row = document.activeElement?.closest('tr[tabindex]');
    const neighbour = step > 0 ? row?.nextElementSibling : row?.previousElementSibling;
    const entry =
        document.querySelector('.side tr[tabindex][aria-current]') ??
        document.querySelector('#pane [tabindex="0"]');
    /** @type {HTMLElement | null | undefined} */ (row ? neighbour : entry)?.focus();
}

function backOut() {
    if (state.search !== '') go({ search: '' });
    else if (state.zoom !== '') go({ zoom: '' });
    else go({ focus: '', hide: '' });
}

/** @param {'focus' | 'hide'} filter */
function filterSelection(filter) {
    if (selectedFunction() >= 0) toggleFilter(filter, selectedFunction());
}

/** @type {Record<string, () => void>} */
const KEY_ACTIONS = {
    '/': () => searchBox.select(),
    '?': showHelp,
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    s: () => go({ pane: 'functions', detail: 'source' }),
    c: () => go({ pane: 'functions', detail: 'calls' }),
    g: () => go({ pane: 'functions', detail: 'graph' }),
    f: () => filterSelection('focus'),
    h: () => filterSelection('hide'),
    i: () => go({ inverted: state.inverted ? '' : '1', zoom: '' }),
    t: switchTheme,
    Escape: backOut,
};

/** @param {KeyboardEvent} event @param {string[]} panes */
function actionFor({ key, target }, panes) {
    const focused = /** @type {Element} */ (target);
    if (focused === searchBox) {
        if (key === 'Escape') return () => (searchBox.blur(), go({ search: '' }));
        return key === 'Enter' || key === 'ArrowDown' ? KEY_ACTIONS.ArrowDown : undefined;
    }
    if (focused.closest('select, dialog[open]')) return undefined;
    if (key === 'Enter' && focused.matches('[tabindex]'))
        return () => focused.dispatchEvent(new Event('click'));
    const pane = panes[Number(key) - 1];
    return pane ? () => go({ pane }) : KEY_ACTIONS[key];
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
