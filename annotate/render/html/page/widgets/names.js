// Function names in little room. The scope gives way first, so a function's own name and what tells
// its instances apart stay.
/** @import {Child} from './dom.js' */
import { fileOf, fullName, instanceOf, labelText, objectOf, shortName } from '../query/data.js';
import { element } from './dom.js';
import { baseName, clipped } from './format.js';

/** "std::vector" and "::push_back". @param {string} name a short one */
export function splitScope(name) {
    const at = Math.max(0, name.lastIndexOf('::'));
    return [name.slice(0, at), name.slice(at)];
}

/** @param {string} text @param {number} room */
export const clippedStart = (text, room) =>
    text.length <= room ? text : `…${text.slice(1 - room)}`;

/** As write_label in render/graph/flame.c. @param {number} id @param {number} room in characters */
export function fittedLabel(id, room) {
    const text = labelText(id);
    const unscoped = text.slice(splitScope(shortName(id))[0].length).replace(/^::/, '');
    return unscoped.length < room ? clippedStart(text, room) : clipped(unscoped, room);
}

/** Its file, or its object if that is all that is known. @param {number} id */
export function whereIs(id) {
    const known = [fileOf(id), objectOf(id)].find((path) => path !== '???');
    return baseName(known ?? '');
}

/** @param {string} name a short one @param {string} title @param {string} where @param {Child[]} between */
export function nameLabel(name, title, where, ...between) {
    const [scope, own] = splitScope(name);
    const parts = [
        scope && element('span', { class: 'scope' }, element('bdi', {}, scope)),
        element('span', { class: 'own' }, own),
    ];
    const place = element('span', { class: 'quiet where' }, where);
    return element(
        'span',
        { class: 'label', title },
        element('b', {}, ...parts),
        ...between,
        place,
    );
}

/** @param {number} id @param {string} where @param {Child} control it goes before `where` */
export function functionLabel(id, where = whereIs(id), control = null) {
    const instance =
        instanceOf(id) && element('span', { class: 'instance' }, ` [${instanceOf(id)}]`);
    return nameLabel(shortName(id), fullName(id), where, instance, control);
}

/** A page that came by plain HTTP has no clipboard. @param {number} id */
export function copyName(id) {
    const offer = () => prompt('The full name', fullName(id));
    if (navigator.clipboard) navigator.clipboard.writeText(fullName(id)).catch(offer);
    else offer();
}
