// Lays out and paints the frames of a flame graph.
/** @import {Path} from '../query/paths.js' */
import { fullName, isInSharedLibrary, isOwn, isSmallCallees, profile } from '../query/data.js';
import { fittedLabel } from '../widgets/names.js';
import { functionMatchesSearch, selectedFunction, state } from '../query/state.js';

export const FRAME_HEIGHT = 20;
const MAX_FLAME_DEPTH = 400; // a browser limits the size of a canvas

/** @typedef {{path: Path, level: number, x: number, width: number, slivers?: {start: number, width: number}}} Frame */

/** The zoomed path at full width, under its callers. @param {Path} zoomed @param {number} width */
export function layOutFrames(zoomed, width) {
    /** @type {Frame[]} */
    const frames = [];
    const top = Math.max(0, zoomed.depth - MAX_FLAME_DEPTH / 2);
    for (let path = zoomed.parent; path && path.depth >= top; path = path.parent)
        frames.push({ path, level: path.depth - top, x: 0, width });
    /** @type {Frame[]} */
    const pending = [{ path: zoomed, level: zoomed.depth - top, x: 0, width }];
    for (let frame; (frame = pending.pop());) {
        frames.push(frame);
        let x = frame.x;
        for (const path of frame.level < MAX_FLAME_DEPTH ? frame.path.children() : []) {
            const span = (width * path.cost) / zoomed.cost;
            if (span >= 1) pending.push({ path, level: frame.level + 1, x, width: span });
            else (frame.slivers ??= { start: x - frame.x, width: 0 }).width += span;
            x += span;
        }
    }
    return frames;
}

/** From 0 to 1, the same for the same text. @param {string} text */
function scatter(text) {
    let hash = 7;
    for (let at = 0; at < text.length; at++) hash = (hash * 31 + text.charCodeAt(at)) % 1009;
    return hash / 1009;
}

/**
 * Warm for the program and cool for libraries; or by change.
 * @param {Path} path @param {boolean} compared @param {boolean} dark
 */
function frameColour({ fn, cost, old, call }, compared, dark) {
    const tone = (
        /** @type {number} */ hue,
        /** @type {number} */ saturation,
        /** @type {number} */ depth,
    ) =>
        `hsl(${hue} ${dark ? 0.65 * saturation : saturation}% ${dark ? 24 + 16 * depth : 88 - 20 * depth}%)`;
    if (fn < 0) return tone(220, 8, 0);
    if (state.search !== '') {
        if (functionMatchesSearch(fn)) return tone(280, 75, 0.7);
        return call?.inside.some(functionMatchesSearch) ? tone(280, 60, 0.1) : tone(220, 8, 0);
    }
    if (compared) {
        const change = Math.sqrt(Math.abs(cost - old) / Math.max(cost, old));
        return tone(cost > old ? 5 : 210, 90 * change, change);
    }
    if (isSmallCallees(fn)) return tone(220, 8, 0.2);
    const shade = scatter(fullName(fn));
    const isLibrary = profile.hasOwnFrames ? !isOwn(fn) : isInSharedLibrary(fn);
    return isLibrary
        ? tone(190 + 20 * shade, 45, 0.2 + 0.4 * shade)
        : tone(18 + 24 * shade, 85, 0.3 + 0.4 * shade);
}

/** @param {Path} path @param {number} room */
function frameLabel({ fn, call, closed }, room) {
    const sign = call ? '▸ ' : closed ? '▾ ' : '';
    return fn < 0 ? 'all' : sign + fittedLabel(fn, room - sign.length);
}

/** One faint bar for the children too narrow to draw, lest they pass for self cost. @param {CanvasRenderingContext2D} pen @param {Frame} frame */
function paintSlivers(pen, { level, x, slivers }) {
    if (!slivers) return;
    pen.fillStyle = 'rgb(128 134 144 / 0.16)';
    pen.fillRect(x + slivers.start, (level + 1) * FRAME_HEIGHT, slivers.width, FRAME_HEIGHT - 1);
}

/** @param {HTMLCanvasElement} canvas @param {Frame[]} frames @param {Path} zoomed @param {boolean} compared */
export function paintFrames(canvas, frames, zoomed, compared) {
    const height = FRAME_HEIGHT * frames.reduce((most, { level }) => Math.max(most, level + 2), 0);
    canvas.style.height = `${height}px`;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const { color, fontFamily } = getComputedStyle(canvas);
    const dark = document.documentElement.dataset.theme === 'dark';
    const selected = selectedFunction();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `12px ${fontFamily}`;
    pen.strokeStyle = color;
    const letter = pen.measureText('m').width;
    for (const frame of frames) {
        const { path, level, x, width } = frame;
        const y = level * FRAME_HEIGHT;
        const inner = width > 3 ? width - 1 : width;
        pen.globalAlpha = path.depth < zoomed.depth ? 0.6 : 1;
        pen.fillStyle = frameColour(path, compared, dark);
        pen.fillRect(x, y, inner, FRAME_HEIGHT - 1);
        if (selected >= 0 && path.fn === selected)
            pen.strokeRect(x + 0.5, y + 0.5, inner - 1, FRAME_HEIGHT - 2);
        paintSlivers(pen, frame);
        const room = Math.floor((width - 8) / letter);
        pen.fillStyle = color;
        if (room >= 3) pen.fillText(frameLabel(path, room), x + 4, y + 14);
    }
}
