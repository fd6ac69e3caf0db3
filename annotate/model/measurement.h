/* What cgprof check keeps of one run. A baseline is a list of these. */
#ifndef ANNOTATE_MODEL_MEASUREMENT_H
#define ANNOTATE_MODEL_MEASUREMENT_H

#include "model/measured_lines.h"
#include "model/unit.h"

#define BASELINE_MAGIC "cgprof-baseline"
#define BASELINE_VERSION 2
#define OTHER_FUNCTIONS "(other functions)"

typedef enum {
    FACT_SETTING, /* counts from different settings cannot be compared */
    FACT_CONTEXT, /* a difference is worth naming */
    FACT_REMARK   /* about this run alone; a baseline has none */
} FactKind;

typedef struct {
    FactKind kind;
    char *text; /* "Key: value" */
} Fact;

/* A function's row holds its self costs, then its inclusive ones. */
enum {
    INCLUSIVE_COSTS = MAX_QUANTITIES
};

/* A quantity is anything that can be limited. Ir is the first. */
typedef struct {
    char *name;
    ARRAY(Fact) facts; /* sorted, and each once */
    Interner quantities;
    Cost totals[MAX_QUANTITIES];
    Interner names;           /* of the functions, in the order of their rows */
    Table functions;          /* StringId -> costs */
    Cost summed_below;        /* functions with less inclusive Ir can be in OTHER_FUNCTIONS */
    ARRAY(char *) peak_lines; /* the lines that hold most of the peak; a baseline has none */
    MeasuredLines lines;
    Interner objects;      /* the paths of the programs and libraries; a baseline has none */
    Unit unit;             /* of all its costs */
    bool times_its_work;   /* so the clock could steer it; a baseline does not say */
    bool has_rough_misses; /* some rows have the misses of an earlier run: see gate_settle */
} Measurement;

typedef ARRAY(Measurement) Baseline;

Measurement measurement_make(const char *name);
void measurement_free(Measurement *measurement);

void measurement_add_fact(Measurement *measurement, FactKind kind, const char *text);
bool measurement_has_fact(const Measurement *measurement, const Fact *fact);

/* x86-64 if no fact names one. */
const char *measurement_architecture(const Measurement *measurement);

/* Keeps a profile's warning as a remark. */
void measurement_add_warning(Measurement *measurement, const char *text);

/* A warning that starts with this text, or NULL. */
const char *measurement_find_warning(const Measurement *measurement, const char *start);

/* The warning that makes a quantity's figures worthless, or NULL. */
const char *measurement_doubt(const Measurement *measurement, const char *quantity);

/* Its column, or -1 if there is no room for it. */
int measurement_add_quantity(Measurement *measurement, const char *name);

/* Its column, or -1. */
int measurement_find_quantity(const Measurement *measurement, const char *name);

/* The function's row of costs, which lasts until the next one is added. */
Cost *measurement_add_function(Measurement *measurement, const char *name);

/* The function's row of costs, or NULL. */
const Cost *measurement_find_function(const Measurement *measurement, const char *name);

/* NULL if there is none of that name. */
Measurement *baseline_find(const Baseline *baseline, const char *name);

/* The architecture of some entry that was not measured on this host's, or NULL. */
const char *baseline_other_architecture(const Baseline *baseline);
void baseline_free(Baseline *baseline);

#endif
