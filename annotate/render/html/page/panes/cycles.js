// The overview's cards of the cycle model: where the cycles go, and what holds functions back.
/** @import {CycleCategory, Model} from '../query/types.js' */
import {
    cyclesAt,
    cyclesIn,
    hasVerdicts,
    isNotable,
    notableCauses,
    verdictAt,
} from '../query/bottleneck.js';
import { profile, rowNumbers } from '../query/data.js';
import { percentText } from '../widgets/format.js';
import { table } from '../widgets/table.js';
import {
    card,
    changeCell,
    costCell,
    functionColumn,
    openFunction,
    remark,
    verdictLabel,
} from '../widgets/widgets.js';

const VERDICTS_SHOWN = 10;

/** @param {Model} model */
export function topDownCard({ view, base }) {
    if (!profile.cycleModel) return null;
    const total = cyclesAt(view.totals, 0);
    const size = (/** @type {CycleCategory} */ category) => cyclesIn(category, view.totals, 0);
    const causes = (/** @type {CycleCategory} */ category) =>
        notableCauses(category, view)
            .map((cause) => `${cause.noun} ${percentText(cyclesIn(cause, view.totals, 0), total)}`)
            .join(', ');
    const change = (/** @type {CycleCategory} */ category) =>
        base && changeCell(size(category), cyclesIn(category, base.totals, 0));
    return card(
        'Where the cycles go',
        table({
            id: 'top-down',
            rows: profile.cycleModel.categories,
            columns: [
                { title: 'Cycles', cell: (category) => costCell(size(category), total) },
                ...(base ? [{ title: 'Δ Cycles', cell: change }] : []),
                { title: 'Spent on', kind: 'word', cell: ({ name }) => name },
                { title: 'Causes', kind: 'name', cell: (row) => verdictLabel(causes(row)) },
            ],
        }),
        remark(
            `Cycles is a model's estimate, not a measurement. Core: ${profile.cycleModel.core || 'unknown'}`,
        ),
    );
}

/** @param {Model} model */
export function functionVerdictsCard({ view }) {
    if (!hasVerdicts) return null;
    const cycles = (/** @type {number} */ row) => cyclesAt(view.function, row);
    const verdicts = table({
        id: 'verdicts',
        rows: rowNumbers(view.function.count)
            .filter((row) => isNotable(cycles(row), view))
            .sort((a, b) => cycles(b) - cycles(a)),
        page: VERDICTS_SHOWN,
        columns: [
            {
                title: 'Self Cycles',
                cell: (row) => costCell(cycles(row), cyclesAt(view.totals, 0)),
            },
            { title: 'Why', kind: 'word', cell: (row) => verdictLabel(verdictAt(view.function, row)) },
            functionColumn((/** @type {number} */ row) => view.function.id[row]),
        ],
        choose: (row) => openFunction(view.function.id[row]),
        empty: 'No function has a notable share of the cycles.',
    });
    return card('What holds functions back', verdicts);
}
