// Everything that the user has chosen, kept in the URL's fragment.
import { fullName, profile, shortName } from './data.js';

const DEFAULTS = {
    pane: 'overview',
    event: '',
    thread: '',
    region: '',
    frames: '', // own ones if there are any, 'all', or 'called' for all but the inlined ones
    fn: '',
    line: '', // FILE.LINE
    detail: 'calls',
    group: 'function',
    within: '', // GROUPING.ID
    search: '',
    sort: '', // TABLE.COLUMN.DIRECTION, with commas between tables
    focus: '',
    hide: '',
    inverted: '',
    zoom: '', // as pathText in paths.js writes it
    site: '',
    theme: '',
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

export const redraw = () => dispatchEvent(new Event('popstate'));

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
export const selecting = (id) => ({ fn: String(id), line: '' });

/** Adds a function to a filter, or takes it out. @param {'focus' | 'hide'} filter @param {number} id */
export function toggleFilter(filter, id) {
    const ids = new Set(functionIds(state[filter]));
    if (!ids.delete(id)) ids.add(id);
    go({ [filter]: [...ids].join('.'), zoom: '' });
}

/** @param {string} text */
export const matchesSearch = (text) => text.toLowerCase().includes(state.search.toLowerCase());

/** By either of its names, as in patterns. @param {number} id */
export const functionMatchesSearch = (id) => [fullName(id), shortName(id)].some(matchesSearch);
