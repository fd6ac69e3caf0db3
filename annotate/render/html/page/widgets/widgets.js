// The cells, links and boxes that the panes share.
/** @import {Child} from './dom.js' */
/** @import {State} from '../query/state.js' */
/** @import {Column} from './table.js' */
/** @import {Model, View} from '../query/types.js' */
import { isSmallCallees, labelText, profile, shortName } from '../query/data.js';
import { element } from './dom.js';
import { filteredIds } from '../query/filters.js';
import { baseName, changeText, countText, growthText, percentText } from './format.js';
import { callIsInCycle } from '../query/grouping.js';
import { valuesOf } from '../query/metrics.js';
import { currentModel } from '../query/model.js';
import { functionLabel } from './names.js';
import { functionsAtLine } from '../query/own_lines.js';
import { go, selecting, state, stateUrl } from '../query/state.js';

/** @param {string} text */
export const quiet = (text) => element('span', { class: 'quiet' }, text);

/** @param {string} text */
export const remark = (text) => element('p', { class: 'quiet' }, text);

/** @param {string} text */
export const verdictLabel = (text) => element('span', { class: 'verdict', title: text }, text);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) =>
    element('section', { class: 'card' }, element('h2', {}, title), ...children);

/** @param {string} label @param {string} value @param {Child} note */
export function figure(label, value, note) {
    const parts = [quiet(label), element('strong', {}, value), element('small', {}, note)];
    return element('div', { class: 'figure', 'data-figure': label }, ...parts);
}

/** @param {Partial<State>} changes @param {string} text @param {boolean} current */
export function link(changes, text, current = false) {
    const click = (/** @type {MouseEvent} */ event) => {
        event.stopPropagation();
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(changes);
    };
    const href = stateUrl(changes);
    const key = `${Object.keys(changes)} ${text}`;
    return element('a', { href, click, 'aria-current': current, 'data-key': key }, text);
}

/** Links that choose among the values of one key. @param {keyof State} key @param {string[][]} choices @param {Partial<State>} also */
export function switcher(key, choices, also = {}) {
    const links = choices.map(([value, text]) =>
        link({ [key]: value, ...also }, text, state[key] === value),
    );
    return element('nav', { class: 'switcher' }, ...links);
}

export function directionSwitcher() {
    const choices = [
        ['', 'Top-down'],
        ['1', 'Inverted'],
    ];
    return switcher('inverted', choices, { zoom: '' });
}

/** @param {string} text @param {string} title @param {() => void} click @param {boolean} pressed */
export const button = (text, title, click, pressed = false) =>
    element('button', { title, click, 'data-key': title, 'aria-pressed': pressed }, text);

/** @param {number} file @param {number} line */
export function lineName(file, line) {
    return line === 0 ? '' : `${baseName(profile.strings[file])}:${line}`;
}

/** @param {number} id */
export const openFunction = (id) => go({ ...selecting(id), pane: 'functions' });

/** The changes that show a line. @param {number} id @param {number} file @param {number} line */
export function showingLine(id, file, line) {
    return { ...selecting(id), line: `${file}.${line}`, pane: 'functions', detail: 'source' };
}

/**
 * The changes that show an own line, in the function in which it costs most. That can be an inlined
 * one, so they also choose inlined frames. If filters have left it in none, `name` finds its function.
 * @param {Model} model @param {number} file @param {number} line @returns {Partial<State>}
 */
export function showingOwnLine(model, file, line, name = '') {
    const frames = state.frames === 'called' ? '' : state.frames;
    const [first] = functionsAtLine(
        (currentModel(frames) ?? model).whole,
        model.metric,
        file,
        line,
    );
    const id =
        first?.id ??
        model.whole.function.id.find(
            (fn) => profile.functions.file[fn] === file && shortName(fn) === name,
        );
    return id !== undefined ? { ...showingLine(id, file, line), frames } : {};
}

/** A count over a bar of its share. @param {number} value @param {number} whole @param {boolean} estimated */
export function costCell(value, whole, estimated = false) {
    const cell = element(
        'span',
        { class: value === 0 ? 'cost quiet' : 'cost' },
        element('span', {}, `${estimated ? '~' : ''}${countText(value)}`),
        element('small', {}, percentText(value, whole)),
    );
    cell.style.setProperty('--share', `${whole > 0 ? (100 * value) / whole : 0}%`);
    return cell;
}

/** @param {number} now @param {number} old */
export function changeCell(now, old) {
    return element(
        'span',
        { class: `cost ${now > old ? 'worse' : now < old ? 'better' : 'quiet'}` },
        element('span', {}, changeText(now, old)),
        element('small', {}, growthText(now, old)),
    );
}

/**
 * A column of costs, followed in a comparison by one of changes.
 * @template Row
 * @param {Model} model
 * @param {string} title
 * @param {(row: Row) => [number, number, boolean?]} read the cost, the base's, and whether it is estimated
 * @returns {Column<Row>[]}
 */
export function costColumns(model, title, read) {
    const guessed = Boolean(model.metric.estimate);
    /** @type {Column<Row>} */
    const cost = {
        title,
        key: (row) => read(row)[0],
        cell: (row) => costCell(read(row)[0], model.total, guessed || read(row)[2]),
    };
    /** @type {Column<Row>} */
    const change = {
        title: `Δ ${title}`,
        key: (row) => Math.abs(read(row)[0] - read(row)[1]),
        cell: (row) => changeCell(read(row)[0], read(row)[1]),
    };
    return model.base ? [cost, change] : [cost];
}

/** @template Row @param {string} title @param {(row: Row) => number} read @returns {Column<Row>} */
export function countColumn(title, read) {
    return { title, key: read, cell: (row) => (read(row) === 0 ? '' : countText(read(row))) };
}

/** @template Row @param {(row: Row) => number} idOf @returns {Column<Row>} */
export function functionColumn(idOf, title = 'Function') {
    return {
        title,
        kind: 'name',
        key: (row) => labelText(idOf(row)).toLowerCase(),
        cell: (row) => functionLabel(idOf(row)),
    };
}

const INLINED_TEXT = 'It ran as a copy in its caller, so there was no call to count.';
export const RECURSION_TEXT =
    'A recursive call ran, but has no cost of its own: that is counted once, in the outermost call.';

/**
 * @param {View} view @param {number} caller @param {number} callee
 * @param {number} cost of the first event, which any other call has
 */
export const isRecursiveCall = (view, caller, callee, cost) =>
    cost === 0 && callIsInCycle(view, caller, callee);

/** Inlined code is never called. @param {number} callee @param {number} calls */
export const isInlinedCall = (callee, calls) =>
    calls === 0 && profile.functions.inlined[callee] === 1 && state.frames !== 'called';

/**
 * @template Row @param {Model} model
 * @param {(row: Row) => [number, number]} read the callee and the count @returns {Column<Row>}
 */
export function callsColumn(model, read) {
    const counts = countColumn('Calls', (/** @type {Row} */ row) => read(row)[1]);
    // After a focus or a hide, 0 can also stand for an unknown count.
    const isInlined = (/** @type {Row} */ row) =>
        model.view === model.whole && isInlinedCall(...read(row));
    const inlined = () => element('span', { class: 'quiet', title: INLINED_TEXT }, 'inlined');
    return { ...counts, cell: (row) => (isInlined(row) ? inlined() : counts.cell(row)) };
}

/** Why a function has no figures here, or '' if it has. @param {Model} model @param {number} id */
export function absenceText({ view, whole, base }, id) {
    if (view.function.id.includes(id)) return '';
    if (whole.function.id.includes(id))
        return filteredIds(state.hide).includes(id)
            ? 'It is hidden.'
            : 'It did not run under the focus.';
    if (base?.function.id.includes(id)) return 'It ran only in the base.';
    const scope = [
        state.thread && `thread ${state.thread}`,
        state.region && `region ${state.region}`,
    ];
    const place = scope.filter(Boolean).join(' and ');
    if (state.frames === 'called' && profile.functions.inlined[id])
        return `It was not called${place && ` in ${place}`}. These frames count inlined code with its caller.`;
    return `It did not run in ${place || 'what this report keeps'}.`;
}

/** What to say if paths too small to keep hold much of the cost. @param {Model} model */
export function smallCalleesText({ whole, metric }) {
    let [small, all] = [0, 0];
    valuesOf(metric, whole.tree).forEach((cost, row) => {
        all += cost;
        if (isSmallCallees(whole.tree.fn[row])) small += cost;
    });
    return (
        small > all / 100 &&
        `${percentText(small, all)} of the whole is in (small callees), so a function's paths can add up to less than its cost.`
    );
}

/** What has to be said wherever paths are shown. @param {Model} model */
export function pathRemarks(model) {
    const { view } = model;
    const small = smallCalleesText(model);
    return [
        small && remark(small),
        ...view.treeNotes.map(remark),
        profile.estimatedPaths !== 0 &&
            view.edges.count > 0 &&
            remark(
                'Estimate: there are no calling contexts, so paths are worked out from calls, and some may never have run.',
            ),
        view.prunedPaths > 0 &&
            remark(
                `To keep this file small, the ${countText(view.prunedPaths)} cheapest paths are part of (small callees).`,
            ),
    ];
}
