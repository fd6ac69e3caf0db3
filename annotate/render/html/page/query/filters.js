// The page's focus and hide. Each is a list of terms with dots between: a function's id, "file-N" or
// "object-N" with a place in the strings, or "search-TEXT".
import { labelText, profile, rowNumbers } from './data.js';
import { functionIds, go, searchMatches, state } from './state.js';

/** @typedef {'focus' | 'hide'} Filter */

/** @param {string} text */
export const searchTerm = (text) => `search-${encodeURIComponent(text).replace(/\./g, '%2E')}`;

/** @param {string} term @returns {{text: string, isPath?: boolean, ids: number[]}} */
export function readTerm(term) {
    const [, kind, value] = term.match(/^(\w+)-(.*)/) ?? [];
    if (kind === 'search') {
        const text = new URLSearchParams(`text=${value}`).get('text') ?? '';
        return { text: `“${text}”`, ids: [...searchMatches(text)] };
    }
    if (kind === 'file' || kind === 'object') {
        const { count, [kind]: places } = profile.functions;
        const ids = rowNumbers(count).filter((id) => places[id] === Number(value));
        return { text: profile.strings[Number(value)], isPath: true, ids };
    }
    const ids = functionIds(term).slice(0, 1);
    return { text: ids.map(labelText).join(), ids };
}

/** Those that stand for any function. @param {string} list */
export const termsOf = (list) => list.split('.').filter((term) => readTerm(term).ids.length > 0);

/** @param {string} list */
export const filteredIds = (list) => list.split('.').flatMap((term) => readTerm(term).ids);

/**
 * Adds a term to a filter, or takes it out.
 * @param {Filter} filter @param {string} term @param {Partial<typeof state>} also
 */
export function toggleFilter(filter, term, also = {}) {
    const terms = new Set(termsOf(state[filter]));
    if (!terms.delete(term)) terms.add(term);
    go({ [filter]: [...terms].join('.'), zoom: '', ...also });
}
