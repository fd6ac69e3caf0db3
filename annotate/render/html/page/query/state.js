// Everything that the user has chosen, kept in the URL's fragment.
import { fileOf, fullName, labelText, objectOf, profile, rowNumbers } from './data.js';

const DEFAULTS = {
    pane: 'overview',
    event: '',
    thread: '',
    region: '',
    frames: '', // own ones if there are any, 'all', or 'called' for all but the inlined ones
    fn: '',
    line: '', // FILE.LINE
    path: '', // the one on which `fn` was selected, written as `zoom` is
    detail: 'calls',
    file: '', // in the detail by file
    group: 'function',
    within: '', // GROUPING.ID
    search: '',
    sort: '', // TABLE.COLUMN.DIRECTION, with commas between tables
    focus: '', // these two are lists of terms, as filters.js has them
    hide: '',
    inverted: '',
    zoom: '', // as pathText in paths.js writes it
    site: '',
    object: '', // of the data pane: KIND NAME
    theme: '',
    split: '', // the first side's percentage
};

/** @typedef {typeof DEFAULTS} State */
export const state = { ...DEFAULTS };
const STATE_KEYS = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));

export function readState() {
    const given = new URLSearchParams(location.hash.slice(1));
    for (const key of STATE_KEYS) state[key] = given.get(key) ?? DEFAULTS[key];
}

/** @param {Partial<State>} changes */
export function stateUrl(changes) {
    const next = { ...state, ...changes };
    const chosen = STATE_KEYS.filter((key) => next[key] !== DEFAULTS[key]);
    return `#${new URLSearchParams(chosen.map((key) => [key, next[key]]))}`;
}

/** Reads the state after Back or Forward, which leave the theme and the split alone. */
export function readEarlierState() {
    const { theme, split } = state;
    readState();
    history.replaceState(
        null,
        '',
        stateUrl({ theme: theme || state.theme, split: split || state.split }),
    );
    readState();
}

export const redraw = () => dispatchEvent(new Event('redraw'));

/** @param {Partial<State>} changes @param {boolean} minor whether Back should skip this step */
export function go(changes, minor = false) {
    const url = stateUrl(changes);
    if (url === stateUrl({})) return;
    history[minor ? 'replaceState' : 'pushState'](null, '', url);
    redraw();
}

/** The function ids in a list such as "3.14". @param {string} text */
export function functionIds(text) {
    return (text.match(/\d+/g) ?? []).map(Number).filter((id) => id < profile.functions.count);
}

/** -1 if there is none. */
export const selectedFunction = () => functionIds(state.fn)[0] ?? -1;

/** The changes that select a function. @param {number} id */
export const selecting = (id) => ({ fn: String(id), line: '', path: '', file: '' });

/** A search may hold the ellipsis of a shortened name. @param {string} search */
const searchedText = (search) => search.replace(/…/g, '').trim().toLowerCase();

/** @param {string} text */
export const matchesSearch = (text) => text.toLowerCase().includes(searchedText(state.search));

/**
 * The functions with the text in their full or shown name. If it has a dot or is in no name, also
 * those with it in the name of their file or object.
 * @param {string} search
 */
export function searchMatches(search) {
    const wanted = searchedText(search);
    const has = (/** @type {string} */ text) => text.toLowerCase().includes(wanted);
    const ids = rowNumbers(profile.functions.count);
    const named = ids.filter((id) => has(fullName(id)) || has(labelText(id)));
    if (named.length > 0 && !wanted.includes('.')) return new Set(named);
    const isIn = (/** @type {string} */ path) => has(path.slice(path.lastIndexOf('/') + 1));
    return new Set([...named, ...ids.filter((id) => isIn(fileOf(id)) || isIn(objectOf(id)))]);
}

/** @type {{search: string, ids: Set<number>} | undefined} */
let lastSearch;

/** An empty search matches all. @param {number} id */
export function functionMatchesSearch(id) {
    if (state.search === '') return true;
    if (lastSearch?.search !== state.search)
        lastSearch = { search: state.search, ids: searchMatches(state.search) };
    return lastSearch.ids.has(id);
}
