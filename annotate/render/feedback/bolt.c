/* BOLT's pre-aggregated profile: a B line for each taken jump or call, and an F line for each
 * stretch of instructions that control fell through equally often. */
#include "render/feedback/feedback.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of one instruction: its executions, less those that came or left by a recorded transfer. */
typedef struct {
    Cost arrived, stayed;
} Flow;

static void take_from(Cost *count, Cost part)
{
    *count -= part < *count ? part : *count;
}

static Flow *find_flows(const Executions *executions)
{
    Flow *flows = memory_zeroed(executions->instructions.count + 1, sizeof *flows);
    for (size_t i = 0; i < executions->instructions.count; i++)
        flows[i].arrived = flows[i].stayed = executions->instructions.items[i].count;
    for (size_t i = 0; i < executions->transfers.count; i++) {
        const Transfer *transfer = &executions->transfers.items[i];
        if (executions_at(executions, transfer->to) > 0)
            take_from(&flows[executions_from(executions, transfer->to)].arrived, transfer->count);
        if (transfer->is_jump && executions_at(executions, transfer->from) > 0)
            take_from(&flows[executions_from(executions, transfer->from)].stayed, transfer->count);
    }
    return flows;
}

/* How often control went from an instruction to the next that ran. An exception's landing pad is
 * reached without a transfer too, and can follow a return. */
static Cost fell_from(const Binary *binary, const Executions *executions, const Flow *flows,
                      size_t index)
{
    if (index + 1 == executions->instructions.count)
        return 0;
    const uint64_t from = executions->instructions.items[index].address,
                   to = executions->instructions.items[index + 1].address;
    const BinaryFunction *function = binary_function_at(binary, from);
    const Code code = binary_code_at(binary, from);
    if (function == NULL || to >= function->end ||
        to - from > binary->machine->longest_instruction || code.size == 0 ||
        binary->machine->is_return(code))
        return 0;
    const Cost stayed = flows[index].stayed, arrived = flows[index + 1].arrived;
    return stayed < arrived ? stayed : arrived;
}

static void write_branch(FILE *out, uint64_t from, uint64_t to, Cost count)
{
    fprintf(out, "B %" PRIx64 " %" PRIx64 " %" PRId64 " 0\n", from, to, count);
}

static void write_flows(FILE *out, const Binary *binary, const Executions *executions)
{
    const Execution *instructions = executions->instructions.items;
    Flow *flows = find_flows(executions);
    uint64_t start = 0;
    Cost stretch = 0;
    for (size_t i = 0; i < executions->instructions.count; i++) {
        const uint64_t address = instructions[i].address;
        const BinaryFunction *function = binary_function_at(binary, address);
        if (function != NULL && function->address == address && flows[i].arrived > 0)
            write_branch(out, 0, address, flows[i].arrived); /* calls from other objects */
        const Cost fell = fell_from(binary, executions, flows, i);
        if (fell == stretch)
            continue;
        if (stretch > 0)
            fprintf(out, "F %" PRIx64 " %" PRIx64 " %" PRId64 "\n", start, address, stretch);
        start = address;
        stretch = fell;
    }
    free(flows);
}

bool feedback_bolt(FILE *out, const Binary *binary, const Executions *executions, Error *error)
{
    (void)error;
    for (size_t i = 0; i < executions->transfers.count; i++) {
        const Transfer *transfer = &executions->transfers.items[i];
        write_branch(out, transfer->from, transfer->to, transfer->count);
    }
    write_flows(out, binary, executions);
    return true;
}
