/* The shape of a call graph. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_CALL_GRAPH_H
#define ANNOTATE_ANALYSIS_SUMMARY_CALL_GRAPH_H

#include "analysis/summary/summary.h"

/* The rows of a table, grouped by function: those of function i are rows[first[i]] up to but not
 * including rows[first[i + 1]], in the table's order. */
typedef struct {
    uint32_t *first, *rows;
} FunctionRows;

/* For a table whose keys have a FunctionId at `key_offset`. Takes linear time. */
FunctionRows function_rows(uint32_t function_count, const Table *table, size_t key_offset);
void function_rows_free(FunctionRows *groups);

/* Spreads marks, by FunctionId, along the rows of a table: from the function at offset `from` of a
 * key to that at `to`. False if none is marked. */
bool call_graph_spread(bool *marks, uint32_t function_count, const Table *table, size_t from,
                       size_t to);

/* For each function, a number below function_count that it shares with exactly the functions that
 * it is in a cycle with. The table's keys are Edges. The caller frees the array. */
uint32_t *call_graph_components(uint32_t function_count, const Table *edges);

/* Likewise for all the calls of a profile, whatever a filter takes. */
uint32_t *call_graph_profile_components(const Profile *profile);

#endif
