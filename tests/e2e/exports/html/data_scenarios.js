// The data pane, for tests/programs/reports/data/patterns.c.
const assert = require('node:assert/strict');
const { assertSameRows, choose, exported, follow, rowsOf, shows } = require('./reading.js');

/** @typedef {import('playwright-core').Page} Page */

const dataScenarios = {
    /** @param {Page} page */
    async dataObjects(page) {
        const { objects } = exported('profile').data;
        await follow(page, 'Data');
        const rows = await rowsOf(page, '#data-objects');
        assertSameRows(
            rows.slice(0, 8).map((row) => [row[0], row[2], row.at(-1)]),
            objects
                .slice(0, 8)
                .map(({ cost, name }) => [cost.D1mr + cost.D1mw, cost.Dr + cost.Dw, name]),
        );
        await choose(page, 'data-objects', objects.find(({ type }) => type === 'Account').name);
        assert.deepEqual(await page.locator('.field.hot').allTextContents(), ['key', 'balance']);
        assert.equal(await page.locator('.cache-line').count(), 4);

        await follow(page, 'global counters');
        await shows(page, '#data-false-sharing', /counters\.produced.*counters\.consumed/);

        await page.selectOption('#region', { label: 'structs' });
        await shows(page, '#data-findings', /^Particle: 8 of each 64 bytes fetched are used/);
        await page.locator('#data-lines a').first().click();
        await shows(page, '#pane', /moves particles/);
    },
};

module.exports = { dataScenarios };
