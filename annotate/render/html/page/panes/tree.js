// The call tree, which opens along the hot path and to the selected function.
/** @import {Path} from '../query/paths.js' */
/** @import {Model} from '../query/types.js' */
import { isOwn, profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { hottestPathTo, followPath, hotPath, rootPath } from '../query/paths.js';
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
    functionLabel,
    pathRemarks,
    whereIs,
} from '../widgets/widgets.js';

/** @type {WeakSet<Path>} */
const openPaths = new WeakSet();
/** The function that each tree last opened to. @type {WeakMap<Path, number>} */
const openedTo = new WeakMap();

/** A library call has one row, which is its opened form if that is open. @param {Path} path */
const shownForm = (path) =>
    path.call && openPaths.has(path.call.opened) ? path.call.opened : path;

/** @param {Model} model @param {Path} root @param {boolean} inverted */
function openToSelection(model, root, inverted) {
    const id = selectedFunction();
    if (openedTo.get(root) === id) return;
    openedTo.set(root, id);
    /** @type {Path | null} */
    let path;
    if (inverted) path = id >= 0 ? followPath(root, String(id)) : root;
    else path = id >= 0 ? hottestPathTo(model, id) : (hotPath(root).pop() ?? root);
    for (; path; path = path.parent) {
        openPaths.add(path);
        if (path.call) openPaths.delete(path.call.opened);
    }
}

/** @param {Path} root */
function visiblePaths(root) {
    const rows = [];
    const pending = [root];
    for (let path; (path = pending.pop()); ) {
        if (path !== root) rows.push(path);
        if (openPaths.has(path))
            for (const child of [...path.children()].reverse()) pending.push(shownForm(child));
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
    const selected = selectedFunction();
    openToSelection(model, root, inverted);
    const rows = visiblePaths(root);
    const selfColumn = {
        title: 'Self',
        cell: (/** @type {Path} */ path) => costCell(path.self, model.total, estimated),
    };
    const inclusive = !inverted && model.view.edges.count > 0;
    const paths = table({
        id: 'call-tree',
        rows,
        page: 200 + rows.findIndex(({ fn }) => fn === selected),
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
            openedTo.set(root, path.fn);
            openPaths.add(path);
            redraw();
            go(selecting(path.fn));
        },
        chosen: ({ fn }) => fn === selected,
        attributes: (path) => ({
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
        element('div', { class: 'tools' }, directionSwitcher()),
        element('div', { 'data-scroll': `tree ${inverted}` }, ...pathRemarks(model), paths),
    );
}
