// Usage: node scenarios.js SCENARIO... Uses report.html, or $REPORT, as a person would, and compares
// what it shows with the JSON exports beside it.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const { withReport } = require('./browser.js');
const { dataScenarios } = require('./data_scenarios.js');
const { ownScenarios } = require('./own_scenarios.js');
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
const { useScenarios } = require('./use_scenarios.js');

/** @typedef {import('playwright-core').Page} Page */

/** @type {Record<string, (page: Page) => Promise<void>>} */
const scenarios = {
    ...dataScenarios,
    ...ownScenarios,
    ...useScenarios,

    async allFrames(page) {
        const last = (await page.locator('#frames option').count()) - 1;
        await page.selectOption('#frames', { index: last });
    },

    async withoutCalls(page) {
        await shows(page, '#notes', /records no calls/);
        await choose(page, 'top-functions', 'f');
        assert.deepEqual(await rowsOf(page, '#function-table'), [
            [70, 'f'],
            [30, 'g'],
        ]);
        for (const name of ['Graph', 'Files', 'Call tree', 'Overview']) {
            await follow(page, name);
            for (const part of ['#pane', '#selection'])
                assert.doesNotMatch(await page.textContent(part), /inclusive/i);
        }
    },

    async groupsWithinTotal(page) {
        await follow(page, 'Functions');
        await follow(page, 'Files');
        const rows = await rowsOf(page, '#group-table');
        assert.deepEqual(
            rows.find((row) => row.at(-1) === 'a.c'),
            [10, 100, 'a.c'],
        );
    },

    async overview(page) {
        const json = exported('profile');
        const totals = new Map((await rowsOf(page, '#totals')).map((row) => row.reverse()));
        for (const event of json.events) assert.equal(totals.get(event), json.totals[event]);
        const { I1mr, D1mr, D1mw, Dr, Dw } = json.totals;
        assert.equal(totals.get('L1miss'), I1mr + D1mr + D1mw);
        assert.ok((100 * (D1mr + D1mw)) / (Dr + Dw) < 0.005);
        assert.equal(await page.textContent('[data-figure=D1rate] strong'), '<0.01%');
        const [top] = json.functions;
        assert.deepEqual((await rowsOf(page, '#top-functions'))[0], [top.self.Ir, top.name]);
        const lines = json.functions.flatMap((fn) => fn.lines.filter(({ line }) => line > 0));
        assert.equal(
            (await rowsOf(page, '#top-lines'))[0][0],
            Math.max(...lines.map(({ self }) => self.Ir)),
        );
        const hot = await rowsOf(page, '#hot-path');
        assert.equal(hot.find((row) => row[1] === 'main')[0], named(json, 'main').inclusive.Ir);
    },

    async functions(page) {
        const json = exported('profile');
        const main = named(json, 'main');
        await follow(page, 'Functions');
        await assertFunctions(page, json);
        await page.selectOption('#event', 'Dw');
        await assertFunctions(page, json, 'Dw');
        await page.goBack();
        await page.getByRole('button', { name: 'Calls' }).click();
        assert.equal(
            (await rowsOf(page, '#function-table'))[0][2],
            Math.max(...json.functions.map((fn) => fn.calls)),
        );
        await follow(page, 'Files');
        const own = json.functions.filter((fn) => fn.file === main.file);
        const file = (await rowsOf(page, '#group-table')).find((row) => row[2] === 'swap.c');
        assert.deepEqual(file, [
            own.reduce((sum, fn) => sum + fn.self.Ir, 0),
            main.inclusive.Ir,
            'swap.c',
        ]);
        await choose(page, 'group-table', 'swap.c');
        await assertFunctions(page, { functions: own });

        await choose(page, 'function-table', 'main');
        assertSameRows(
            await rowsOf(page, '#callees'),
            main.callees.map((call) => [call.inclusive.Ir, call.calls, call.name]),
        );
        assert.equal((await rowsOf(page, '#callers'))[0][0], main.inclusive.Ir);
        await follow(page, 'Graph');
        const [hottest] = main.callees.sort((a, b) => b.inclusive.Ir - a.inclusive.Ir);
        await shows(page, '#graph', new RegExp(grouped(hottest.inclusive.Ir)));
        await follow(page, 'Source');
        const text = readFileSync(main.file, 'utf8').split('\n');
        assertSameRows(
            (await rowsOf(page, '.source')).filter(([cost, line]) => cost > 0 && line > 0),
            main.lines.map(({ self, line }) => [self.Ir, line, text[line - 1]]),
        );
        await follow(page, hottest.name);
        await page.reload();
        assert.equal(await page.getAttribute('#selection .label', 'title'), hottest.name);
    },

    async heap(page) {
        const { heap } = exported('profile');
        await follow(page, 'Heap');
        assert.equal(
            await page.textContent('[data-figure="Bytes allocated"] strong'),
            grouped(heap.totals.bytes),
        );
        await shows(
            page,
            '#timeline-status',
            new RegExp(`Peak of ${grouped(heap.totals.peak_bytes)} bytes`),
        );
        const figures = (row) => [
            row.bytes,
            row.blocks,
            row.peak_bytes,
            row.exit_bytes,
            row.temporary,
        ];
        const sites = await rowsOf(page, '#heap-sites');
        assertSameRows(
            sites.map((row) => row.slice(0, 5)),
            heap.own_lines.map(figures),
        );
        await page.click('#heap-sites tbody tr');
        const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
        assert.equal(sum(await rowsOf(page, '#heap-contexts'), 0), sites[0][0]);
        assert.equal(sum(await rowsOf(page, '#heap-sizes'), 1), sites[0][1]);
    },

    async paths(page) {
        await press(page, '4');
        assert.equal(
            (await rowsOf(page, '#call-tree')).join(' '),
            '1000,20,main 790,40,b 750,50,run 700,700,dear 190,40,a',
        );
        await press(page, 'j', 'j', 'ArrowLeft', 'j', 'ArrowRight');
        assert.equal(
            (await rowsOf(page, '#call-tree')).join(' '),
            '1000,20,main 790,40,b 190,40,a 150,50,run',
        );
        await press(page, 'Enter', 'f', '2');
        await assertFunctions(page, exported('focus'));
        await press(page, 'Escape', '/', 'r', 'u', 'n', 'Enter', 'Enter', 'Escape', 'h');
        await assertFunctions(page, exported('hide'));
        await press(page, 'Escape', '3');
        await page.click('#flame', { position: { x: 1100, y: 50 } });
        await shows(page, '#flame-status', /^a: 190 Ir/);
        await press(page, 'ArrowDown', 'ArrowDown');
        await shows(page, '#flame-status', /^cheap: 100 Ir/);
        await press(page, 'i', 'ArrowDown', 'ArrowDown', 'ArrowDown');
        await shows(page, '#flame-status', /^b: 700 Ir/);
        await page.goBack();
        await shows(page, '#flame-status', /^a: 190 Ir/);
        await press(page, 't', '?');
        assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
        assert.ok(await page.isVisible('#help'));
    },

    async scopes(page) {
        await follow(page, 'Functions');
        await page.selectOption('#thread', '2');
        await assertFunctions(page, exported('thread'));
        await page.selectOption('#region', 'step*');
        await assertFunctions(page, exported('both'));
        await page.selectOption('#thread', '');
        await assertFunctions(page, exported('region'));
    },

    async comparison(page) {
        const [now, old] = [exported('profile'), exported('old')];
        const names = new Set([...now.functions, ...old.functions].map((fn) => fn.name));
        const costs = (name, kind) => {
            const [cost, before] = [now, old].map((json) => named(json, name)?.[kind].Ir ?? 0);
            return [cost, cost - before];
        };
        await follow(page, 'Functions');
        assertSameRows(
            await rowsOf(page, '#function-table'),
            [...names].map((name) => [...costs(name, 'self'), ...costs(name, 'inclusive'), name]),
        );
        await choose(page, 'function-table', 'gone');
        await follow(page, 'Call tree');
        assert.deepEqual(
            (await rowsOf(page, '#call-tree')).find((row) => row.at(-1) === 'gone'),
            [0, -100, 0, 'gone'],
        );
    },

    async estimate(page) {
        await follow(page, 'Functions');
        await assertFunctions(page, exported('profile'));
        await follow(page, 'Flame graph');
        await shows(page, '#pane', /Estimate: /);
        await follow(page, 'Heap');
        await shows(page, '#pane', /no heap data/);
    },

    async pruned(page) {
        await follow(page, 'Flame graph');
        await shows(page, '#pane', /cheapest paths are part of/);
        await shows(
            page,
            '#flame-status',
            new RegExp(`^all: ${grouped(Number(process.env.TOTAL))} `),
        );
    },

    async hostileOwnLines(page) {
        const cells = (id) => page.locator(`#${id} tbody tr:first-child td`).allTextContents();
        const line = [`${process.env.FILE}:1`, process.env.TEXT];
        await page.waitForSelector('#own-lines');
        assert.deepEqual((await cells('own-lines')).slice(1), [...line, 'a&lt;"|` 90%']);
        assert.deepEqual((await cells('own-changes')).slice(2), line);
        assert.equal(await page.locator('img').count(), 0);
        await page.click('#own-lines tbody tr');
        assert.equal(await page.textContent('td.code'), process.env.TEXT);
        assert.equal(await page.locator('img').count(), 0);
    },

    async hostile(page) {
        const name = process.env.NAME;
        assert.equal(await page.textContent('h1'), `x ${name}`);
        assert.equal(await page.textContent('[data-figure=Ir] strong'), '≈9.00720e+15');
        await page.click('#top-functions tbody tr');
        assert.equal(await page.getAttribute('#selection .label', 'title'), name);
        for (const pane of [
            'Graph',
            'Flame graph',
            'Call tree',
            'Overview',
            'Functions',
            'Source',
        ]) {
            await follow(page, pane);
            assert.equal(await page.locator('img').count(), 0);
        }
        assert.equal(await page.textContent('td.code'), `<!--<script>${name}`);
        await page.goto(`${page.url().split('#')[0]}#pane=x&fn=99&event=x&within=file.99&focus=x`);
        await page.waitForSelector('#top-functions');
    },
};

withReport(process.env.REPORT ?? 'report.html', async (page, url) => {
    await page.goto(url);
    for (const name of process.argv.slice(2)) await scenarios[name](page);
});
