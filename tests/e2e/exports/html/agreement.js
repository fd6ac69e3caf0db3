// What the page works out for itself, against what the commands say of the same profile.
// Usage: node agreement.js CASES
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { cgprof, openPage } = require('./page_model.js');
const { randomCycles, randomProfile, seeded } = require('./random_profile.js');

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
    const { edges, lineCalls, tree } = view;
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
        lines: lines(view.lines, (row) => [
            page.fullName(view.lines.fn[row]),
            view.lines.line[row],
        ]),
        lineCalls: lines(lineCalls, (row) => [
            ...[lineCalls.fn[row], lineCalls.callee[row]].map(page.fullName),
            lineCalls.calls[row],
        ]),
        // Without a recorded tree, a page made with filters estimates one from what they leave.
        tree: page.profile.estimatedPaths ? [] : lines(tree, (row) => [paths[row]]),
    };
}

/**
 * "outer;inner COST" for each frame. Those inside a library call come after a ">", and end at the
 * own code that it calls back.
 * @param {any} page @param {boolean} inverted
 */
function pageFrames(page, inverted) {
    const frames = [];
    const pending = [{ at: page.rootPath(page.currentModel(), inverted), names: 'all' }];
    for (let next; (next = pending.pop());) {
        const { at: frame, names } = next;
        if (frame.cost > 0) frames.push(`${names} ${frame.cost}`);
        if (names.includes('>') && page.isOwn(frame.fn)) continue;
        for (const at of frame.children())
            pending.push({ at, names: `${names};${page.fullName(at.fn)}` });
        for (const at of frame.call?.opened.children() ?? [])
            pending.push({ at, names: `${names}>;${page.fullName(at.fn)}` });
    }
    return frames.sort();
}

/** @param {string[]} options */
function commandFrames(options) {
    const svg = cgprof('flame', '--threshold=0', ...options);
    const frames = svg.matchAll(
        /(?:within="(\d+)" )?data-start="\d+" data-cost="(\d+)" data-depth="(\d+)"><title>(.*?)&#10;/g,
    );
    /** @type {string[][]} */
    const paths = [];
    return Array.from(frames, ([, within, cost, depth, name]) => {
        const call = within ? paths[Number(within)] : null;
        const before =
            call?.length === Number(depth)
                ? [...call.slice(0, -1), `${call.at(-1)}>`]
                : (paths.at(-1) ?? []).slice(0, Number(depth));
        paths.push([...before, name]);
        return `${paths.at(-1).join(';')} ${cost}`;
    }).sort();
}

/** @param {any} page @param {string[]} options */
function comparePaths(page, options) {
    const report = cgprof('annotate', '--hot-path', '--min-percent=5', '--show=Ir', ...options);
    page.state.frames = 'all';
    const steps = page.hotPath(page.rootPath(page.currentModel(), false));
    const rows = report.split('Function\n')[1].trim().split('\n').filter(Boolean);
    assert.deepEqual(
        steps.map((/** @type {any} */ step) => page.fullName(step.fn)),
        rows.map((row) => row.match(/f\d+|\([a-z ]+\)/)?.[0]),
    );
    page.state.event = 'Mixed';
    const drawn = (/** @type {string} */ option) =>
        commandFrames(['--event=Mixed', option, ...options]);
    assert.deepEqual(pageFrames(page, false), drawn('--own-frames=no'));
    assert.deepEqual(pageFrames(page, true), drawn('--inverted'));
    page.state.frames = '';
    assert.deepEqual(pageFrames(page, false), drawn('--own-frames=yes'));
    assert.deepEqual(pageFrames(page, true), invertedOwnFrames(page));
}

/** No command inverts own frames, so this turns each top-down path around. @param {any} page */
function invertedOwnFrames(page) {
    const sums = new Map();
    const pending = [page.rootPath(page.currentModel(), false)];
    for (let last; (last = pending.pop()); pending.push(...last.children())) {
        for (let at = last, names = 'all'; at && last.self > 0; at = at.parent) {
            sums.set(names, (sums.get(names) ?? 0) + last.self);
            names += `;${page.fullName(at.fn)}`;
        }
    }
    return Array.from(sums, (entry) => entry.join(' ')).sort();
}

/**
 * Focuses on some functions and hides some, on both sides.
 * @param {string} file @param {string[]} libraries @param {(bound: number) => number} below
 */
function compareFilters(file, libraries, below) {
    const given = [
        file,
        '--define=Mixed=2*Ir+3*Dr',
        ...libraries.map((name) => `--library=${name}`),
    ];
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
// The run starts in file1, so with that among them there is start-up code.
const LIBRARIES = [
    [],
    ['file[12]'],
    ['file[23]'],
    ['file[013]'],
    ['file1'],
    ['file[023]'],
    ['file*'],
];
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
    const libraries = LIBRARIES[seed % LIBRARIES.length];
    const { page, options } = compareFilters(`seed-${seed}.out`, libraries, below);
    if (traits.tree) comparePaths(page, options);
}

fs.writeFileSync('cycles.out', randomCycles(seeded(1), 2000));
const cycles = openPage(['cycles.out']);
const { view } = cycles.currentModel();
assert.deepEqual(
    new Map(
        Array.from(view.function.id, (id) => [
            cycles.fullName(id),
            cycles.functionVerdict(view, id),
        ]),
    ),
    new Map(
        JSON.parse(cgprof('export', '--to=json', 'cycles.out')).functions.map(
            (/** @type {any} */ { name, verdict }) => [name, verdict?.text ?? ''],
        ),
    ),
);

fs.writeFileSync('names.out', 'events: Ir\nfn=void A<int>::push(int)\n1 1\n');
const page = openPage(['names.out']);
const found = ['a::push', '<int>::push', 'A::pop'].map((search) => {
    page.state.search = search;
    return page.functionMatchesSearch(0);
});
assert.deepEqual(found, [true, true, false]);

const LABELS = {
    'std::vector<int, std::allocator<int> >::clear()': 'std::vector::clear [int]',
    'std::vector<ns::Rec*, std::allocator<ns::Rec*> >::clear()': 'std::vector::clear [Rec*]',
    'void put<a::Key>(int)': 'put [a::Key]',
    'void put<b::Key>(int)': 'put [b::Key, int]',
    'void put<b::Key>(long)': 'put [b::Key, long]',
    'get()': 'get',
    'get() const': 'get [const]',
    'get() [clone .cold]': 'get [cold]',
    'odd(A<B>)': 'odd [no. 2]',
    'odd(A(B))': 'odd',
    'alone<int>(int)': 'alone',
};
fs.writeFileSync(
    'labels.out',
    `events: Ir\n${Object.keys(LABELS)
        .map((name) => `fn=${name}\n1 1\n`)
        .join('')}`,
);
const labelled = openPage(['labels.out']);
assert.deepEqual(
    Object.keys(LABELS).map((_, id) => labelled.labelText(id)),
    Object.values(LABELS),
);
