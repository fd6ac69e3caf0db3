// From the state to the figures that the panes draw, worked out again only when it changes them.
/** @import {Entry, Grouping, Metric, Model, Ranked, View} from './types.js' */
import { isOwn, obtain, profile, readOwnPaths, readViews } from './data.js';
import { filteredIds } from './filters.js';
import { focusOwnLines } from './focused_lines.js';
import { leadMetric, metricNamed, totalOf, valuesOf } from './metrics.js';
import { narrowView } from './narrow.js';
import { state } from './state.js';
import { costsAt } from './tables.js';

/**
 * Remembers the last result of a function.
 * @template {unknown[]} Arguments, Result
 * @param {(...values: Arguments) => Result} compute
 * @returns {(...values: Arguments) => Result}
 */
export function remembering(compute) {
    /** @type {{values: Arguments, result: Result} | undefined} */
    let last;
    return (...values) => {
        if (!last || last.values.some((value, place) => value !== values[place]))
            last = { values, result: compute(...values) };
        return last.result;
    };
}

/** @param {number} id @returns {Entry} */
export function emptyEntry(id) {
    const costs = { self: 0, inclusive: 0, oldSelf: 0, oldInclusive: 0 };
    return { id, calls: 0, estimated: false, ...costs };
}

/** @param {Metric} metric @param {Ranked} now @param {Ranked | undefined} old */
function joinEntries(metric, now, old) {
    /** @type {Map<number, Entry>} */
    const entries = new Map();
    for (const side of old ? [now, old] : [now]) {
        const self = valuesOf(metric, side);
        const inclusive = valuesOf(metric, side, true);
        side.id.forEach((id, row) => {
            const entry = obtain(entries, id, () => emptyEntry(id));
            entry.estimated ||= side.estimated[row] !== 0;
            entry[side === now ? 'self' : 'oldSelf'] = self[row];
            entry[side === now ? 'inclusive' : 'oldInclusive'] = inclusive[row];
            if (side === now) entry.calls = side.calls[row];
        });
    }
    return entries;
}

/**
 * The own functions, and the library functions that they call. In place of its self cost, one of
 * the latter has the cost of those calls. Unlike a tree, functions and calls are never pruned.
 * @param {Model} model
 */
export function ownEntries({ view, base, metric, entries }) {
    /** @type {Map<number, Entry>} */
    const found = new Map();
    for (const [id, entry] of entries('function'))
        if (isOwn(id)) found.set(id, { ...entry, estimated: false });
    for (const { edges } of base ? [view, base] : [view]) {
        const costs = valuesOf(metric, edges);
        edges.callee.forEach((id, row) => {
            if (isOwn(id) || !isOwn(edges.caller[row])) return;
            const entry = obtain(found, id, () => emptyEntry(id));
            entry[edges === view.edges ? 'self' : 'oldSelf'] += costs[row];
            entry.estimated ||= edges.estimated[row] !== 0;
        });
    }
    return found;
}

/** -1 if the report does not hold it. @param {string} thread @param {string} region */
function findScope(thread, region) {
    return profile.scopes.findIndex(
        (scope) => scope.thread === Number(thread) && scope.region === region,
    );
}

const givenViews = remembering((/** @type {number} */ scope) => readViews('scope', scope));

const inlinedViews = remembering((/** @type {number} */ scope) =>
    readViews('inlined', scope).map(
        (view, side) => view && { ...givenViews(scope)[side], ...view, addsInlines: true },
    ),
);

/** The figures before focus and hide. @param {number} scope @param {string} frames */
const scopeViews = (scope, frames) =>
    profile.addsInlines && frames !== 'called' ? inlinedViews(scope) : givenViews(scope);

const narrowedViews = remembering(
    /** @param {(View | null)[]} views @param {string} focus @param {string} hide */
    (views, focus, hide) =>
        views.map((view) => view && narrowView(view, filteredIds(focus), filteredIds(hide))),
);

const scopeOwnPaths = remembering(readOwnPaths);

/** Hiding changes no own line. */
const ownTablesOf = remembering(
    /** @param {number} scope @param {string} focus @param {View} view */
    (scope, focus, view) => {
        const ids = new Set(filteredIds(focus));
        if (ids.size === 0 || !view.ownLines) return view;
        const paths = scopeOwnPaths(scope);
        return paths && focusOwnLines(paths, ids, costsAt(view.totals.costs, 0));
    },
);

const buildModel = remembering(
    /**
     * @param {number} scope @param {string} frames @param {string} focus @param {string} hide
     * @param {Metric} metric
     * @returns {Model | null}
     */
    (scope, frames, focus, hide, metric) => {
        const views = scopeViews(scope, frames);
        const [whole, wholeBase] = views;
        const [view, base] = narrowedViews(views, focus, hide);
        if (!whole || !view) return null;
        /** @type {Map<Grouping, Map<number, Entry>>} */
        const joined = new Map();
        const entries = (/** @type {Grouping} */ grouping) =>
            obtain(joined, grouping, () => joinEntries(metric, view[grouping], base?.[grouping]));
        return {
            metric,
            ownFrames: profile.hasOwnFrames !== 0 && frames === '',
            view,
            base,
            whole,
            wholeBase,
            own: () => ownTablesOf(scope, focus, view),
            total: totalOf(metric, view),
            entries,
        };
    },
);

/** The chosen thread and region without inlined frames, unless the report was made with them. */
export const calledView = () => givenViews(findScope(state.thread, state.region))[0];

export const holdsScope = () => findScope(state.thread, state.region) >= 0;

/** Null if the report has no figures for the chosen thread and region. */
export function currentModel(frames = state.frames) {
    const scope = findScope(state.thread, state.region);
    const named = metricNamed(state.event);
    const metric = named?.additive ? named : leadMetric;
    return scope < 0 ? null : buildModel(scope, frames, state.focus, state.hide, metric);
}
