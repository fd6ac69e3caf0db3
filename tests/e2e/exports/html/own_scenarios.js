// The scenarios of own lines and own frames. The C++ ones are of tests/programs/reports/own_lines.cpp.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const { basename } = require('node:path');
const {
    assertFunctions,
    assertSameRows,
    choose,
    exported,
    follow,
    grouped,
    named,
    rowsOf,
    shows,
} = require('./reading.js');

/** @typedef {import('playwright-core').Page} Page */

/**
 * The cells of every row as text, and only the count of a cost.
 * @param {Page} page @param {string} id
 */
const textsOf = (page, id) =>
    page.$eval(`#${id}`, (box) => {
        for (const more = box.querySelector('.more'); !more.hidden;) more.click();
        return [...box.querySelectorAll('tbody tr, tfoot tr')].map((row) =>
            [...row.cells].map((cell) => (cell.querySelector('.cost > span') ?? cell).textContent),
        );
    });

/** @param {Page} page @param {any} json */
async function assertOwnLines(page, json, event = 'Ir') {
    const { own_lines: lines, own_remainder: remainder, own_unplaced: unplaced } = json;
    const expected = lines
        .filter(({ cost }) => cost[event] !== 0)
        .map(({ file, line, cost, estimated, spending }) => [
            `${estimated ? '~' : ''}${grouped(cost[event])}`,
            line === 0 ? basename(file) : `${basename(file)}:${line}`,
            readFileSync(file, 'utf8').split('\n')[line - 1]?.trim() ??
                '(code without a line number)',
            spending
                .map((part) => (100 * part.cost[event]) / cost[event])
                .filter((percent) => percent >= 5)
                .sort((a, b) => b - a)
                .slice(0, 3)
                .map((percent) => `${Math.round(percent)}%`),
        ]);
    if (expected.length === 0) return shows(page, '#pane', /No own line has any/);
    const shown = await textsOf(page, 'own-lines');
    const mark = unplaced[event] !== 0 ? '~' : '';
    assert.deepEqual(shown.pop(), [mark + grouped(remainder[event]), '(no own line)']);
    // Equal parts can come in any order, so their names are not compared.
    const withShares = (row) => [...row.slice(0, 3), row[3].match(/\d+%/g) ?? []];
    assertSameRows(shown.map(withShares), expected);
    const costs = shown.map(([cost]) => Number(cost.replace(/[,~]/g, '')));
    assert.ok(costs.every((cost, place) => place === 0 || cost <= costs[place - 1]));
}

/**
 * The frames directly above some, with their inclusive costs, by the stacks in inlines.folded.
 * @param {RegExp} below matches a stack up to those frames
 */
function foldedCallees(below) {
    const sums = new Map();
    for (const line of readFileSync('inlines.folded', 'utf8').trim().split('\n')) {
        const [, stack, cost] = line.match(/^(.*) (\d+)$/);
        const match = below.exec(stack);
        if (!match) continue;
        const [name] = stack.slice(match.index + match[0].length).split(';');
        sums.set(name, (sums.get(name) ?? 0) + Number(cost));
    }
    return [...sums].map(([name, cost]) => [cost, name]);
}

/** The rows of the call tree. @param {Page} page */
const treeRows = (page) =>
    page.$$eval('#call-tree tbody tr', (rows) =>
        rows.map((row) => ({
            cost: Number(row.querySelector('.cost > span').textContent.replace(/,/g, '')),
            name: row.querySelector('[title]').title,
            short: row.querySelector('b').textContent,
            indent: parseInt(row.querySelector('.name > span').style.paddingLeft),
        })),
    );

/**
 * The rows directly under the first with this short name.
 * @param {Page} page @param {string} name
 */
async function rowsUnder(page, name) {
    const rows = await treeRows(page);
    const [parent, ...rest] = rows.slice(rows.findIndex(({ short }) => short === name));
    const end = rest.findIndex(({ indent }) => indent <= parent.indent);
    return rest
        .slice(0, end < 0 ? undefined : end)
        .filter(({ indent }) => indent === rest[0].indent)
        .map((row) => [row.cost, row.name]);
}

/** @param {Page} page @param {string} name */
const treeRow = (page, name) =>
    page
        .locator('#call-tree tbody tr')
        .filter({ has: page.getByText(name, { exact: true }) })
        .first();

/** @param {any} json */
const stdFind = (json) => json.functions.find(({ name }) => / std::find</.test(name));

/** @type {Record<string, (page: Page) => Promise<void>>} */
const ownScenarios = {
    async ownLines(page) {
        const json = exported('profile');
        await follow(page, 'Overview');
        for (const event of [...json.events].reverse()) {
            await page.selectOption('#event', event);
            await assertOwnLines(page, json, event);
        }
    },

    async ownLinesOfScopes(page) {
        await page.selectOption('#thread', '2');
        await assertOwnLines(page, exported('thread'));
        await page.selectOption('#thread', '');
        await page.selectOption('#region', { index: 1 });
        await assertOwnLines(page, exported('region'));
    },

    async ownSource(page) {
        const [top] = exported('profile').own_lines;
        const cost = top.spending[0].cost.Ir;
        const percent = Math.round((100 * cost) / top.cost.Ir);
        await shows(page, '#own-lines td.spending', new RegExp(`^std::find ${percent}%`));
        const find = stdFind(exported('inlines'));
        const [first, second] = await rowsOf(page, '#top-functions');
        assert.deepEqual(first, [find.inclusive.Ir, find.name]);
        assert.equal(second[0], exported('profile').own_remainder.Ir, 'the loader');
        await page.selectOption('#frames', 'called');
        await page.click('#own-lines tbody tr');
        await shows(page, '.source tr[aria-current]', /\/\/ FIND$/);
        const call = page.locator('.source tr[aria-current] + tr');
        assert.equal(await call.locator('.cost > span').textContent(), grouped(cost));
        assert.equal(await call.locator('.code').textContent(), '↳ std::findinlined');

        await follow(page, 'Heap');
        await choose(page, 'heap-sites', 'scrambled');
        await page.getByRole('link', { name: /^Show own_lines.cpp/ }).click();
        await shows(page, '.source tr[aria-current]', /numbers\(count\)/);
    },

    async ownTree(page) {
        await follow(page, 'Call tree');
        assert.equal((await treeRows(page))[0].name, 'main');
        assertSameRows(await rowsUnder(page, 'main'), foldedCallees(/;main;/));
        assert.deepEqual(await rowsUnder(page, 'std::find'), []);
        await treeRow(page, 'std::find').press('ArrowRight');
        assertSameRows(
            await rowsUnder(page, 'std::find'),
            foldedCallees(/;main;[^;]* std::find<[^;]*;/),
        );
        await page.keyboard.press('ArrowLeft');
        assert.deepEqual(await rowsUnder(page, 'std::find'), []);

        await choose(page, 'call-tree', 'sort_many');
        await choose(page, 'call-tree', 'qsort');
        assertSameRows(
            await rowsUnder(page, 'qsort'),
            foldedCallees(/;sort_many;qsort;.*;(?=compare\()/),
        );
        await treeRow(page, 'qsort').getByRole('button', { name: 'open' }).click();
        assertSameRows(await rowsUnder(page, 'qsort'), foldedCallees(/;sort_many;qsort;/));

        await page.selectOption('#frames', 'all');
        const outermost = (await treeRows(page)).filter(({ indent }) => indent === 0);
        assertSameRows(
            outermost.map(({ cost, name }) => [cost, name]),
            foldedCallees(/^/),
        );
    },

    async ownFlame(page) {
        const [[inside]] = foldedCallees(/;main;[^;]* std::find<[^;]*;/);
        const found = grouped(stdFind(exported('inlines')).inclusive.Ir);
        await page.selectOption('#frames', '');
        await follow(page, 'Flame graph');
        for (let step = 0; step < 3; step++) await page.press('#flame', 'ArrowDown');
        await shows(page, '#flame-status', new RegExp(`^std::find: ${found} Ir`));
        await page.press('#flame', 'Enter');
        await page.reload();
        await page.press('#flame', 'ArrowDown');
        await shows(page, '#flame-status', new RegExp(`^std::__find_if: ${grouped(inside)} Ir`));
    },

    async inlinedFocus(page) {
        const json = exported('inlines');
        await page.selectOption('#frames', 'all');
        await follow(page, 'Functions');
        await assertFunctions(page, json);
        await page.selectOption('#frames', '');
        await choose(page, 'function-table', 'std::find');
        await page.getByRole('button', { name: 'Focus' }).click();
        await follow(page, 'Overview');
        assert.equal(
            await page.textContent('[data-figure=Ir] strong'),
            grouped(stdFind(json).inclusive.Ir),
        );
        await assertOwnLines(page, exported('find'));
        await page.click('.chip');
    },

    async calledFrames(page) {
        await page.selectOption('#frames', 'called');
        await follow(page, 'Functions');
        await assertFunctions(page, exported('profile'));
    },

    async ownChanges(page) {
        const expected = exported('diff')
            .own_lines.filter(({ costs }) => costs.Ir.change !== 0)
            .map(({ line_file, new_line, old_line, costs }) => [
                costs.Ir.new,
                costs.Ir.change,
                new_line ?? old_line,
                line_file,
            ]);
        await shows(page, '.card h2', /^Changed own lines$/);
        const places = await textsOf(page, 'own-changes');
        const shown = (await rowsOf(page, '#own-changes')).map(([cost, change, file], row) => [
            cost,
            change,
            places[row][2].match(/:(\d+)/)[1],
            file,
        ]);
        assertSameRows(shown, expected);
        await page.click('#own-changes tbody tr');
        await shows(page, '.source tr[aria-current]', /\/\/ MAP$/);
    },

    // Of three_functions in reports/cycles.bash.
    async cycles(page) {
        const column = async (id, place) => (await textsOf(page, id)).map((row) => row[place]);
        const verdicts = exported('profile').own_lines.map(({ verdict }) => verdict.text);
        assert.equal(await page.inputValue('#event'), 'Cycles');
        assert.equal(await page.textContent('[data-figure=IPC] strong'), '0.50');
        assert.deepEqual((await column('own-lines', 3)).slice(0, -1), verdicts);
        assert.deepEqual(await column('verdicts', 1), verdicts);
        assert.deepEqual(await column('top-down', 0), ['1,300', '0', '2,800', '5,900', '0']);
        await shows(page, '#top-down', /dependent loads 54.0%, TLB misses 5.0%/);
        await shows(page, '#pane', /model's estimate.*generic, version 1/);
        assert.doesNotMatch(await page.textContent('#totals'), /MemChain/);

        await choose(page, 'verdicts', 'guess');
        await shows(page, '#selection', /mispredicted 48% of the time/);
        await page.getByRole('button', { name: 'IPC' }).click();
        assert.deepEqual(await column('function-table', 2), ['4.00', '0.20', '0.07']);
        await page.getByRole('button', { name: 'Focus' }).click();
        await follow(page, 'Overview');
        assert.deepEqual(await column('top-down', 0), ['200', '0', '2,800', '0', '0']);
        assert.deepEqual(await column('verdicts', 1), [verdicts[1]]);
        await page.selectOption('#event', 'Mispredicts');
        await shows(page, '#totals', /192Mispredicts/);
    },

    async nothingOwn(page) {
        const json = exported('profile');
        assert.equal(await page.isVisible('#frames'), false);
        assert.equal(await page.locator('#own-lines').count(), 0);
        await follow(page, 'Functions');
        await assertFunctions(page, json);
        await choose(page, 'function-table', 'main');
        await follow(page, 'Call tree');
        const main = (await treeRows(page)).find(({ name }) => name === 'main');
        assert.equal(main.cost, named(json, 'main').inclusive.Ir);
        assert.ok(main.indent > 0);
    },
};

module.exports = { ownScenarios };
