// The scenarios of long names, searching, the keyboard, and what the page explains.
const assert = require('node:assert/strict');
const {
    assertFunctions,
    assertSameRows,
    choose,
    exported,
    follow,
    grouped,
    named,
    press,
    rowsOf,
    shows,
} = require('./reading.js');

/** @typedef {import('playwright-core').Page} Page */

/** Opens the report afresh, in a state. @param {Page} page @param {string} fragment */
async function restart(page, fragment) {
    await page.evaluate((hash) => history.replaceState(null, '', `#${hash}`), fragment);
    await page.reload();
}

/** @param {Page} page @param {string} name */
const click = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @param {Page} page @param {string} selector */
const assertFocusIn = async (page, selector) =>
    assert.ok(
        await page.evaluate((within) => document.activeElement.closest(within) !== null, selector),
        `the keyboard is not in ${selector}`,
    );

/** @param {Page} page @param {string} selector */
const scrolled = (page, selector) => page.$eval(selector, (box) => box.scrollTop);

/** Each label's text, if its own name and its instance are whole and in the window. @param {Page} page @param {string} id */
async function legibleNames(page, id) {
    const labels = await page.$$eval(`#${id} .label`, (all) =>
        all.map((label) => ({
            text:
                label.querySelector('b').textContent +
                (label.querySelector('.instance')?.textContent ?? ''),
            isWhole: [...label.querySelectorAll('.own, .instance')].every(
                (part) =>
                    part.scrollWidth <= part.clientWidth &&
                    part.getBoundingClientRect().right <=
                        label.closest('.side, .card').getBoundingClientRect().right,
            ),
        })),
    );
    return labels
        .filter(({ isWhole }) => isWhole)
        .map(({ text }) => text)
        .sort();
}

/** @param {Page} page @param {string} name */
async function select(page, name) {
    await page.fill('#search', name);
    await follow(page, 'Functions');
    await choose(page, 'function-table', name);
    await page.fill('#search', '');
}

const SCOPE = 'warehouse::inventory::detail::ReplenishmentSchedule';
const INSTANCES = ['Crate', 'Pallet'].map((type) => `${SCOPE}::restock [${type}]`);

/** Of tests/programs/reports/warehouse.cpp. @type {Record<string, (page: Page) => Promise<void>>} */
const programScenarios = {
    async longNames(page) {
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        for (const width of [420, 1024]) {
            await page.setViewportSize({ width, height: 720 });
            await restart(page, 'pane=functions&search=::restock&frames=called');
            assert.deepEqual(
                (await legibleNames(page, 'function-table')).filter((name) =>
                    name.startsWith(SCOPE),
                ),
                INSTANCES,
            );
        }
        await select(page, 'fill');
        await follow(page, 'Graph');
        const boxes = await page.$$eval('#graph .node', (nodes) =>
            nodes.map((node) =>
                [...node.querySelectorAll('text:not(.minor)')]
                    .map((text) => text.textContent)
                    .join(),
            ),
        );
        assert.deepEqual(boxes.slice(2, 4), ['restock,[Crate]', 'restock,[Pallet]']);
        await page.locator('#graph .node').nth(3).click();
        await click(page, 'Copy name');
        const full = exported('profile').functions.find(({ name }) =>
            /Schedule<Pallet.*::restock/.test(name),
        );
        assert.equal(await page.evaluate(() => navigator.clipboard.readText()), full.name);
    },

    async movedSplit(page) {
        await restart(page, 'pane=functions');
        const { x, y } = await page.locator('.divider').boundingBox();
        await page.mouse.move(x + 2, y + 100);
        await page.mouse.down();
        await page.mouse.move(256, y + 100);
        await page.mouse.up();
        assert.equal((await page.locator('#list').boundingBox()).width, 256);
        await page.press('.divider', 'ArrowRight');
        await page.reload();
        assert.equal(Math.round((await page.locator('#list').boundingBox()).width), 307);
    },

    async searchAsShown(page) {
        await restart(page, '');
        await page.fill('#search', INSTANCES[1]);
        assert.equal((await rowsOf(page, '#function-table')).length, 1);
        await page.fill('#search', 'std::vector::push_back');
        await shows(page, '#function-table b', /^std::vector::push_back$/);
        await follow(page, 'Flame graph');
        await shows(page, '#pane .tools', /\d% matched/);
        await follow(page, 'Call tree');
        assert.ok(
            (await page.locator('#call-tree .found b').count()) >= 2,
            'one for each instance',
        );
        await page.fill('#search', '_M_realloc_insert');
        await shows(
            page,
            '#call-tree',
            /::_M_realloc_insert \[Crate.*::_M_realloc_insert \[Pallet/,
        );
        await follow(page, 'Heap');
        await page.fill('#search', '…Schedule::restock');
        assert.equal((await rowsOf(page, '#heap-sites')).length, 1);
    },

    async hideMany(page) {
        await restart(page, 'pane=functions&frames=called&search=std::');
        await click(page, 'Hide all');
        await assertFunctions(page, exported('no-std'));
        await page.click('.chip');
        const json = exported('profile');
        const { object } = named(json, 'printf');
        await select(page, 'printf');
        await click(page, 'Hide library');
        const rows = await rowsOf(page, '#function-table');
        const names = (inside) =>
            json.functions
                .filter((fn) => (fn.object === object) === inside)
                .map(({ name }) => name);
        assert.deepEqual(
            rows.filter(
                (row) => names(true).includes(row.at(-1)) && !names(false).includes(row.at(-1)),
            ),
            [],
        );
        assert.equal(
            rows.reduce((sum, [self]) => sum + self, 0),
            json.totals.Ir,
        );
        await shows(page, '#detail', /It is hidden/);
    },

    async recursion(page) {
        await restart(page, 'pane=functions');
        await select(page, 'printf');
        await click(page, 'Hide');
        await select(page, 'parse_array');
        const { inclusive, estimated } = named(exported('no-printf'), 'parse_array');
        assert.ok(inclusive.Ir > exported('profile').totals.Ir / 2);
        await shows(
            page,
            '#selection',
            new RegExp(`inclusive${estimated ? '~' : ''}${grouped(inclusive.Ir)}`),
        );
        await shows(page, '#callees', /parse_value\s*recursive/);
        await shows(page, '#detail', /A recursive call ran, but/);
        await follow(page, 'Source');
        await shows(page, '#detail', /parse_value1,364 calls, recursive/);
        await select(page, `${SCOPE}::restock`);
        await shows(page, '#detail', /push_back \[\w+\]inlined/);
        assert.doesNotMatch(await page.textContent('#detail'), /\b0 calls/);
    },

    async byFile(page) {
        await restart(page, 'pane=functions');
        await select(page, `${SCOPE}::restock`);
        await follow(page, 'By file');
        const { lines } = named(
            exported('profile'),
            await page.getAttribute('#selection .label', 'title'),
        );
        const sums = new Map();
        for (const { file, self } of lines.filter(({ line }) => line > 0))
            sums.set(file, (sums.get(file) ?? 0) + self.Ir);
        assert.ok(sums.size > 1);
        assertSameRows(
            (await rowsOf(page, '#by-file')).map(([self, , file]) => [file, self]),
            [...sums],
        );
        await choose(page, 'by-file', 'stl_vector.h');
        await shows(page, '.source h2', /stl_vector.h$/);
    },

    async heapPaths(page) {
        await restart(page, 'pane=heap');
        await choose(page, 'heap-sites', 'scratch');
        assertSameRows(
            (await rowsOf(page, '#heap-contexts')).map(([bytes, blocks, , , temporary]) => [
                bytes,
                blocks,
                temporary,
            ]),
            [
                [3000, 30, 30],
                [700, 7, 7],
            ],
        );
        await page.click('#heap-contexts tbody tr:last-child .place');
        await shows(page, '.source tr[aria-current]', /scratch\(7\)/);
    },

    async lowRankAndBack(page) {
        await restart(page, 'pane=functions&frames=all');
        await select(page, 'main');
        assert.equal(await page.locator('#function-table tbody tr').count(), 101);
        await shows(page, '#function-table tr[aria-current] b', /^main$/);
        await follow(page, 'Overview');
        await page.locator('#hot-path tbody tr').last().scrollIntoViewIfNeeded();
        const top = await scrolled(page, '.sheet');
        assert.ok(top > 0);
        await page.locator('#hot-path tbody tr').last().click();
        await press(page, 't');
        await page.goBack();
        assert.equal(await scrolled(page, '.sheet'), top);
        assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
        await assertFocusIn(page, '#hot-path');
    },

    async keyboardAlone(page) {
        await page.setViewportSize({ width: 1024, height: 330 });
        await restart(page, '');
        await press(page, '/', ...'fill(', 'Enter', 'Enter', 'c', 'j', 'j');
        for (const callee of ['restock', 'push_back', '_M_realloc_insert']) {
            await press(page, 'Enter');
            await shows(page, '#selection b', new RegExp(`::${callee}$`));
            await assertFocusIn(page, '#callees');
        }
        await press(page, 's');
        const top = await scrolled(page, '#detail [data-scroll]');
        await press(page, 'ArrowUp');
        assert.ok((await scrolled(page, '#detail [data-scroll]')) < top);
        await assertFocusIn(page, '#detail');
    },
};

/** Of profiles that html.sh writes. @type {Record<string, (page: Page) => Promise<void>>} */
const writtenScenarios = {
    async manyThreads(page) {
        await restart(page, 'pane=functions&detail=source');
        await choose(page, 'function-table', 'only1');
        await page.focus('#thread');
        await press(page, 'ArrowDown');
        assert.equal(await page.inputValue('#thread'), '70');
        await assertFocusIn(page, '#thread');
        await shows(page, '#detail', /It did not run in thread 70\./);
        await press(page, '1');
        assert.equal(await page.inputValue('#thread'), '70');
        await shows(page, '#tabs [aria-current]', /^Overview$/);
        await page.selectOption('#region', 'step');
        await page.selectOption('#thread', '62');
        assert.equal(await page.textContent('[data-figure=Ir] strong'), '620');
        await page.selectOption('#thread', '1');
        await shows(page, '#pane', /at most 64 pairs.*--thread=1 --region=step/);
    },

    async clickedPath(page) {
        await restart(page, 'pane=flame');
        await page.click('#flame', { position: { x: 1100, y: 70 } });
        await follow(page, 'Call tree');
        await shows(page, '#call-tree tr[aria-current]', /^150.*run/);
        assert.equal(await page.locator('#call-tree tr[aria-current]').count(), 1);
    },

    async treeByChange(page) {
        await restart(page, 'pane=tree');
        const rows = await rowsOf(page, '#call-tree');
        assert.deepEqual(
            rows.map((row) => row.at(-1)),
            ['main', 'gone', 'grown', 'large'],
        );
        await shows(page, '#call-tree tbody tr:nth-child(2)', /-50removed/);
    },

    async ratesThatMatter(page) {
        assert.deepEqual(
            (await rowsOf(page, '#worst-rates')).map((row) => row.slice(2)),
            [[3000, 'walk']],
        );
        assert.equal(await page.textContent('#worst-rates td.number'), '10.00%');
    },

    async deepFlame(page) {
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        await page.setViewportSize({ width: 1024, height: 600 });
        const box = (selector) =>
            page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
        await page.reload();
        const root = await box('.frame rect');
        assert.ok(
            root.height > 12 && root.bottom <= 600 && root.right <= 1024,
            JSON.stringify(root),
        );
        assert.ok((await box('[data-depth="100"] rect')).top < 0);
        await page.waitForFunction(
            () => Math.abs(document.querySelector('#heading').getBoundingClientRect().top) < 1,
        );
        const labels = () => page.locator('[data-depth="1"] text').allTextContents();
        const written = await labels();
        assert.match(written.join('\n'), /^f1\n….*::restock \[Crate\]\n….*::restock \[Pallet\]$/);
        await page.keyboard.press('Escape');
        assert.deepEqual(await labels(), written);
        await page.locator('[data-depth="1"] rect').last().hover();
        await page.keyboard.press('y');
        assert.equal(
            await page.evaluate(() => navigator.clipboard.readText()),
            `${SCOPE}<Pallet>::restock(int)`,
        );
        await page.locator('input').pressSequentially('Schedule::restock [Crate]');
        await shows(page, '#matched', /^25.0% matched/);
        await page.evaluate(() => scrollTo(0, 0));
        assert.ok((await box('[data-depth="100"] rect')).top > 0);
    },
};

module.exports = { useScenarios: { ...programScenarios, ...writtenScenarios } };
