// Draws the chosen pane whenever the state changes, keeping the focus and what was scrolled.
import { byId } from './widgets/dom.js';
import { flamePane } from './panes/flame.js';
import { drawFrame, setUpFrame } from './frame.js';
import { functionsPane } from './panes/functions.js';
import { heapPane } from './panes/heap.js';
import { listenToKeys } from './keys.js';
import { currentModel } from './query/model.js';
import { overviewPane } from './panes/overview.js';
import { readState, state } from './query/state.js';
import { treePane } from './panes/tree.js';
import { link, remark } from './widgets/widgets.js';

const PANES = [
    { id: 'overview', title: 'Overview', draw: overviewPane },
    { id: 'functions', title: 'Functions', draw: functionsPane },
    { id: 'flame', title: 'Flame graph', draw: flamePane },
    { id: 'tree', title: 'Call tree', draw: treePane },
    { id: 'heap', title: 'Heap', draw: heapPane },
];

/** @param {string} name */
const withData = (name) =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`[data-${name}]`)]);

/** A box that was not there before opens at its selected or hottest row. @param {Map<string | undefined, number>} before */
function restoreScrolling(before) {
    for (const box of withData('scroll')) {
        const top = before.get(box.dataset.scroll);
        if (top !== undefined) box.scrollTop = top;
        else if (!box.matches('.sheet'))
            box.querySelector('tr[aria-current], [data-reveal]')?.scrollIntoView({
                block: 'center',
            });
    }
}

function drawPage() {
    const focused = document.activeElement?.getAttribute('data-key');
    const scrolled = new Map(withData('scroll').map((box) => [box.dataset.scroll, box.scrollTop]));
    const selected = state.fn;
    readState();
    const model = currentModel();
    const pane = PANES.find(({ id }) => id === state.pane) ?? PANES[0];
    drawFrame(model);
    byId('tabs').replaceChildren(
        ...PANES.map(({ id, title }) => link({ pane: id }, title, id === pane.id)),
    );
    byId('pane').replaceChildren(
        model
            ? pane.draw(model)
            : remark('This report has no figures for that thread in that region.'),
    );
    document.querySelector('canvas')?.dispatchEvent(new Event('shown'));
    restoreScrolling(scrolled);
    if (state.fn !== selected)
        document
            .querySelector('#function-table tr[aria-current]')
            ?.scrollIntoView({ block: 'nearest' });
    withData('key')
        .find((node) => node.dataset.key === focused)
        ?.focus({ preventScroll: true });
}

setUpFrame();
listenToKeys(PANES.map(({ id }) => id));
addEventListener('popstate', drawPage);
addEventListener('resize', () => state.pane === 'flame' && drawPage());
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawPage);
drawPage();
