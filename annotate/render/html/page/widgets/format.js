// Numbers and paths for people.

const grouped = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

/** A number holds integers exactly only below 2^53, so larger ones are marked. @param {number} n */
export function countText(n) {
    return Math.abs(n) > Number.MAX_SAFE_INTEGER ? `≈${n.toExponential(5)}` : grouped.format(n);
}

/** @param {number} part @param {number} whole */
export function percentText(part, whole) {
    if (whole === 0 || part === 0) return '';
    const share = (100 * part) / whole;
    return share > 0 && share < 0.05 ? '<0.1%' : `${share.toFixed(1)}%`;
}

/** @param {number} now @param {number} old */
export function changeText(now, old) {
    const exact = Math.max(Math.abs(now), Math.abs(old)) <= Number.MAX_SAFE_INTEGER;
    const size = exact ? countText(Math.abs(now - old)) : Math.abs(now - old).toExponential(2);
    return `${exact ? '' : '≈'}${now > old ? '+' : now < old ? '-' : ''}${size}`;
}

/** @param {number} now @param {number} old */
export function growthText(now, old) {
    if (now === old) return '';
    if (old === 0) return 'new';
    if (now === 0) return 'removed';
    const size = percentText(Math.abs(now - old), Math.abs(old));
    return size.startsWith('<') ? size : `${now > old ? '+' : '-'}${size}`;
}

/** @param {number} bytes */
export function sizeText(bytes) {
    const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
    const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
    return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

/** @param {string} path */
export function baseName(path) {
    return path.slice(path.lastIndexOf('/') + 1) || path;
}

/** @param {string} text @param {number} length */
export function clipped(text, length) {
    return text.length <= length ? text : `${text.slice(0, length - 1)}…`;
}
