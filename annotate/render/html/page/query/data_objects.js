// The data profile, as in the JSON export. docs/data.md describes it.

/** @typedef {Record<string, number>} DataCost by event */

/**
 * @typedef {object} DataFigures
 * @property {DataCost} cost
 * @property {number} fetched_bytes
 * @property {number} used_bytes
 * @property {{cold: number, capacity: number, conflict: number}} causes
 */

/** @typedef {{file: string, line: number, function: string}} CodeLine */
/** @typedef {{name: string, type: string, offset: number, size: number, heat: string, cost: DataCost}} DataField */
/** @typedef {DataFigures & {type: string | null, source: string, size: number, no_field: DataCost, fields: DataField[]}} DataLayout */
/** @typedef {CodeLine & {thread: number, field: string, writes: number}} SharingSide */

/**
 * @typedef {object} DataFacts
 * @property {string} kind
 * @property {string} name
 * @property {string | null} type
 * @property {number} [blocks] these two are of heap objects
 * @property {number} [unread_bytes]
 * @property {number} [bytes]
 * @property {{text: string, advice: string}[]} findings
 * @property {DataLayout[]} layouts
 * @property {(CodeLine & DataFigures)[]} lines
 * @property {{kind: string, cache_lines: number, contended_writes: number, sides: SharingSide[]}[]} sharing
 */

/** @typedef {DataFacts & DataFigures} DataObject */
/** @typedef {DataFigures & {line_size: number, named_misses: number, typed_misses: number, warnings: string[], object_count: number, objects: DataObject[]}} DataProfile */

/** @param {DataCost} cost */
export const dataMisses = (cost) => cost.D1mr + cost.D1mw;

/** @param {DataCost} cost */
export const dataAccesses = (cost) => cost.Dr + cost.Dw;
