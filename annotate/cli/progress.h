/* Shows how far a long read has come. */
#ifndef ANNOTATE_CLI_PROGRESS_H
#define ANNOTATE_CLI_PROGRESS_H

/* Does nothing unless standard error is a terminal, with this process in the foreground. */
void progress_enable(void);

#endif
