// What the page works out for itself, against what the commands say of the same profile.
// Usage: node agreement.js CASES
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');
const { randomProfile, seeded } = require('./random_profile.js');

const QUERY = path.join(__dirname, '../../../../annotate/render/html/page/query');
const MODULES = ['data', 'metrics', 'state', 'tables', 'grouping', 'narrow', 'model', 'paths'];
const WANTED = 'profile, state, currentModel, fullName, functionMatchesSearch, hotPath, rootPath';

/** The modules, joined as cgprof html joins them. */
const loadModules = vm.runInThisContext(
    `(document) => {${MODULES.map((name) => fs.readFileSync(`${QUERY}/${name}.js`, 'utf8'))
        .join('\n')
        .replace(/^import [^;]*;|^export /gm, '')}\nreturn { ${WANTED} };}`,
);

/** @param {string[]} words */
const cgprof = (...words) =>
    execFileSync('cgprof', words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

/** @param {string[]} options */
function openPage(options) {
    const html = cgprof('html', '--no-source', ...options);
    const getElementById = (/** @type {string} */ id) => ({
        textContent: html.split(`type="application/json" id="${id}">`)[1].split('</script>')[0],
    });
    return loadModules({ getElementById });
}

/** A view's tables as sorted lines, with names in place of ids. @param {any} page */
function describe(page) {
    const { view } = page.currentModel();
    const lines = (/** @type {any} */ table, /** @type {(row: number) => unknown[]} */ label) =>
        Array.from({ length: table.count }, (_, row) =>
            [label(row), table.costs.map((/** @type {any} */ column) => column[row])].join(' '),
        ).sort();
    const ranked = (/** @type {any} */ table, /** @type {(id: number) => string} */ name) =>
        lines(table, (row) => [name(table.id[row]), table.calls[row], table.estimated[row]]);
    const text = (/** @type {number} */ id) => page.profile.strings[id];
    const { edges, tree } = view;
    const paths = [''];
    for (let row = 1; row < tree.count; row++)
        paths[row] = `${paths[tree.parent[row]]};${page.fullName(tree.fn[row])}`;
    return {
        totals: lines(view.totals, () => []),
        functions: ranked(view.function, page.fullName),
        files: ranked(view.file, text),
        objects: ranked(view.object, text),
        edges: lines(edges, (row) => [
            ...[edges.caller[row], edges.callee[row]].map(page.fullName),
            edges.calls[row],
            edges.estimated[row],
        ]),
        // Without a recorded tree, a page made with filters estimates one from what they leave.
        tree: page.profile.estimatedPaths ? [] : lines(tree, (row) => [paths[row]]),
    };
}

/** "outer;inner COST" for each frame. @param {any} page @param {boolean} inverted */
function pageFrames(page, inverted) {
    const frames = [];
    const pending = [{ at: page.rootPath(page.currentModel(), inverted), names: 'all' }];
    for (let next; (next = pending.pop()); ) {
        if (next.at.cost > 0) frames.push(`${next.names} ${next.at.cost}`);
        for (const at of next.at.children())
            pending.push({ at, names: `${next.names};${page.fullName(at.fn)}` });
    }
    return frames.sort();
}

/** @param {string[]} options */
function commandFrames(options) {
    const svg = cgprof('flame', '--threshold=0', ...options);
    const frames = svg.matchAll(/data-cost="(\d+)" data-depth="(\d+)"><title>(.*?)&#10;/g);
    /** @type {string[]} */
    const names = [];
    return Array.from(frames, ([, cost, depth, name]) => {
        names.splice(Number(depth), Infinity, name);
        return `${names.join(';')} ${cost}`;
    }).sort();
}

/** @param {any} page @param {string[]} options */
function comparePaths(page, options) {
    const report = cgprof('annotate', '--hot-path', '--min-percent=5', '--show=Ir', ...options);
    const steps = page.hotPath(page.rootPath(page.currentModel(), false));
    const rows = report.split('Function\n')[1].trim().split('\n').filter(Boolean);
    assert.deepEqual(
        steps.map((/** @type {any} */ step) => page.fullName(step.fn)),
        rows.map((row) => row.match(/f\d+|\([a-z ]+\)/)?.[0]),
    );
    page.state.event = 'Mixed';
    for (const inverted of [false, true])
        assert.deepEqual(
            pageFrames(page, inverted),
            commandFrames(['--event=Mixed', ...(inverted ? ['--inverted'] : []), ...options]),
        );
}

/**
 * Focuses on some functions and hides some, on both sides.
 * @param {string} file @param {(bound: number) => number} below
 */
function compareFilters(file, below) {
    const given = [file, '--define=Mixed=2*Ir+3*Dr'];
    const page = openPage(given);
    const ids = Array.from({ length: page.profile.functions.count }, (_, id) => id);
    const listed = (/** @type {string[]} */ names) =>
        ids.filter((id) => names.includes(page.fullName(id))).join('.');
    const names = ids.map((id) => page.fullName(id)).filter((name) => /^f\d+$/.test(name));
    const pick = (/** @type {number} */ count) =>
        Array.from({ length: count }, () => names[below(names.length)]);
    const [focus, hide] = [pick(below(3)), pick(below(4))];
    if (below(4) === 0) hide.push('(small callees)');
    const options = [
        ...given,
        ...focus.map((name) => `--focus=${name}`),
        ...hide.map((name) => `--hide=${name}`),
    ];
    page.state.focus = listed(focus);
    page.state.hide = listed(hide);
    console.log(options.join(' '));
    assert.deepEqual(describe(page), describe(openPage(options)));
    return { page, options };
}

// Too rare for a short run: hiding lifts a call above the total; a tie on the hot path.
const RARE_SEEDS = [902, 984];
const seeds = Array.from({ length: Number(process.argv[2]) }, (_, place) => place + 1);
for (const seed of [...seeds, ...RARE_SEEDS]) {
    const below = seeded(seed);
    const traits = {
        recursive: seed % 2 === 0,
        pruned: seed % 3 === 0,
        tree: seed % 5 !== 0,
        format: seed % 8 < 5 && seed % 8 > 0 ? 2 : 1,
    };
    fs.writeFileSync(`seed-${seed}.out`, randomProfile(below, 3 + below(8), traits));
    const { page, options } = compareFilters(`seed-${seed}.out`, below);
    if (traits.tree) comparePaths(page, options);
}

fs.writeFileSync('names.out', 'events: Ir\nfn=void A<int>::push(int)\n1 1\n');
const page = openPage(['names.out']);
const found = ['a::push', '<int>::push', 'A::pop'].map((search) => {
    page.state.search = search;
    return page.functionMatchesSearch(0);
});
assert.deepEqual(found, [true, true, false]);
