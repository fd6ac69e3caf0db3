// Events and formulas, evaluated a column at a time.
/** @import {Metric, View} from './types.js' */
import { profile } from './data.js';

/** @type {Metric[]} */
const eventMetrics = profile.events.map((name, event) => ({
    name,
    meaning: profile.meanings[event],
    additive: 1,
    steps: [['e', String(event)]],
}));

/** Of several with one name, the first counts. */
export const metrics = [...eventMetrics, ...profile.formulas].filter(
    (metric, place, all) => all.findIndex((other) => other.name === metric.name) === place,
);

/** @param {string} name */
export const metricNamed = (name) => metrics.find((metric) => metric.name === name);

/** What the page starts with. */
export const leadMetric = (profile.cycleModel && metricNamed('Cycles')) ?? metrics[0];

/** @param {Metric} metric */
export const isDetail = ({ name }) => profile.cycleModel?.details.includes(name) ?? false;

/** @type {Record<string, (a: number, b: number) => number>} */
const OPERATIONS = {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    '/': (a, b) => (b === 0 ? 0 : a / b),
};

/**
 * The metric's value in each row.
 * @param {Metric} metric
 * @param {{count: number, costs: Float64Array[]}} rows
 * @param {boolean} inclusive whether to use the second set of costs
 */
export function valuesOf(metric, rows, inclusive = false) {
    const first = inclusive ? profile.events.length : 0;
    /** @type {Float64Array[]} */
    const stack = [];
    for (const [operation, operand] of metric.steps) {
        if (operation === 'e') stack.push(rows.costs[first + Number(operand)]);
        else if (operation === 'n') stack.push(new Float64Array(rows.count).fill(Number(operand)));
        else {
            const [left, right] = stack.splice(-2);
            stack.push(left.map((value, row) => OPERATIONS[operation](value, right[row])));
        }
    }
    return stack[0];
}

/** @param {Metric} metric @param {View} view */
export const totalOf = (metric, view) => valuesOf(metric, view.totals)[0];

/** @param {Metric} metric @param {number} value */
export function rateText(metric, value) {
    const digits = value > 0 && value < 0.005 ? '<0.01' : value.toFixed(2);
    return `${metric.estimate ? '~' : ''}${digits}${metric.percent ? '%' : ''}`;
}
