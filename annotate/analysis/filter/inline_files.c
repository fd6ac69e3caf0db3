/* Every copy and every out-of-line function votes for its file. */
#include "analysis/filter/inline_files.h"

typedef struct {
    StringId name, file;
} NameInFile;

static int64_t *votes_for(Table *votes, StringId name, StringId file)
{
    return table_add_values(votes, &(NameInFile){name, file});
}

static StringId file_of(const Table *copies, uint32_t row)
{
    return (StringId){(uint32_t)table_values(copies, row)[COPY_FILE]};
}

void inline_files_settle(Profile *profile)
{
    Table *copies = &profile->copies;
    Table votes = table_make(sizeof(NameInFile), 1);
    const int64_t certain = (int64_t)copies->count + 1; /* outweighs all guesses */
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        *votes_for(&votes, function->name, function->file) = certain;
    }
    for (uint32_t row = 0; row < copies->count; row++) {
        const InlinedCopy *copy = table_key(copies, row);
        *votes_for(&votes, copy->name, file_of(copies, row)) +=
            table_values(copies, row)[COPY_HAS_INNER] ? certain : 1;
    }
    for (uint32_t row = 0; row < copies->count; row++) {
        const InlinedCopy *copy = table_key(copies, row);
        const int64_t present = *votes_for(&votes, copy->name, file_of(copies, row));
        if (present<certain && * votes_for(&votes, copy->name, copy->call_file)> present)
            table_values(copies, row)[COPY_FILE] = copy->call_file.index;
    }
    table_free(&votes);
}
