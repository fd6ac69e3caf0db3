/* Results of commits that were measured before.
 *
 * An entry is a folder, named by a hash of what is known beforehand to move the counts: cgprof,
 * the compilers, the environment, the commit, the suite and the files outside that it names. It
 * holds `results`, which is a baseline with every function and line; `needs`, with a hash of each
 * library or program that ran from outside the checkout; and perhaps `profiles`. When in doubt the
 * cache misses. */
#ifndef ANNOTATE_RUN_REVISIONS_CACHE_H
#define ANNOTATE_RUN_REVISIONS_CACHE_H

#include "model/measurement.h"
#include "model/suite.h"

#define CACHE_PROFILES "profiles"

/* The part of a key that all commits share. Call launch_find_tool first. The caller frees it. */
char *cache_describe(const Suite *suite, const char *root);

/* 0 if the file cannot be read. */
uint64_t cache_hash_file(const char *path);

/* The entry's path. The caller frees it. */
char *cache_entry(const char *folder, const char *description, const char *commit);

/* False, with no results, unless the entry is whole and what it needs is unchanged. */
bool cache_load(const char *entry, Baseline *results);

/* Sorts the results. Objects under `checkout` are the commit's own. */
bool cache_store(const char *entry, Baseline *results, const char *checkout, Error *error);

/* Removes the entries that have not been used for a month. */
void cache_prune(const char *folder);

#endif
