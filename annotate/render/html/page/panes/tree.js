// The call tree, which opens along the hot path and to the selected function.
/** @import {Path} from '../query/paths.js' */
/** @import {Model} from '../query/types.js' */
import { profile } from '../query/data.js';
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
import { costCell, costColumns, directionSwitcher, functionLabel, pathRemarks } from '../widgets/widgets.js';

/** @type {WeakSet<Path>} */
const openPaths = new WeakSet();
/** The function that each tree last opened to. @type {WeakMap<Path, number>} */
const openedTo = new WeakMap();

/** @param {Model} model @param {Path} root @param {boolean} inverted */
function openToSelection(model, root, inverted) {
    const id = selectedFunction();
    if (openedTo.get(root) === id) return;
    openedTo.set(root, id);
    const ids = inverted ? [id] : hottestPathTo(model, id);
    /** @type {Path | null} */
    let path = id >= 0 ? followPath(root, ids) : inverted ? root : (hotPath(root).pop() ?? root);
    for (; path; path = path.parent) openPaths.add(path);
}

/** @param {Path} root */
function visiblePaths(root) {
    const rows = [];
    const pending = [root];
    for (let path; (path = pending.pop());) {
        if (path !== root) rows.push(path);
        if (openPaths.has(path))
            for (const child of [...path.children()].reverse()) pending.push(child);
    }
    return rows;
}

/** @param {Path} path @param {boolean} open */
function setOpen(path, open) {
    openPaths[open ? 'add' : 'delete'](path);
    redraw();
}

/** @param {Path} path */
function treeLabel(path) {
    const click = (/** @type {Event} */ event) => {
        event.stopPropagation();
        setOpen(path, !openPaths.has(path));
    };
    const sign = path.children().length === 0 ? '' : openPaths.has(path) ? '▾' : '▸';
    const found = state.search !== '' && functionMatchesSearch(path.fn);
    return element(
        'span',
        { class: found && 'found', style: `padding-left: ${12 * (path.depth - 1)}px` },
        element('span', { class: 'twisty', click }, sign),
        functionLabel(path.fn),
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
            setOpen(path, true);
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
