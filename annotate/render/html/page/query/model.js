// From the state to the figures that the panes draw, worked out again only when it changes them.
/** @import {Entry, Grouping, Metric, Model, Ranked} from './types.js' */
import { obtain, profile, readViews } from './data.js';
import { metricNamed, metrics, totalOf, valuesOf } from './metrics.js';
import { narrowView } from './narrow.js';
import { functionIds, state } from './state.js';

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

/** -1 if the report does not hold it. @param {string} thread @param {string} region */
function findScope(thread, region) {
    return profile.scopes.findIndex(
        (scope) => scope.thread === Number(thread) && scope.region === region,
    );
}

const scopeViews = remembering(readViews);

const narrowedViews = remembering(
    /** @param {number} scope @param {string} focus @param {string} hide */
    (scope, focus, hide) =>
        scopeViews(scope).map(
            (view) => view && narrowView(view, functionIds(focus), functionIds(hide)),
        ),
);

const buildModel = remembering(
    /**
     * @param {number} scope @param {string} focus @param {string} hide @param {Metric} metric
     * @returns {Model | null}
     */
    (scope, focus, hide, metric) => {
        const [whole, wholeBase = null] = scopeViews(scope);
        const [view, base = null] = narrowedViews(scope, focus, hide);
        if (!whole || !view) return null;
        /** @type {Map<Grouping, Map<number, Entry>>} */
        const joined = new Map();
        const entries = (/** @type {Grouping} */ grouping) =>
            obtain(joined, grouping, () => joinEntries(metric, view[grouping], base?.[grouping]));
        return { metric, view, base, whole, wholeBase, total: totalOf(metric, view), entries };
    },
);

/** Null if the report has no figures for the chosen thread and region. */
export function currentModel() {
    const scope = findScope(state.thread, state.region);
    const named = metricNamed(state.event);
    const metric = named?.additive ? named : metrics[0];
    return scope < 0 ? null : buildModel(scope, state.focus, state.hide, metric);
}
