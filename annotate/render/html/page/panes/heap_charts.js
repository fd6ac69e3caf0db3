// Live bytes over time, and the sizes of blocks.
import { element, shape } from '../widgets/dom.js';
import { countText, sizeText } from '../widgets/format.js';
import { table } from '../widgets/table.js';
import { costCell, remark } from '../widgets/widgets.js';

/** @param {Float64Array} bytes the most in each step @param {number} step @param {number} peakTime */
export function timelineChart(bytes, step, peakTime) {
    const most = Math.max(0, ...bytes);
    if (most === 0) return remark('Nothing was live.');
    const outline = [...bytes]
        .map((value, at) => `V${100 - (98 * value) / most}H${at + 1}`)
        .join('');
    const peakText = `Peak of ${countText(most)} bytes after ${countText(peakTime)} instructions`;
    const reading = element('span', { id: 'timeline-status' }, peakText);
    const mousemove = (/** @type {MouseEvent} */ { clientX }) => {
        const { left, width } = chart.getBoundingClientRect();
        const at = Math.max(
            0,
            Math.min(bytes.length - 1, Math.floor((bytes.length * (clientX - left)) / width)),
        );
        reading.textContent = `${countText(bytes[at])} bytes after ${countText(at * step)} instructions`;
    };
    const chart = shape(
        'svg',
        {
            id: 'timeline',
            role: 'img',
            'aria-label': peakText,
            viewBox: `0 0 ${bytes.length} 100`,
            preserveAspectRatio: 'none',
            mousemove,
            mouseleave: () => (reading.textContent = peakText),
        },
        shape('path', { d: `M0 100${outline}V100Z` }),
        shape('line', { x1: peakTime / step, x2: peakTime / step, y1: 0, y2: 100 }),
    );
    const ends = ['start', 'end'].map((text) => element('span', {}, text));
    return element(
        'div',
        {},
        chart,
        element('div', { class: 'axis quiet' }, ends[0], reading, ends[1]),
    );
}

/** @param {string} id @param {number[]} classes the blocks of up to 16 bytes, of 32, and so on */
export function sizeHistogram(id, classes) {
    const all = classes.reduce((sum, blocks) => sum + blocks, 0);
    const label = (/** @type {number} */ size) =>
        size + 1 < classes.length ? `up to ${sizeText(16 << size)}` : `over ${sizeText(8 << size)}`;
    return table({
        id,
        rows: [...classes.keys()].filter((size) => classes[size] > 0),
        columns: [
            { title: 'Size', kind: 'word', cell: label },
            { title: 'Blocks', kind: 'number bar', cell: (size) => costCell(classes[size], all) },
        ],
    });
}
