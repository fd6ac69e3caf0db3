// Draws the chosen pane whenever the state changes, keeping the focus and what was scrolled.
/** @import {Place} from './place.js' */
import { profile } from './query/data.js';
import { dataPane } from './panes/data.js';
import { byId } from './widgets/dom.js';
import { flamePane } from './panes/flame.js';
import { drawFrame, setUpFrame } from './frame.js';
import { functionsPane } from './panes/functions.js';
import { heapPane } from './panes/heap.js';
import { listenToKeys } from './keys.js';
import { currentModel, holdsScope } from './query/model.js';
import { overviewPane } from './panes/overview.js';
import { notePlace, restorePlace } from './place.js';
import { readEarlierState, readState, state, stateUrl } from './query/state.js';
import { treePane } from './panes/tree.js';
import { link, remark } from './widgets/widgets.js';

const PANES = [
    { id: 'overview', title: 'Overview', draw: overviewPane },
    { id: 'functions', title: 'Functions', draw: functionsPane },
    { id: 'flame', title: 'Flame graph', draw: flamePane },
    { id: 'tree', title: 'Call tree', draw: treePane },
    { id: 'heap', title: 'Heap', draw: heapPane },
    ...(profile.hasData ? [{ id: 'data', title: 'Data', draw: dataPane }] : []),
];

/** Where the reader left each state, for Back and Forward. @type {Map<string, Place>} */
const placesLeft = new Map();

const placeKey = () => stateUrl({ theme: '', split: '' });

function noFiguresText() {
    const options = [
        state.thread && `--thread=${state.thread}`,
        state.region && `--region=${state.region}`,
    ];
    return holdsScope()
        ? 'Nothing ran in that thread and region.'
        : `A report holds at most 64 pairs of a thread and a region, and 100 choices or 10 MB in all. For this one, run cgprof html ${options.filter(Boolean).join(' ')}`;
}

/** @param {boolean} returning whether the browser has gone back or forward */
function drawPage(returning = false) {
    const left = notePlace();
    placesLeft.set(placeKey(), left);
    const selected = state.fn;
    if (returning) readEarlierState();
    else readState();
    const model = currentModel();
    const pane = PANES.find(({ id }) => id === state.pane) ?? PANES[0];
    drawFrame(model);
    byId('tabs').replaceChildren(
        ...PANES.map(({ id, title }) => link({ pane: id }, title, id === pane.id)),
    );
    byId('pane').replaceChildren(model ? pane.draw(model) : remark(noFiguresText()));
    document.querySelector('[data-fitted]')?.dispatchEvent(new Event('shown'));
    const earlier = returning ? placesLeft.get(placeKey()) : undefined;
    restorePlace(earlier ?? left);
    if (!earlier && state.fn !== selected)
        document
            .querySelector('#function-table tr[aria-current]')
            ?.scrollIntoView({ block: 'nearest' });
}

setUpFrame();
listenToKeys(PANES.map(({ id }) => id));
addEventListener('redraw', () => drawPage());
addEventListener('popstate', () => drawPage(true));
addEventListener('resize', () => document.querySelector('[data-fitted]') && drawPage());
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => drawPage());
drawPage();
