// What surrounds every pane: switches, filters, notes and the selected function.
/** @import {State} from './query/state.js' */
/** @import {Model} from './query/types.js' */
import { functionVerdict } from './query/bottleneck.js';
import { fileOf, isInSharedLibrary, objectOf, profile } from './query/data.js';
import { byId, element } from './widgets/dom.js';
import { readTerm, searchTerm, termsOf, toggleFilter } from './query/filters.js';
import { baseName, countText } from './widgets/format.js';
import { isDetail, metrics } from './query/metrics.js';
import { clippedStart, copyName, functionLabel } from './widgets/names.js';
import { functionMatchesSearch, go, selectedFunction, state } from './query/state.js';
import {
    absenceText,
    button,
    changeCell,
    costCell,
    link,
    quiet,
    smallCalleesText,
    verdictLabel,
} from './widgets/widgets.js';

export const searchBox = /** @type {HTMLInputElement} */ (byId('search'));

/** @param {string} id */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * @param {'event' | 'frames' | 'thread' | 'region'} key @param {[string, string][]} choices
 * @param {Partial<State>} also
 */
function fillMenu(key, choices, also = {}) {
    for (const [value, text] of new Map(choices))
        menu(key).append(element('option', { value }, text));
    menu(key).addEventListener('change', () => go({ [key]: menu(key).value, ...also }));
    menu(key).parentElement?.toggleAttribute('hidden', menu(key).length < 2);
}

export function switchTheme() {
    go({ theme: document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark' }, true);
}

export const showHelp = () => /** @type {HTMLDialogElement} */ (byId('help')).showModal();

/** @returns {[string, string][]} */
function frameChoices() {
    if (!profile.hasOwnFrames) return [];
    /** @type {[string, string][]} */
    const choices = [
        ['', 'own'],
        ['all', 'all'],
    ];
    return profile.addsInlines ? [...choices, ['called', 'all but inlined']] : choices;
}

export function setUpFrame() {
    const command = profile.commands[0]?.replace(/^\S*\//, '');
    byId('title').textContent = profile.title || command || 'Profile';
    document.title = `${byId('title').textContent} - cgprof`;
    const additive = metrics
        .filter((metric) => metric.additive)
        .sort((a, b) => Number(isDetail(a)) - Number(isDetail(b)));
    fillMenu(
        'event',
        additive.map(({ name, meaning }) => [name, meaning ? `${name}: ${meaning}` : name]),
    );
    fillMenu('frames', frameChoices(), { zoom: '' });
    fillMenu(
        'thread',
        profile.scopes.map(({ thread, threadName }) =>
            thread ? [String(thread), `${thread} ${threadName}`] : ['', 'all'],
        ),
    );
    fillMenu(
        'region',
        profile.scopes.map(({ region }) => [region, region || 'all']),
    );
    byId('theme').addEventListener('click', switchTheme);
    byId('help-button').addEventListener('click', showHelp);
    searchBox.addEventListener('input', () => {
        const pane = state.pane === 'overview' ? 'functions' : state.pane;
        go({ search: searchBox.value, pane }, state.search !== '');
    });
}

/** @param {Model | null} model */
function notesFor(model) {
    const narrowed = model !== null && model.view !== model.whole;
    return [
        ...profile.warnings,
        ...profile.doubts,
        !profile.hasCalls &&
            `${profile.compared ? 'One of the profiles' : 'The profile'} records no calls, so there are no inclusive costs.`,
        profile.filtered && 'This report was made with filters.',
        profile.omittedScopes &&
            `${countText(profile.omittedScopes)} smaller choices of thread and region are left out. Use --thread or --region for them.`,
        profile.compared &&
            model &&
            !model.base &&
            'The base has no such thread or region, so nothing is compared.',
        model?.whole.fromContexts &&
            "This thread's costs come from its calling contexts. Those can give own lines, but leave functions without lines or call counts.",
        narrowed &&
            `Focus and hide ${profile.estimatedPaths ? 'are estimated from calls' : 'work on the calling contexts'}. Calls and lines have figures only where they are kept whole.`,
        narrowed && smallCalleesText(model),
        ...(narrowed ? model.view.treeNotes : []),
    ].flatMap((text) => (text ? [element('p', {}, String(text))] : []));
}

/** @param {'focus' | 'hide'} filter */
function filterChips(filter) {
    return termsOf(state[filter]).map((term) => {
        const { text, isPath } = readTerm(term);
        const name = clippedStart(isPath ? baseName(text) : text, 28);
        const chip = button(`${filter}: ${name} ✕`, `Remove ${filter}: ${text}`, () =>
            toggleFilter(filter, term),
        );
        chip.className = 'chip';
        return chip;
    });
}

/** For all the matches of a search at once. @param {Model | null} model */
function matchButtons(model) {
    const count =
        state.search.trim() !== '' && model?.view.function.id.filter(functionMatchesSearch).length;
    if (!count) return [];
    const apply = (/** @type {'focus' | 'hide'} */ filter) => () =>
        toggleFilter(filter, searchTerm(state.search), { search: '' });
    return [
        quiet(`${countText(count)} ${count === 1 ? 'match' : 'matches'}`),
        button('Focus all', 'Keep only the paths through the matches', apply('focus')),
        button('Hide all', 'Charge the matches to their callers', apply('hide')),
    ];
}

/** @param {Model} model @param {number} id */
function selectionFigures(model, id) {
    const entry = model.entries('function').get(id);
    if (!entry) return [quiet(absenceText(model, id))];
    const guessed = Boolean(model.metric.estimate);
    const verdict = functionVerdict(model.view, id);
    const cost = (/** @type {'self' | 'inclusive'} */ kind, /** @type {boolean} */ estimated) =>
        element(
            'span',
            { class: 'together' },
            quiet(kind),
            costCell(entry[kind], model.total, estimated),
        );
    const change = profile.hasCalls
        ? changeCell(entry.inclusive, entry.oldInclusive)
        : changeCell(entry.self, entry.oldSelf);
    return [
        cost('self', guessed),
        verdict && verdictLabel(verdict),
        profile.hasCalls ? cost('inclusive', guessed || entry.estimated) : '',
        model.base ? change : '',
    ];
}

/** @param {Model} model @param {number} id */
function selectionBar(model, id) {
    const places = [fileOf(id), objectOf(id)].filter((path) => path !== '???');
    /** @param {'focus' | 'hide'} filter @param {string} term @param {string} text @param {string} title */
    const action = (filter, term, text, title) =>
        button(
            text,
            title,
            () => toggleFilter(filter, term),
            termsOf(state[filter]).includes(term),
        );
    const library = `object-${profile.functions.object[id]}`;
    const actions = [
        state.pane !== 'functions' && link({ pane: 'functions' }, 'Details'),
        button('Copy name', 'Copy its full name (y)', () => copyName(id)),
        action('focus', String(id), 'Focus', 'Keep only the paths through it (f)'),
        action('hide', String(id), 'Hide', 'Charge it to its callers (h)'),
        isInSharedLibrary(id) &&
            action(
                'hide',
                library,
                'Hide library',
                `Charge all of ${baseName(objectOf(id))} to its callers`,
            ),
    ];
    return [
        element('span', { class: 'status' }, functionLabel(id, places.map(baseName).join(' in '))),
        ...selectionFigures(model, id),
        element('span', { class: 'together' }, ...actions),
    ];
}

/** @param {Model | null} model */
export function drawFrame(model) {
    const id = selectedFunction();
    const dark =
        state.theme === ''
            ? matchMedia('(prefers-color-scheme: dark)').matches
            : state.theme === 'dark';
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    menu('event').value = model?.metric.name ?? state.event;
    menu('frames').value = state.frames;
    menu('thread').value = state.thread;
    menu('region').value = state.region;
    if (searchBox.value !== state.search) searchBox.value = state.search;
    byId('filters').replaceChildren(...filterChips('focus'), ...filterChips('hide'));
    byId('matches').replaceChildren(...matchButtons(model));
    byId('notes').replaceChildren(...notesFor(model));
    byId('selection').replaceChildren(...(model && id >= 0 ? selectionBar(model, id) : []));
}
