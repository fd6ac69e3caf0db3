// Own lines and the heap under a focus that is made in the page, against the export with --focus.
// Usage: node focus_agreement.js PROFILE COUNT. Focuses on every own function, and on COUNT others.
const assert = require('node:assert/strict');
const { cgprof, openPage } = require('./page_model.js');
const { seeded } = require('./random_profile.js');

// An estimate is rounded once for each of the line's rows, of which the page has fewer.
const ROUNDING = 8;

/** @param {any} page @param {any} json */
function compareOwnLines(page, json) {
    const { strings, events } = page.profile;
    const { ownLines, ownSpending, ownRemainder } = page.currentModel().own();
    const costsOf = (table, row) => table.costs.map((column) => column[row]);
    const listed = (costs) => events.map((event) => costs[event]);
    const shown = new Map();
    ownLines.line.forEach((line, row) => {
        if (costsOf(ownLines, row).some((cost) => cost > ROUNDING))
            shown.set(`${strings[ownLines.file[row]]}:${line}`, row);
    });
    for (const { file, line, cost, estimated, spending } of json.own_lines) {
        const place = `${file}:${line}`;
        const row = ownLines.line.findIndex(
            (other, at) => other === line && strings[ownLines.file[at]] === file,
        );
        shown.delete(place);
        assert.equal(ownLines.estimated[row] !== 0, estimated, `the mark of ${place}`);
        const assertCosts = (actual, expected) =>
            assert.ok(
                listed(expected).every(
                    (value, event) => Math.abs(actual[event] - value) <= (estimated ? ROUNDING : 0),
                ),
                `${place}: ${actual} for ${listed(expected)}`,
            );
        assertCosts(costsOf(ownLines, row), cost);
        for (const part of spending.filter(({ name }) => name)) {
            const at = ownSpending.row.findIndex(
                (of, i) => of === row && strings[ownSpending.name[i]] === part.name,
            );
            assertCosts(costsOf(ownSpending, at), part.cost);
        }
    }
    assert.deepEqual([...shown.keys()], []);
    assert.deepEqual(costsOf(ownRemainder, 0), [
        ...listed(json.own_remainder),
        ...listed(json.own_unplaced),
    ]);
}

/** @param {any} page @param {any} json */
function compareHeap(page, { heap }) {
    const sites = [...page.allocatingLines(page.currentModel().view).values()];
    assert.deepEqual(
        sites.map(({ line, values }) => [line, ...values.slice(0, 2)].join()).sort(),
        heap.own_lines.map(({ line, blocks, bytes }) => [line, blocks, bytes].join()).sort(),
    );
}

const [file, count] = process.argv.slice(2);
const page = openPage([file]);
const ids = Array.from(page.currentModel().view.function.id);
const own = ids.filter(page.isOwn);
const library = ids.filter((id) => /::|alloc|sort|callees/.test(page.fullName(id)));
const below = seeded(1);
const others = Array.from({ length: Number(count) }, () => library[below(library.length)]);
assert.ok(own.length > 0);
for (const name of new Set([...own, ...others].map(page.fullName))) {
    const glob = name.replace(/[[\]*?\\]/g, '\\$&');
    const json = JSON.parse(cgprof('export', '--to=json', '--inlines', `--focus=${glob}`, file));
    page.state.focus = ids
        .filter((id) => [page.fullName(id), page.shortName(id)].includes(name))
        .join('.');
    console.log(name);
    assert.equal(page.currentModel().total, json.totals.Ir);
    compareOwnLines(page, json);
    compareHeap(page, json);
}
