// Usage: node time.js REPORT. Prints the milliseconds until the overview is painted, then those of
// the slowest first visit to another pane.
const { withReport } = require('./browser.js');

withReport(process.argv[2], async (page, url) => {
    await page.goto(url);
    await page.waitForSelector('#top-functions tbody tr');
    const times = await page.evaluate(async () => {
        const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        await painted();
        const usable = performance.now();
        let slowest = 0;
        for (let tab = 1; tab < document.querySelectorAll('#tabs a').length; tab++) {
            const start = performance.now();
            document.querySelectorAll('#tabs a')[tab].click();
            await painted();
            slowest = Math.max(slowest, performance.now() - start);
        }
        return [usable, slowest];
    });
    console.log(times.map(Math.round).join(' '));
});
