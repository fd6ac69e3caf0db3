// The data that render/html/ writes, once decoded, and what the panes pass around.

/**
 * Named columns, and a column of costs for each event.
 * @template {string} Key
 * @typedef {{count: number, costs: Float64Array[]} & Record<Key, Float64Array>} Table
 */

/**
 * Its costs are every event's self cost, then every event's inclusive cost. The id is a function's,
 * or that of the name of a file or an object.
 * @typedef {Table<'id' | 'calls' | 'estimated'>} Ranked
 */

/** @typedef {Table<'parent' | 'fn'>} Tree self costs; row 0 is the root, and parents come first */

/** @typedef {'function' | 'file' | 'object'} Grouping */

/**
 * The figures of one profile in one scope.
 * @typedef {object} View
 * @property {number} fromContexts whether lines and call counts are unknown
 * @property {boolean} [addsInlines] whether it is a scope's second view
 * @property {string[]} treeNotes
 * @property {Table<'id'>} totals one row
 * @property {Ranked} function
 * @property {Ranked} file
 * @property {Ranked} object
 * @property {Table<'caller' | 'callee' | 'estimated' | 'calls'>} edges
 * @property {Table<'fn' | 'file' | 'line'>} lines
 * @property {Table<'fn' | 'file' | 'line' | 'callee' | 'calls'>} lineCalls
 * @property {Tree} tree
 * @property {number} prunedPaths
 * @property {Table<'processes' | 'step' | 'peakTime'>} [heap] one row; costs are by HeapField
 * @property {Table<'bytes'>} timeline these four come with `heap`
 * @property {Table<'fn' | 'file' | 'line' | 'name' | 'doubt' | 'path' | 'through' | 'stack'>} heapSites
 * @property {Table<'parent' | 'id' | 'inlined'>} heapFrames of the sites' stacks; the id is a function's,
 *     or that of the name of an inlined one
 * @property {Table<'parent' | 'name' | 'file' | 'line'>} heapPaths
 * @property {import('./data_objects.js').DataProfile} [data]
 * @property {Table<'file' | 'line' | 'name' | 'estimated'>} [ownLines] with a function's short name
 * @property {Table<'row' | 'name'>} ownSpending these two come with `ownLines`
 * @property {Table<'id'>} ownRemainder one row; its second set of costs is the unplaced part
 * @property {Table<'file' | 'line' | 'oldLine' | 'estimated'>} [ownChanges]
 *     its second set of costs is the base's; a line is 0 on a side that lacks it
 */

/** @typedef {Pick<View, 'ownLines' | 'ownSpending' | 'ownRemainder'>} OwnTables */

/**
 * As analysis/own/own_paths.h has it. Row 0 of `paths` is the root, and that of `spending` no line.
 * @typedef {object} OwnPaths
 * @property {Table<'file' | 'line' | 'name' | 'spentOn'>} spending
 * @property {Table<'parent' | 'fn' | 'spending' | 'contexts' | 'unplaced' | 'doubtful'>} paths
 * @property {Table<'fn' | 'spending'>} weights
 */

/**
 * An event, or a formula over events.
 * @typedef {object} Metric
 * @property {string} name
 * @property {string} meaning
 * @property {number} additive
 * @property {number} [estimate]
 * @property {number} [percent]
 * @property {[string, string][]} steps postfix: + - * /, e and an event, or n and a number
 */

/** @typedef {{event: number, less: number[]}} CycleShare an event's cycles, less those of others */
/** @typedef {CycleShare & {noun: string, text: string, afterRate: string}} CycleCause */
/** @typedef {CycleShare & {name: string, causes: CycleCause[]}} CycleCategory */

/**
 * As analysis/summary/bottleneck.h has it.
 * @typedef {object} CycleModel
 * @property {string} core
 * @property {number} dominantPercent
 * @property {number} dominantFactor
 * @property {number} workFactor
 * @property {number} notablePercent
 * @property {string[]} details the events that are shown only when asked for; empty if some are missing
 * @property {CycleCategory[]} categories without details, they have no causes
 */

/**
 * @typedef {object} Profile
 * @property {string} title
 * @property {number} compared
 * @property {number} filtered
 * @property {number} estimatedPaths
 * @property {number} hasCalls whether there are inclusive costs, in the base too
 * @property {number} lacksCalls whether some costs come from a file without calls
 * @property {number} cutsCycles as profile_cuts_cycles in model/profile.h
 * @property {number} hasOwnFrames whether `functions` tells the user's from the libraries'
 * @property {number} addsInlines whether each scope has a second view, with inlined frames
 * @property {number} hasData whether it was recorded with --data=yes
 * @property {number} omittedScopes
 * @property {{thread: number, threadName: string, region: string}[]} scopes
 * @property {Table<'name' | 'short' | 'instance' | 'file' | 'object' | 'standIn' | 'own' | 'inlined'>} functions
 *     the first five columns are places in `strings`, and the others are flags
 * @property {string[]} events
 * @property {string[]} meanings by event
 * @property {Metric[]} formulas
 * @property {CycleModel} [cycleModel]
 * @property {string[]} commands
 * @property {string[]} descriptions
 * @property {string[]} warnings
 * @property {string[]} doubts
 * @property {Record<number, {newer: number, omitted: number, lines: Record<number, string>}>} [sources]
 * @property {string[]} strings
 */

/**
 * A function, file or object in the chosen metric.
 * @typedef {object} Entry
 * @property {number} id
 * @property {number} self
 * @property {number} inclusive
 * @property {number} oldSelf
 * @property {number} oldInclusive
 * @property {number} calls
 * @property {boolean} estimated
 */

/**
 * What a pane draws from.
 * @typedef {object} Model
 * @property {Metric} metric
 * @property {boolean} ownFrames whether each call into a library is one frame
 * @property {View} view after focus and hide
 * @property {View | null} base likewise
 * @property {View} whole before them
 * @property {View | null} wholeBase
 * @property {() => OwnTables | null} own after focus, or null if own lines cannot follow that
 * @property {number} total
 * @property {(grouping: Grouping) => Map<number, Entry>} entries
 */

export {};
