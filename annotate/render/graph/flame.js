// Zoom, search and scrolling in a flame graph. The frames come in preorder, the whole profile first.
// After them come those inside library calls, each shown only while its call is open.
'use strict';

(() => {
    /**
     * @typedef {object} Frame
     * @property {Element} group
     * @property {Element} box
     * @property {Element} label
     * @property {string} name
     * @property {string} brief What stands in for a name that does not fit.
     * @property {string} details
     * @property {number} start The cost to its left.
     * @property {number} cost
     * @property {number} depth
     * @property {number} within The index of the library call that it is inside, or 0.
     */

    /** @type {(element: Element, name: string) => number} */
    const numberOf = (element, name) => Number(element.getAttribute(name));

    /** @type {(selector: string) => Element} */
    const find = (selector) => /** @type {Element} */ (document.querySelector(selector));

    /** @type {(group: Element) => Frame} */
    function readFrame(group) {
        const [title, box, label] = group.children;
        const [name, costs] = (title.textContent ?? '').split('\n');
        return {
            group, box, label, name,
            brief: label.getAttribute('data-label') ?? name,
            details: `${costs}  ${name}`,
            start: numberOf(group, 'data-start'),
            cost: numberOf(group, 'data-cost'),
            depth: numberOf(group, 'data-depth'),
            within: numberOf(group, 'data-within'),
        };
    }

    const area = find('#frames');
    const frames = Array.from(area.children, readFrame);
    if (frames.length === 0) return;
    const left = numberOf(frames[0].box, 'x');
    const fullWidth = numberOf(frames[0].box, 'width');
    const padding = numberOf(area, 'data-padding');
    const characterWidth = numberOf(area, 'data-character-width');
    const openable = new Set(frames.map((frame) => frame.within));
    const picture = find('svg');
    const [, , pictureWidth, height] = (picture.getAttribute('viewBox') ?? '').split(' ').map(Number);

    /** @type {(shown: Frame[]) => number} */
    const topOf = (shown) =>
        shown.reduce((top, frame) => Math.min(top, numberOf(frame.box, 'y')), Infinity);
    const firstRow = topOf(frames.filter((frame) => frame.within === 0));

    const LEAST_SCALE = 0.8; // Smaller labels are hard to read, so a narrower window scrolls.
    const SCROLLBAR = 18;
    let extra = 0; // The height that an open call adds.
    const pixelsPerUnit = () => Math.max(LEAST_SCALE, (innerWidth - SCROLLBAR) / pictureWidth);
    const pinHeading = () =>
        find('#heading').setAttribute('transform', `translate(0 ${scrollY / pixelsPerUnit()})`);

    /** The picture is as wide as the window, and as high as it needs to be. */
    function fitWindow() {
        picture.setAttribute('viewBox', `0 0 ${pictureWidth} ${height + extra}`);
        picture.setAttribute('width', String(pictureWidth * pixelsPerUnit()));
        picture.setAttribute('height', String((height + extra) * pixelsPerUnit()));
    }

    /** @type {(shown: Frame[]) => void} */
    function makeRoom(shown) {
        const rootAt = scrollY - extra * pixelsPerUnit();
        extra = Math.max(0, firstRow - topOf(shown));
        area.setAttribute('transform', `translate(0 ${extra})`);
        fitWindow();
        scrollTo(scrollX, rootAt + extra * pixelsPerUnit());
    }

    /**
     * As write_name in flame.c.
     * @type {(frame: Frame, room: number) => string}
     */
    function fitted({ name, brief }, room) {
        const whole = [name, brief].find((text) => Array.from(text).length <= room);
        if (whole !== undefined || room < 3) return whole ?? '';
        const unscoped = Array.from(brief.replace(/^(?:(?! \[).)*::/, ''));
        if (unscoped.length < room) return `…${Array.from(brief).slice(1 - room).join('')}`;
        return unscoped.length > room ? `${unscoped.slice(0, room - 1).join('')}…` : unscoped.join('');
    }

    /** @type {(frame: Frame, x: number, width: number) => void} */
    function place(frame, x, width) {
        const room = Math.floor((width - 2 * padding) / characterWidth);
        frame.box.setAttribute('x', String(left + x));
        frame.box.setAttribute('width', String(width));
        frame.label.setAttribute('x', String(left + x + padding));
        frame.label.textContent = fitted(frame, room);
    }

    /** @type {(target: Frame) => void} */
    function zoom(target) {
        const scale = fullWidth / target.cost;
        const index = frames.indexOf(target);
        const open = openable.has(index) ? index : target.within;
        const shown = [];
        for (const frame of frames) {
            const overlaps =
                frame.start < target.start + target.cost && target.start < frame.start + frame.cost;
            // An open call's inside takes the place of the own frames that it calls back.
            const visible = overlaps && (frame.within === open ||
                (frame.within === 0 && frame.depth <= frames[open].depth));
            const outer = frame.depth < target.depth;
            frame.group.classList.toggle('hidden', !visible);
            frame.group.classList.toggle('outer', outer);
            if (!visible) continue;
            if (outer) place(frame, 0, fullWidth);
            else place(frame, (frame.start - target.start) * scale, frame.cost * scale);
            shown.push(frame);
        }
        makeRoom(shown);
    }

    /** @type {(text: string) => void} */
    function search(text) {
        const wanted = text.toLowerCase().replace(/…/g, '');
        let matched = 0;
        let covered = 0; // A match within a match counts once.
        let inside = '';
        for (const frame of frames.slice(1)) {
            const matches = wanted !== '' &&
                [frame.name, frame.brief].some((name) => name.toLowerCase().includes(wanted));
            frame.group.classList.toggle('match', matches);
            frame.group.classList.remove('holds-match');
            if (matches && frame.within !== 0) {
                frames[frame.within].group.classList.add('holds-match');
                inside = '; also in outlined calls';
            } else if (matches && frame.start >= covered) {
                matched += frame.cost;
                covered = frame.start + frame.cost;
            }
        }
        const share = (100 * matched / frames[0].cost).toFixed(1);
        find('#matched').textContent = wanted === '' ? '' : `${share}% matched${inside}`;
    }

    const hint = 'Click a frame to zoom. / searches, y copies a name, and Escape resets.';
    let pointed = frames[0];
    const status = find('#status');
    status.textContent = hint;
    for (const frame of frames) {
        frame.group.addEventListener('click', () => zoom(frame));
        frame.group.addEventListener('mouseenter', () => {
            pointed = frame;
            status.textContent = frame.details;
        });
        frame.group.addEventListener('mouseleave', () => { status.textContent = hint; });
    }

    const input = /** @type {HTMLInputElement} */ (
        document.createElementNS('http://www.w3.org/1999/xhtml', 'input'));
    input.placeholder = 'Search';
    input.setAttribute('aria-label', 'Search function names');
    input.addEventListener('input', () => search(input.value));
    find('#search').append(input);

    window.addEventListener('keydown', (event) => {
        if (event.key === 'Escape') {
            input.value = '';
            search('');
            zoom(frames[0]);
        } else if (event.key === '/' && event.target !== input) {
            event.preventDefault();
            input.focus();
        } else if (event.key === 'y' && event.target !== input) {
            // A page that came by plain HTTP has no clipboard.
            const offer = () => prompt('The full name', pointed.name);
            if (navigator.clipboard) navigator.clipboard.writeText(pointed.name).catch(offer);
            else offer();
        }
    });

    window.addEventListener('resize', fitWindow);
    window.addEventListener('scroll', pinHeading);
    fitWindow();
    scrollTo(0, numberOf(frames[0].box, 'y') > firstRow ? height * pixelsPerUnit() : 0);
})();
