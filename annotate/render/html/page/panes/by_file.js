// A function's self cost by the file that its code came from, for one with much inlined in it.
/** @import {Model} from '../query/types.js' */
import { profile } from '../query/data.js';
import { element } from '../widgets/dom.js';
import { baseName } from '../widgets/format.js';
import { totalOf } from '../query/metrics.js';
import { calledView } from '../query/model.js';
import { fileListing, hottestLine, lineCosts, noLinesRemark } from './source.js';
import { go, state } from '../query/state.js';
import { table } from '../widgets/table.js';
import { costCell, countColumn, quiet, remark } from '../widgets/widgets.js';

const FILES_SHOWN = 8;

/** @param {Model} model @param {number} id */
export function byFileDetail(model, id) {
    const { metric } = model;
    // An inlined function has lines only among inlined frames.
    const view = [calledView(), model.whole].find((lines) => lines?.lines.fn.includes(id));
    if (!view) return noLinesRemark(model);
    const files = [...lineCosts(view, metric, id)]
        .map(([file, costs]) => {
            const lines = [...costs].sort(([, a], [, b]) => b.self - a.self);
            const self = lines.reduce((sum, [, cost]) => sum + cost.self, 0);
            return { file, costs, self, hottest: lines[0][0] };
        })
        .sort((a, b) => b.self - a.self || a.file - b.file);
    const shown = files.find(({ file }) => String(file) === state.file) ?? files[0];
    const survey = table({
        id: 'by-file',
        rows: files,
        page: FILES_SHOWN,
        columns: [
            {
                title: 'Self',
                cell: ({ self }) => costCell(self, totalOf(metric, view), Boolean(metric.estimate)),
            },
            countColumn('Lines', ({ costs }) => costs.size),
            {
                title: 'File, and its hottest line',
                kind: 'name',
                cell: ({ file, hottest }) =>
                    element(
                        'span',
                        { title: profile.strings[file] },
                        element('b', {}, baseName(profile.strings[file])),
                        quiet(String(hottest)),
                        element('code', {}, profile.sources?.[file]?.lines[hottest]?.trim()),
                    ),
            },
        ],
        choose: ({ file }) => go({ file: String(file) }),
        chosen: (row) => row === shown,
    });
    return element(
        'div',
        {},
        view !== model.whole &&
            remark('Here its self cost includes the code that is inlined in it.'),
        model.view !== model.whole && remark('These costs are those without focus and hide.'),
        survey,
        fileListing(view, metric, shown.file, shown.costs, { hottest: hottestLine([shown.costs]) }),
    );
}
