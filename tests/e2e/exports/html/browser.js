// Opens a report in headless Chromium, and fails on any script error or request.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

/** @typedef {import('playwright-core').Page} Page */

/** @param {string} file @param {(page: Page, url: string) => Promise<void>} use */
async function withReport(file, use) {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
    try {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        const url = pathToFileURL(file).href;
        /** @type {string[]} */
        const problems = [];
        page.on('pageerror', (error) => problems.push(String(error.stack)));
        page.on(
            'console',
            (message) => message.type() === 'error' && problems.push(message.text()),
        );
        page.on(
            'request',
            (request) => request.url().startsWith(url) || problems.push(request.url()),
        );
        try {
            await use(page, url);
        } finally {
            assert.deepEqual(problems, []);
        }
    } finally {
        await browser.close();
    }
}

module.exports = { withReport };
