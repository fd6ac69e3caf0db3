/* Makes the machine look as if it had the cores of --cores. */
#ifndef CGPROF_DETERMINISM_PINS_CORES_H
#define CGPROF_DETERMINISM_PINS_CORES_H

#include "determinism/base/call.h"

/* The cores that a thread asks to run on need not exist, so that is only pretended. */
Word cores_answer(const Call *call);
/* After a call that succeeded. */
void cores_after_call(const Call *call, UWord result);
/* Appends what the file is to hold. False if it says nothing of the cores. */
Bool cores_describe(const HChar *path, XArray *text);

#endif
