// Reads what the page shows, and the JSON exports beside it.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');

/** @typedef {import('playwright-core').Page} Page */

/** @param {string} name */
const exported = (name) => JSON.parse(readFileSync(`${name}.json`, 'utf8'));
/** @param {any} json @param {string} name */
const named = (json, name) => json.functions.find((fn) => fn.name === name);
/** @param {number} count */
const grouped = (count) => count.toLocaleString('en-US');
/** @param {Page} page @param {string} name */
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
/** @param {Page} page @param {string} id @param {string} name */
const choose = (page, id, name) =>
    page.locator(`#${id} b`).getByText(name, { exact: true }).first().click();
/** @param {Page} page @param {string} selector @param {RegExp} pattern */
const shows = async (page, selector, pattern) =>
    assert.match(await page.textContent(selector), pattern);

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

/** Every row of a table, with counts as numbers. @param {Page} page @param {string} selector */
function rowsOf(page, selector) {
    return page.$eval(selector, (box) => {
        for (const more = box.querySelector('.more'); !more.hidden;) more.click();
        const read = (cell) => {
            const fullName = box.id !== 'group-table' && cell.querySelector('[title]')?.title;
            const text = fullName || (cell.querySelector('.cost > span, b') ?? cell).textContent;
            return cell.matches('.number') ? Number(text.replace(/[,~]/g, '')) : text;
        };
        return [...box.querySelectorAll('tbody tr')].map((row) => [...row.cells].map(read));
    });
}

/** @param {unknown[]} shown @param {unknown[]} expected */
function assertSameRows(shown, expected) {
    assert.ok(expected.length > 0);
    assert.deepEqual(shown.map(String).sort(), expected.map(String).sort());
}

/** @param {Page} page @param {any} json */
async function assertFunctions(page, json, event = 'Ir') {
    const shown = (await rowsOf(page, '#function-table')).map((row) => [
        row[0],
        row[1],
        row.at(-1),
    ]);
    assertSameRows(
        shown,
        json.functions.map((fn) => [fn.self[event], fn.inclusive[event], fn.name]),
    );
}

module.exports = {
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
};
