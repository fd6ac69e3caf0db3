/* Option tables on top of getopt_long. */
#include "cli/options.h"

#include "analysis/metric.h"
#include "cgprof_config.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 64,
    FIRST_LONG_CODE = 256,
    HELP_COLUMN = 28
};

bool option_text(const char *text, void *target, Error *error)
{
    *(const char **)target = text;
    return *text != '\0' || FAIL(error, "the value is empty");
}

bool option_text_list(const char *text, void *target, Error *error)
{
    (void)error;
    ARRAY_PUSH(*(TextList *)target, text);
    return true;
}

bool option_yes_no(const char *text, void *target, Error *error)
{
    const bool yes = strcmp(text, "yes") == 0;
    *(bool *)target = yes;
    return yes || strcmp(text, "no") == 0 || FAIL(error, "'%s' is neither yes nor no", text);
}

bool option_count(const char *text, void *target, Error *error)
{
    char *end = NULL;
    const long long count = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || count < 0 || count > UINT32_MAX)
        return FAIL(error, "'%s' is not a whole number from 0 to %u", text, UINT32_MAX);
    *(uint32_t *)target = (uint32_t)count;
    return true;
}

bool option_ordinal(const char *text, void *target, Error *error)
{
    return option_count(text, target, error) &&
           (*(uint32_t *)target > 0 || FAIL(error, "the first is number 1"));
}

bool option_percentage(const char *text, void *target, Error *error)
{
    return percentage_parse(text, target, error);
}

static bool is_optional(const Option *option)
{
    return option->value != NULL && option->value[0] == '[';
}

static void print_option(const Option *option)
{
    int width = option->letter != 0 ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s", option->name);
    if (is_optional(option))
        width += printf("[=%s", option->value + 1);
    else if (option->value != NULL)
        width += printf("=%s", option->value);
    printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

static void print_help(const Command *command, const Option *const *tables)
{
    printf("Usage: cgprof %s %s\n%s.\n\nOptions:\n", command->name, command->arguments,
           command->purpose);
    for (; *tables != NULL; tables++)
        for (const Option *option = *tables; option->name != NULL; option++)
            print_option(option);
    print_option(&(Option){.name = "help", .letter = 'h', .help = "show this help"});
    print_option(&(Option){.name = "version", .help = "show the version"});
    if (command->tool_options != NULL)
        printf("\nOptions of the tool:\n%s", command->tool_options);
    printf("\nExamples:\n%s", command->examples);
}

void options_answer_standard(const Command *command, const Option *const *tables,
                             const char *argument)
{
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        print_help(command, tables);
    else if (strcmp(argument, "--version") == 0)
        puts("cgprof " PACKAGE_VERSION " (for Valgrind " CGPROF_VALGRIND_VERSION ")");
    else
        return;
    exit(command_finish_stdout());
}

_Noreturn void options_refuse(const Command *command, const Error *error)
{
    command_fail(error);
    fprintf(stderr, "Try 'cgprof %s --help'.\n", command->name);
    exit(STATUS_ERROR);
}

static bool set_option(const Option *option, const char *text, Error *error)
{
    if (option->parse(option->value != NULL ? text : "yes", option->target, error))
        return true;
    error_prefix(error, "--%s", option->name);
    return false;
}

/* Whether the word is this option. Sets *value if the word holds that too. */
static bool names_option(const char *word, const Option *option, const char **value)
{
    if (option->letter != 0 && word[0] == '-' && word[1] == option->letter) {
        *value = word[2] != '\0' ? word + 2 : NULL;
        return true;
    }
    const size_t length = strlen(option->name);
    if (strncmp(word, "--", 2) != 0 || strncmp(word + 2, option->name, length) != 0)
        return false;
    const char *rest = word + 2 + length;
    *value = *rest == '=' ? rest + 1 : NULL;
    return *rest == '=' || *rest == '\0';
}

bool options_take(const Command *command, const Option *options, char ***argv)
{
    for (const Option *option = options; option->name != NULL; option++) {
        const char *value = NULL;
        if (!names_option(**argv, option, &value))
            continue;
        if (value == NULL && option->value != NULL)
            value = (*argv)[1] != NULL ? *++*argv : "";
        Error error;
        if (!set_option(option, value, &error))
            options_refuse(command, &error);
        return true;
    }
    return false;
}

/* The tables, in the forms that getopt_long takes. */
typedef struct {
    const Option *options[MAX_OPTIONS];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
    int count;
} Grammar;

static void add_option(Grammar *grammar, const Option *option)
{
    if (grammar->count == MAX_OPTIONS)
        abort();
    const int code = option->letter != 0 ? option->letter : FIRST_LONG_CODE + grammar->count;
    const int argument = is_optional(option)     ? optional_argument
                         : option->value != NULL ? required_argument
                                                 : no_argument;
    grammar->long_options[grammar->count] = (struct option){option->name, argument, NULL, code};
    grammar->options[grammar->count++] = option;
    if (option->letter != 0) {
        char *end = strchr(grammar->letters, '\0');
        end[0] = option->letter;
        end[1] = option->value != NULL ? ':' : '\0';
    }
}

static bool apply(const Grammar *grammar, int code, const char *argument, Error *error)
{
    for (int i = 0; i < grammar->count; i++)
        if (grammar->long_options[i].val == code)
            return set_option(grammar->options[i], optarg != NULL ? optarg : "", error);
    if (code == ':')
        return FAIL(error, "%s needs a value", argument);
    if (optopt > 0 && optopt < FIRST_LONG_CODE)
        return FAIL(error, "unknown option -%c", optopt);
    return FAIL(error, "unknown option %s", argument);
}

char **options_parse(const Command *command, const Option *const *tables, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        options_answer_standard(command, tables, argv[i]);

    Grammar grammar = {.letters = ":"}; /* the colon leaves the messages to us */
    for (; *tables != NULL; tables++)
        for (const Option *option = *tables; option->name != NULL; option++)
            add_option(&grammar, option);
    int code = 0;
    Error error;
    while ((code = getopt_long(argc, argv, grammar.letters, grammar.long_options, NULL)) != -1)
        if (!apply(&grammar, code, argv[optind - 1], &error))
            options_refuse(command, &error);
    return argv + optind;
}
