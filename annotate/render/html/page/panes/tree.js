// The call tree, which opens along the hot path and to the selected function, or else to the matches of a
// search.
/** @import {Path} from '../query/paths.js' */
/** @import {Model} from '../query/types.js' */
import { isOwn, profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { countText } from '../widgets/format.js';
import { remembering } from '../query/model.js';
import { functionLabel, whereIs } from '../widgets/names.js';
import { followPath, hotPath, hottestPathsTo, pathText, rootPath } from '../query/paths.js';
import {
    functionMatchesSearch,
    go,
    redraw,
    selectedFunction,
    selecting,
    state,
} from '../query/state.js';
import { table } from '../widgets/table.js';
import {
    costCell,
    costColumns,
    directionSwitcher,
    pathRemarks,
    quiet,
} from '../widgets/widgets.js';

const MOST_OPENED_MATCHES = 50;
const MOST_TREE_ROWS = 3000; // shown at first, to reach the matches

/** What is open without a search. @type {WeakSet<Path>} */
const browsedPaths = new WeakSet();
/** Those, or what is open for the search. */
let openPaths = browsedPaths;
/** The selection that each tree last opened to. @type {WeakMap<Path, Path | null>} */
const openedTo = new WeakMap();

/** A library call has one row, which is its opened form if that is open. @param {Path} path */
const shownForm = (path) =>
    path.call && openPaths.has(path.call.opened) ? path.call.opened : path;

/** The same for both forms of a library call. @param {Path} path */
const closedForm = (path) => path.closed ?? path;

/**
 * The path on which the function was selected, or else its hottest. Null if it has none.
 * @param {Model} model @param {Path} root @param {boolean} inverted
 */
function selectedPath(model, root, inverted) {
    const id = selectedFunction();
    if (id < 0) return null;
    const given = followPath(root, state.path);
    if (given.fn === id && pathText(given) === state.path) return given;
    const hottest = inverted
        ? followPath(root, String(id))
        : hottestPathsTo(model, (other) => other === id, 1).paths[0];
    return hottest?.fn === id ? hottest : null;
}

/** How far a path moved since the base. @param {Path} path */
const pathChange = ({ cost, old }) => Math.abs(cost - old);

/** @param {Model} model @param {Path} path */
const childrenInOrder = ({ base }, path) =>
    [...path.children()].sort((a, b) => (base ? pathChange(b) - pathChange(a) : 0));

/** The end of the hot path, or of that of the largest change. @param {Model} model @param {Path} root */
function notablePath(model, root) {
    let end = root;
    const least = Math.max(1, pathChange(childrenInOrder(model, root)[0] ?? root) / 20);
    for (
        let next;
        model.base && (next = childrenInOrder(model, end)[0]) && pathChange(next) >= least;
    )
        end = next;
    return end !== root ? end : (hotPath(root).pop() ?? root);
}

/** @param {Path} root @param {Path | null} selected @param {() => Path} otherwise */
function openToSelection(root, selected, otherwise) {
    if (openedTo.get(root) === selected) return;
    openedTo.set(root, selected);
    for (let /** @type {Path | null} */ path = selected ?? otherwise(); path; path = path.parent) {
        browsedPaths.add(path);
        if (path.call) browsedPaths.delete(path.call.opened);
    }
}

/** An inverted tree starts with every function that has self cost, so its matches need no opening. */
const searchedPaths = remembering(
    /** @param {Model} model @param {Path} root @param {boolean} inverted @param {string} search */
    (model, root, inverted, search) => {
        const most = inverted ? 0 : MOST_OPENED_MATCHES;
        const { paths, count } = hottestPathsTo(model, functionMatchesSearch, most);
        const open = new WeakSet([root]);
        for (const match of paths)
            for (let path = match.parent; path; path = path.parent) open.add(path);
        if (count === 0) return { open, note: `No function in this tree matches “${search}”.` };
        const isPartial = !inverted && count > most;
        return {
            open,
            note: isPartial && `The hottest ${most} of ${countText(count)} matches are opened.`,
        };
    },
);

/** @param {Model} model @param {Path} root */
function visiblePaths(model, root) {
    const rows = [];
    const pending = [root];
    for (let path; (path = pending.pop());) {
        if (path !== root) rows.push(path);
        if (openPaths.has(path))
            for (const child of childrenInOrder(model, path).reverse())
                pending.push(shownForm(child));
    }
    return rows;
}

/** @param {Path} path */
const showsChildren = (path) => openPaths.has(path) && path.children().length > 0;

/**
 * A library call first shows the own code that it calls back, if any, and then opens.
 * @param {Path} path @param {boolean} open
 */
function setOpen(path, open) {
    const opensCall = open && (openPaths.has(path) || path.children().length === 0);
    openPaths[open ? 'add' : 'delete'](opensCall ? (path.call?.opened ?? path) : path);
    redraw();
}

/** @param {() => void} action */
const insteadOfRow = (action) => (/** @type {Event} */ event) => {
    event.stopPropagation();
    action();
};

/** Opens or closes a library call whose arrow shows its callbacks. @param {Path} path */
function callButton(path) {
    const closed = path.call ? path : path.closed;
    if (!closed || closed.children().length === 0) return null;
    const click = insteadOfRow(() => setOpen(path.call?.opened ?? path, path.call !== undefined));
    return element(
        'button',
        { class: 'opener', tabindex: -1, click },
        path.call ? 'open' : 'close',
    );
}

/** @param {Path} path */
function treeLabel(path) {
    const click = insteadOfRow(() => setOpen(path, !showsChildren(path)));
    const sign = showsChildren(path) ? '▾' : path.call || path.children().length > 0 ? '▸' : '';
    const found =
        state.search !== '' && [path.fn, ...(path.call?.inside ?? [])].some(functionMatchesSearch);
    const isLibrary = profile.hasOwnFrames !== 0 && !isOwn(path.fn);
    return element(
        'span',
        {
            class: [found && 'found', isLibrary && 'library'].filter(Boolean).join(' '),
            style: `padding-left: ${12 * (path.depth - 1)}px`,
        },
        element('span', { class: 'twisty', click }, sign),
        functionLabel(path.fn, whereIs(path.fn), callButton(path)),
    );
}

/** @param {Model} model */
export function treePane(model) {
    const inverted = state.inverted !== '';
    const root = rootPath(model, inverted);
    const estimated = profile.estimatedPaths !== 0 && model.view.edges.count > 0;
    const selected = selectedPath(model, root, inverted);
    const searched =
        state.search !== '' ? searchedPaths(model, root, inverted, state.search) : null;
    openPaths = searched?.open ?? browsedPaths;
    if (!searched)
        openToSelection(root, selected, () => (inverted ? root : notablePath(model, root)));
    const rows = visiblePaths(model, root);
    const isChosen = (/** @type {Path} */ path) =>
        selected !== null && closedForm(path) === closedForm(selected);
    const matches = searched ? rows.filter(({ fn }) => functionMatchesSearch(fn)) : [];
    const lastMatch = Math.min(rows.indexOf(matches[matches.length - 1]), MOST_TREE_ROWS);
    const selfColumn = {
        title: 'Self',
        cell: (/** @type {Path} */ path) => costCell(path.self, model.total, estimated),
    };
    const inclusive = !inverted && model.view.edges.count > 0;
    const paths = table({
        id: 'call-tree',
        rows,
        page: 200 + Math.max(rows.findIndex(isChosen), lastMatch),
        columns: [
            ...costColumns(model, inclusive ? 'Inclusive' : 'Self', (/** @type {Path} */ path) => [
                path.cost,
                path.old,
                estimated,
            ]),
            ...(inclusive ? [selfColumn] : []),
            {
                title: inverted ? 'Function, then its callers' : 'Function',
                kind: 'name',
                cell: treeLabel,
            },
        ],
        choose: (path) => {
            openPaths.add(path);
            redraw();
            go({ ...selecting(path.fn), path: pathText(path) });
        },
        chosen: isChosen,
        attributes: (path) => ({
            'data-reveal': path === matches[0],
            keydown: ({ key, altKey }) => {
                if (!altKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
                    setOpen(path, key === 'ArrowRight');
            },
        }),
        empty: 'There is no cost to show.',
    });
    return element(
        'div',
        { class: 'side' },
        element(
            'div',
            { class: 'tools' },
            directionSwitcher(),
            searched?.note && quiet(searched.note),
        ),
        element(
            'div',
            { 'data-scroll': `tree ${inverted} ${state.search}` },
            ...pathRemarks(model),
            paths,
        ),
    );
}
