/* What the recorded events count, for every report that says so. */
#ifndef ANNOTATE_RENDER_GLOSSARY_H
#define ANNOTATE_RENDER_GLOSSARY_H

/* Empty for an event that cgprof does not record. */
const char *glossary_meaning(const char *event);

#endif
