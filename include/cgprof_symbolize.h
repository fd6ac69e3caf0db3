/* How the tool asks its helper program about inlined calls. Both send lines of text.
 *
 * A question is `OFFSET BUILD_ID PATH`: an address in that file, in decimal, and the build id or
 * "-". The answer is about a *piece* around the address: as much of its page as belongs to the same
 * function, so that no other has to be read. It has these lines, and then an empty one:
 *
 *     p START END                the piece, in bytes of the page; this comes first
 *     t TEXT                     the next text
 *     c PARENT NAME FILE LINE    the next copy: text NAME, inlined in copy PARENT at that place
 *     a START COPY FILE LINE     from this byte of the page on, code is in that copy, at that place
 *
 * Texts and copies are numbered from 1, in the order in which they were sent, and 0 is none. For a
 * file whose DWARF cannot be read there is only the empty line. */
#ifndef CGPROF_SYMBOLIZE_H
#define CGPROF_SYMBOLIZE_H

#define CGPROF_SYMBOLIZER "cgprof-symbolize"
#define CGPROF_SYMBOLIZER_PAGE 4096

#endif
