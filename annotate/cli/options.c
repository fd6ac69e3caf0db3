/* Option tables on top of getopt_long. */
#include "cli/options.h"

#include "analysis/summary/metric.h"
#include "base/output.h"
#include "cgprof_config.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPTIONS = 64,
    FIRST_LONG_CODE = 256,
    HELP_COLUMN = 30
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
           (*(uint32_t *)target > 0 || FAIL(error, "the least is 1"));
}

bool option_percentage(const char *text, void *target, Error *error)
{
    return percentage_parse(text, target, error);
}

bool option_choice(const char *text, void *target, Error *error)
{
    const Choice *choice = target;
    *choice->value = choice->first;
    for (const char *word = choice->words; *word != '\0'; ++*choice->value) {
        const size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncmp(text, word, length) == 0)
            return true;
        word += length + (word[length] == '|');
    }
    return FAIL(error, "'%s' is not one of %s", text, choice->words);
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
    /* scripts/make-man-pages takes two spaces for the end of the option. */
    printf("%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

static void print_help(const Command *command, const Option *const *tables)
{
    printf("Usage: cgprof %s %s\n%s.\n", command->name, command->arguments, command->purpose);
    if (command->actions != NULL)
        printf("\nActions:\n%s", command->actions);
    puts("\nOptions:");
    for (; *tables != NULL; tables++)
        for (const Option *option = *tables; option->name != NULL; option++)
            print_option(option);
    print_option(&(Option){.name = "help", .letter = 'h', .help = "show this help"});
    print_option(&(Option){.name = "version", .help = "show the version"});
    if (command->tool_options != NULL)
        printf("\nOptions of the tool:\n%s", command->tool_options);
    printf("\nExamples:\n%s", command->examples);
}

void options_print_version(void)
{
    puts("cgprof " PACKAGE_VERSION " (for Valgrind " CGPROF_VALGRIND_VERSION ")");
}

void options_answer_standard(const Command *command, const Option *const *tables,
                             const char *argument)
{
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        print_help(command, tables);
    else if (strcmp(argument, "--version") == 0)
        options_print_version();
    else
        return;
    exit(command_finish_stdout());
}

_Noreturn void options_refuse(const Command *command, const char *format, ...)
{
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    command_fail(&error);
    fprintf(stderr, "Try 'cgprof %s --help'.\n", command->name);
    exit(STATUS_ERROR);
}

void options_protect(const Command *command, const char *output, const char *kind,
                     const char *input)
{
    if (input != NULL && output_would_replace(output, input))
        options_refuse(command, "the output would replace the %s %s", kind, input);
}

/* `text` is NULL if the option was given no value. */
static void set_option(const Command *command, const Option *option, const char *text)
{
    if (text == NULL)
        text = option->value == NULL ? "yes" : "";
    Error error;
    if (!option->parse(text, option->target, &error))
        options_refuse(command, "--%s: %s", option->name, error.text);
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
        if (value == NULL && option->value != NULL && (value = *++*argv) == NULL)
            options_refuse(command, "--%s needs a value", option->name);
        set_option(command, option, value);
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
    const int argument =
        option->value == NULL || is_optional(option) ? optional_argument : required_argument;
    grammar->long_options[grammar->count] = (struct option){option->name, argument, NULL, code};
    grammar->options[grammar->count++] = option;
    if (option->letter != 0) {
        char *end = strchr(grammar->letters, '\0');
        end[0] = option->letter;
        end[1] = option->value != NULL ? ':' : '\0';
    }
}

static void apply(const Command *command, const Grammar *grammar, int code, const char *word)
{
    for (int i = 0; i < grammar->count; i++) {
        if (grammar->long_options[i].val == code) {
            set_option(command, grammar->options[i], optarg);
            return;
        }
    }
    if (code == ':')
        options_refuse(command, "%s needs a value", word);
    if (optopt != 0)
        options_refuse(command, "unknown option -%c", optopt);
    options_refuse(command, "unknown option %s", word);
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
    while ((code = getopt_long(argc, argv, grammar.letters, grammar.long_options, NULL)) != -1)
        apply(command, &grammar, code, argv[optind - 1]);
    return argv + optind;
}
