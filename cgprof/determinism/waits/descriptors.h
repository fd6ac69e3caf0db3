/* What each of the program's descriptors is, and who can be at its other end. */
#ifndef CGPROF_DETERMINISM_WAITS_DESCRIPTORS_H
#define CGPROF_DETERMINISM_WAITS_DESCRIPTORS_H

#include "determinism/base/call.h"
#include "determinism/waits/timers.h"

typedef enum {
    DESCRIPTOR_UNKNOWN,
    DESCRIPTOR_FILE, /* it never waits for anybody */
    DESCRIPTOR_PIPE,
    DESCRIPTOR_SOCKET,
    DESCRIPTOR_EPOLL,
    DESCRIPTOR_TIMER,
    DESCRIPTOR_SIGNALS,
    DESCRIPTOR_OTHER
} DescriptorKind;

typedef enum {
    REACH_OWN,  /* only this process */
    REACH_OPEN, /* another process could come, as to a socket that listens */
    REACH_OUTSIDE
} Reach;

typedef struct {
    DescriptorKind kind;
    Reach reach;
    /* Another process may have the same open file, so its flags must be left alone. */
    Bool is_shared;
    Bool is_watched; /* by some epoll */
    Bool is_listening, is_tcp;
    ULong receive_limit, send_limit; /* a socket's time-outs, or 0 */
    Timer *timer;
} Descriptor;

/* Valid until the next call of anything here. One that is not open is a file. */
Descriptor *descriptor_get(UWord fd);
/* For an epoll, that of all the descriptors which any epoll has watched. */
Reach descriptor_reach(UWord fd);
void descriptor_set_reach(UWord fd, Reach reach);
/* The program has made a new one, of its own. */
Descriptor *descriptor_add(UWord fd, DescriptorKind kind, Reach reach);
/* All known descriptors are below this. */
UWord descriptors_end(void);
/* NULL unless the program has made it or used it. */
const Descriptor *descriptor_known(UWord fd);

/* After any call. Follows descriptors as they are made, copied and closed. */
void descriptors_after_call(const Call *call, Word result);
/* Another process has got copies, by a fork or in a message. */
void descriptors_share_all(void);

#endif
