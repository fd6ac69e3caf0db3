// Goes at the end of a report, visits its panes, and prints what they show with Firefox's dump().
/* global dump */
addEventListener('error', ({ message }) => dump(`smoke error: ${message}\n`));
addEventListener('load', () => {
    const find = (selector) => document.querySelector(selector);
    const say = (what, text) => dump(`smoke ${what}: ${text}\n`);
    const press = (key) =>
        document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    const total = () => find('[data-figure=Ir] strong').textContent.replace(/,/g, '');
    say('total', total());
    find('#search').value = 'ReplenishmentSchedule::restock [Crate]';
    find('#search').dispatchEvent(new Event('input'));
    find('#function-table tbody tr').click();
    const own = find('#function-table .own');
    say('name', own.scrollWidth <= own.clientWidth && own.textContent);
    press('Escape');
    for (const [key, wanted] of Object.entries({
        s: '.source td.code',
        b: '#by-file td',
        g: '#graph .node',
        4: '#call-tree [aria-current]',
        5: '#heap-sites td',
    })) {
        press(key);
        say('pane', find(wanted).getBoundingClientRect().width > 0 && key);
    }
    press('3');
    say('painted', find('#flame').getContext('2d').getImageData(200, 10, 1, 1).data[3]);
    press('f');
    press('1');
    say('focused', total());
});
