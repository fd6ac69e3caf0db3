// Reads the JSON elements of the page.
/** @import {OwnPaths, Profile, View} from './types.js' */

/** @param {string} id */
const readJson = (id) => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** @param {(number | [number])[]} packed where [N] is N zeros @param {number} count */
function unpackColumn(packed, count) {
    const column = new Float64Array(count);
    let at = 0;
    for (const item of packed) {
        if (typeof item === 'number') column[at++] = item;
        else at += item[0];
    }
    return column;
}

/** Turns the columns of each table in an object into typed arrays. @param {any} holder */
function unpackTables(holder) {
    for (const packed of Object.values(holder ?? {})) {
        if (!packed?.costs) continue;
        const unpack = (/** @type {any} */ column) => unpackColumn(column, packed.count);
        for (const key of Object.keys(packed)) {
            if (key === 'costs') packed.costs = packed.costs.map(unpack);
            else if (key !== 'count') packed[key] = unpack(packed[key]);
        }
    }
    return holder;
}

/** @type {Profile} */
export const profile = unpackTables(readJson('profile'));

/**
 * The view of a scope and that of the base, where they exist. An inlined one lacks the heap and
 * own lines.
 * @param {'scope' | 'inlined'} kind @param {number} scope @returns {(View | null)[]}
 */
export const readViews = (kind, scope) => readJson(`${kind}-${scope}`).map(unpackTables);

/** Null if the scope's own lines cannot follow a focus. @param {number} scope @returns {OwnPaths | null} */
export function readOwnPaths(scope) {
    const tables = unpackTables(readJson(`own-paths-${scope}`));
    return tables?.paths ? tables : null;
}

/** @param {number} id */
export const fullName = (id) => profile.strings[profile.functions.name[id]];
/** @param {number} id */
export const shortName = (id) => profile.strings[profile.functions.short[id]];
/** What tells it from the other functions of its short name, if any. @param {number} id */
export const instanceOf = (id) => profile.strings[profile.functions.instance[id]];
/** The name as it is shown. @param {number} id */
export const labelText = (id) => shortName(id) + (instanceOf(id) && ` [${instanceOf(id)}]`);
/** @param {number} id */
export const fileOf = (id) => profile.strings[profile.functions.file[id]];
/** @param {number} id */
export const objectOf = (id) => profile.strings[profile.functions.object[id]];

/** @param {number} id */
export const isOwn = (id) => profile.functions.own[id] === 1;

/** @param {number} id */
export const isInSharedLibrary = (id) => /\.so($|\.)/.test(objectOf(id));

/** Whether it stands for callees too small to keep. @param {number} id */
export const isSmallCallees = (id) => fullName(id) === '(small callees)';

/** By name, file and object, as the commands break ties. @param {number} a @param {number} b */
export function compareFunctions(a, b) {
    const textOf = [fullName, fileOf, objectOf].find((text) => text(a) !== text(b));
    return textOf ? (textOf(a) < textOf(b) ? -1 : 1) : a - b;
}

/** The id of a row that filters add. @param {string} name */
export function functionNamed(name) {
    const place = profile.strings.indexOf(name);
    return profile.functions.name.indexOf(place);
}

/** @param {number} count */
export const rowNumbers = (count) => Array.from({ length: count }, (_, row) => row);

/**
 * Finds a map's value, or adds one.
 * @template Key, Value
 * @param {Map<Key, Value>} map @param {Key} key @param {() => Value} make
 */
export function obtain(map, key, make) {
    let value = map.get(key);
    if (value === undefined) map.set(key, (value = make()));
    return value;
}
