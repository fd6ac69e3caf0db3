#include "backend/amd64/host/fault_points.h"

#include "backend/amd64/host/clock_registers.h"
#include "base/wraps.h"
#include "runtime/state/tracking.h"

enum {
    /* A table is found by looking ahead for a run of this byte, longer than any constant. */
    TABLE_SIGN = 0xcc,
    TABLE_SIGN_LENGTH = 9,
    MAX_POINTS = 1 << 12
};

/* A table has the sign, a zero, and its points from the last to the first; then a distance of 0. */
typedef struct __attribute__((packed)) {
    UShort distance; /* back from the zero */
    UInt ip, mark;
} Point;

static struct {
    const UChar *place;
    UInt ip, mark;
} points[MAX_POINTS];
static UInt count;
static Bool has_tables;

typedef void FaultHandler(Int signal, vki_siginfo_t *info, struct vki_ucontext *context);
static FaultHandler *core_handlers[VKI_SIGSEGV + 1];

Bool fault_points_cover(Int signal)
{
    return signal == VKI_SIGSEGV || signal == VKI_SIGBUS || signal == VKI_SIGFPE ||
           signal == VKI_SIGILL;
}

void fault_points_start(void)
{
    count = 0;
}

void fault_points_add(const Assembler *code, UInt ip, UInt mark)
{
    if (count > 0 && points[count - 1].ip == ip && points[count - 1].mark == mark)
        return;
    tl_assert(count < MAX_POINTS);
    points[count].place = code->next;
    points[count].ip = ip;
    points[count++].mark = mark;
}

SizeT fault_points_room(void)
{
    return TABLE_SIGN_LENGTH + 1 + (count + 1) * sizeof(Point);
}

void fault_points_write(Assembler *code)
{
    for (UInt i = 0; i < TABLE_SIGN_LENGTH; i++)
        *code->next++ = TABLE_SIGN;
    const UChar *zero = code->next;
    *code->next++ = 0;
    for (UInt i = count; i > 0; i--, code->next += sizeof(Point))
        *(Point *)code->next =
            (Point){zero - points[i - 1].place, points[i - 1].ip, points[i - 1].mark};
    *code->next++ = 0;
    *code->next++ = 0;
    has_tables = True;
}

/* Helpers have none. Nor has code that is not instrumented, all of which is discarded when tracking
 * starts. */
static Bool has_table(const UChar *code)
{
    extern const UChar end[]; /* of the tool, from the linker */
    return has_tables && tracking_is_on() && code >= end;
}

/* NULL if the table is empty. */
static const Point *point_at(const UChar *code)
{
    const UChar *zero = code;
    for (UInt run = 0; run < TABLE_SIGN_LENGTH || *zero == TABLE_SIGN; zero++)
        run = *zero == TABLE_SIGN ? run + 1 : 0;
    const Point *point = (const Point *)(zero + 1);
    while (point->distance != 0 && zero - point->distance > code)
        point++;
    return point->distance != 0 ? point : NULL;
}

static void on_fault(Int signal, vki_siginfo_t *info, struct vki_ucontext *context)
{
    const UChar *code = (const UChar *)context->uc_mcontext.rip;
    const Bool was_sent = info->si_code <= VKI_SI_USER;
    Guest *guest = (Guest *)context->uc_mcontext.rbp;
    const Point *point = NULL;
    if (!was_sent && has_table(code)) {
        clock_registers_save_from(&context->uc_mcontext, guest);
        point = point_at(code);
    }
    if (point != NULL) {
        guest->registers.guest_RIP = point->ip;
        guest->registers.pad0 = point->mark;
    }
    core_handlers[signal](signal, info, context);
    if (point != NULL) /* the core has grown the stack, and the code goes on */
        guest->registers.pad0 = 0;
}

/* The core checks that it gets its own handler back. */
Int __wrap_vgPlain_sigaction(Int signal, const vki_sigaction_toK_t *action,
                             vki_sigaction_fromK_t *old)
{
    wraps_note_reached(WRAP_SIGNAL_ACTION);
    if (!fault_points_cover(signal))
        return __real_vgPlain_sigaction(signal, action, old);
    void *previous = core_handlers[signal];
    vki_sigaction_toK_t own;
    if (action != NULL && action->ksa_handler != VKI_SIG_DFL &&
        action->ksa_handler != VKI_SIG_IGN) {
        core_handlers[signal] = (void *)action->ksa_handler;
        own = *action;
        own.ksa_handler = (void *)on_fault;
        action = &own;
    }
    const Int result = __real_vgPlain_sigaction(signal, action, old);
    if (result == 0 && old != NULL && old->ksa_handler == (void *)on_fault)
        old->ksa_handler = previous;
    return result;
}
