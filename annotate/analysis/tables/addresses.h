/* The costs and calls of each instruction. */
#ifndef ANNOTATE_ANALYSIS_TABLES_ADDRESSES_H
#define ANNOTATE_ANALYSIS_TABLES_ADDRESSES_H

#include "analysis/summary/summary.h"

typedef struct {
    uint64_t address;
    Line line;
    uint32_t callee_after; /* the callee's FunctionId plus one; 0 for the instruction's own row */
} AddressKey;

typedef struct {
    Table rows;      /* AddressKey -> CALL_COUNT, CALL_COSTS */
    uint32_t *order; /* by the function's place, then address; an instruction before its calls */
} Addresses;

/* Covers the functions with a place, which is by FunctionId and counts from 1. Needs DETAIL_LINES
 * and DETAIL_ADDRESSES. Call addresses_free even after an error. */
bool addresses_build(Addresses *addresses, const Summary *summary, const uint32_t *places,
                     Error *error);
void addresses_free(Addresses *addresses);

#endif
