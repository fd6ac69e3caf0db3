/* Command-line options as tables, which give both the parser and the help. */
#ifndef ANNOTATE_CLI_OPTIONS_H
#define ANNOTATE_CLI_OPTIONS_H

#include "base/memory.h"
#include "cli/command.h"

#include <stdint.h>

/* Stores an option's text in the variable that `target` points to. */
typedef bool OptionParser(const char *text, void *target, Error *error);

OptionParser option_text;       /* const char * */
OptionParser option_text_list;  /* TextList, one item for each use */
OptionParser option_yes_no;     /* bool */
OptionParser option_count;      /* uint32_t */
OptionParser option_ordinal;    /* uint32_t, from 1 */
OptionParser option_percentage; /* double */
OptionParser option_choice;     /* Choice */

/* One of some words, which stand for `first` and up. */
typedef struct {
    const char *words; /* with | between them */
    int *value;
    int first;
} Choice;

/* A table of these ends with a zeroed one. A value named in [brackets] can be left out, and is then
 * empty. */
typedef struct {
    const char *name;
    char letter; /* or 0 */
    const char
        *value; /* its name in the help; NULL for a switch, whose value is "yes" unless given */
    OptionParser *parse;
    void *target;
    const char *help;
} Option;

/* Parses the options of a NULL-terminated list of tables, wherever they stand, and returns the
 * other arguments as a NULL-terminated part of argv. Exits after --help, --version or a mistake. */
char **options_parse(const Command *command, const Option *const *tables, int argc, char **argv);

/* For a command that passes on what it does not know: if **argv is one of the options, applies it,
 * leaves *argv at the last word used, and returns true. Exits after a mistake. */
bool options_take(const Command *command, const Option *options, char ***argv);

void options_print_version(void);

/* Exits if the argument asks for help or the version. */
void options_answer_standard(const Command *command, const Option *const *tables,
                             const char *argument);

/* Prints the mistake with a pointer to the help, and exits. */
_Noreturn void options_refuse(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Refuses an output that is one of the command's inputs, which is a `kind` of file. */
void options_protect(const Command *command, const char *output, const char *kind,
                     const char *input);

#endif
