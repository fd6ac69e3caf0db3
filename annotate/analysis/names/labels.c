/* Reads the full names that share a short name side by side, a word at a time. Wherever they part,
 * each notes the word that it took, as on the way down a trie. */
#include "analysis/names/labels.h"

#include "analysis/names/spellings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const char *start;
    size_t length;
} Word;

typedef struct {
    const char *name, *next;
    Word word; /* the last one read; empty at a closing bracket and at the end */
    Word tail; /* of that word, without its namespaces */
    NameLabel *label;
} NameReader;

/* Readers that have read the same words so far. */
typedef struct {
    NameReader *readers;
    size_t count;
} Branch;

typedef ARRAY(Branch) Branches;

static const char *after_last_scope(const char *start, const char *end)
{
    while (end - start >= 2 && !(end[-1] == ':' && end[-2] == ':'))
        end--;
    return end - start >= 2 ? end : start;
}

const char *name_without_scope(const char *brief)
{
    return after_last_scope(brief, brief + strlen(brief));
}

/* False at the end of the name. */
static bool read_word(NameReader *reader)
{
    const char *start = reader->next + strspn(reader->next, " ,:<([{");
    start += cgprof_prefix(start, "clone .");
    const size_t length = strcspn(start, " ,<([{>)]}");
    const char *tail = after_last_scope(start, start + length);
    reader->word = (Word){start, length};
    reader->tail = (Word){tail, (size_t)(start + length - tail)};
    reader->next = start + (length > 0 ? length : *start != '\0');
    return *start != '\0';
}

static int compare_words(Word a, Word b)
{
    const int order = memcmp(a.start, b.start, MIN(a.length, b.length));
    return order != 0 ? order : COMPARE(a.length, b.length);
}

static int compare_by_word(const void *a, const void *b)
{
    const NameReader *left = a, *right = b;
    const int by_tail = compare_words(left->tail, right->tail);
    return by_tail != 0 ? by_tail : compare_words(left->word, right->word);
}

static int compare_by_label(const void *a, const void *b)
{
    const NameLabel *left = ((const NameReader *)a)->label, *right = ((const NameReader *)b)->label;
    const int by_brief = strcmp(left->brief, right->brief);
    return by_brief != 0 ? by_brief : strcmp(left->instance, right->instance);
}

static int compare_by_label_and_name(const void *a, const void *b)
{
    const int by_label = compare_by_label(a, b);
    return by_label != 0 ? by_label
                         : strcmp(((const NameReader *)a)->name, ((const NameReader *)b)->name);
}

static void note_word(NameLabel *label, Word word)
{
    if (word.length == 0)
        return;
    const char *before = label->instance;
    label->instance = memory_printf("%s%s%.*s", before, *before != '\0' ? ", " : "",
                                    (int)word.length, word.start);
    free((char *)before);
}

/* False if all the names end before they differ. */
static bool read_to_difference(Branch branch)
{
    for (bool goes_on = true; goes_on;) {
        bool differ = false;
        goes_on = false;
        for (size_t i = 0; i < branch.count; i++) {
            goes_on |= read_word(&branch.readers[i]);
            differ |= compare_by_word(&branch.readers[0], &branch.readers[i]) != 0;
        }
        if (differ)
            return true;
    }
    return false;
}

/* Adds each run of equal readers, unless it has only one. */
static void push_runs(Branches *pending, Branch sorted, int (*compare)(const void *, const void *))
{
    for (size_t first = 0, end = 0; first < sorted.count; first = end) {
        while (end < sorted.count && compare(&sorted.readers[first], &sorted.readers[end]) == 0)
            end++;
        if (end - first > 1)
            ARRAY_PUSH(*pending, ((Branch){sorted.readers + first, end - first}));
    }
}

/* Words keep their namespaces only if two would be the same without. */
static void part_readers(Branches *pending, Branch branch)
{
    NameReader *readers = branch.readers;
    qsort(readers, branch.count, sizeof *readers, compare_by_word);
    bool needs_scopes = false;
    for (size_t i = 1; i < branch.count; i++)
        needs_scopes |= compare_words(readers[i - 1].tail, readers[i].tail) == 0 &&
                        compare_words(readers[i - 1].word, readers[i].word) != 0;
    for (size_t i = 0; i < branch.count; i++)
        note_word(readers[i].label, needs_scopes ? readers[i].word : readers[i].tail);
    push_runs(pending, branch, compare_by_word);
}

/* For names that differ only in punctuation. They are sorted by name. */
static void number_readers(Branch branch)
{
    size_t number = 1;
    for (size_t i = 1; i < branch.count; i++) {
        number += strcmp(branch.readers[i - 1].name, branch.readers[i].name) != 0;
        if (number == 1)
            continue;
        char *text = memory_printf("no. %zu", number);
        note_word(branch.readers[i].label, (Word){text, strlen(text)});
        free(text);
    }
}

NameLabel *name_labels_make(const Profile *profile, const FunctionId *ids, size_t count)
{
    NameLabel *labels = memory_zeroed(count, sizeof *labels);
    const Branch all = {memory_zeroed(count, sizeof(NameReader)), count};
    for (size_t i = 0; i < count; i++) {
        const char *name =
            profile_function_name(profile, ids != NULL ? ids[i] : (FunctionId){(uint32_t)i});
        labels[i] = (NameLabel){short_function_name(name), memory_zeroed(1, 1)};
        all.readers[i] = (NameReader){.name = name, .next = name, .label = &labels[i]};
    }
    Branches pending = {0};
    qsort(all.readers, count, sizeof *all.readers, compare_by_label);
    push_runs(&pending, all, compare_by_label);
    while (pending.count > 0) {
        const Branch branch = pending.items[--pending.count];
        if (read_to_difference(branch))
            part_readers(&pending, branch);
    }
    qsort(all.readers, count, sizeof *all.readers, compare_by_label_and_name);
    push_runs(&pending, all, compare_by_label);
    for (size_t i = 0; i < pending.count; i++)
        number_readers(pending.items[i]);
    free(pending.items);
    free(all.readers);
    return labels;
}

void name_labels_free(NameLabel *labels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free((char *)labels[i].brief);
        free((char *)labels[i].instance);
    }
    free(labels);
}

char *name_label_text(NameLabel label)
{
    return *label.instance != '\0' ? memory_printf("%s [%s]", label.brief, label.instance)
                                   : memory_printf("%s", label.brief);
}
