/* Calls through the PLT, to an ifunc, to libraries that come and go, and to generated code. */
#include "work.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#ifndef STATIC
#include <dlfcn.h>
#endif

void first_plugin(void);

FUNCTION static void chosen(void)
{
    work(2);
}

static void (*choose(void))(void)
{
    return chosen;
}

void dispatched(void) __attribute__((ifunc("choose")));

FUNCTION static void use_library(void)
{
    for (int i = 0; i < 3; i++) {
        first_plugin();
        dispatched();
    }
    __asm__ volatile("");
}

FUNCTION static void tail_call_library(void)
{
    first_plugin();
}

FUNCTION static void use_plugin(const char *path)
{
#ifndef STATIC
    void *library = dlopen(path, RTLD_NOW);
    void (*const *entry)(void) = dlsym(library, "plugin_entry");
    printf("%p\n", (void *)*entry);
    (*entry)();
    dlclose(library);
#endif
}

/* Each sets a register, counts it down to 0 and returns. The second has a nop in its loop. */
#ifdef __aarch64__
static const unsigned hundred_rounds[] = {0x52800c81, 0x71000421, 0x54ffffe1, 0xd65f03c0};
static const unsigned fifty_rounds[] = {0x52800641, 0xd503201f, 0x71000421, 0x54ffffc1, 0xd65f03c0};
#else
static const char hundred_rounds[] = "\xb9\x64\0\0\0\xff\xc9\x75\xfc\xc3";
static const char fifty_rounds[] = "\xb9\x32\0\0\0\x90\xff\xc9\x75\xfb\xc3";
#endif

/* The second version replaces the first. */
FUNCTION static void use_generated_code(void)
{
    char *code =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(code, hundred_rounds, sizeof hundred_rounds);
    __builtin___clear_cache(code, code + sizeof hundred_rounds);
    ((void (*)(void))code)();
    memcpy(code, fifty_rounds, sizeof fifty_rounds);
    __builtin___clear_cache(code, code + sizeof fifty_rounds);
    ((void (*)(void))code)();
    __asm__ volatile("");
}

int main(int argc, char **argv)
{
    tail_call_library();
    use_library();
    use_generated_code();
    for (int i = 1; i < argc; i++)
        use_plugin(argv[i]);
    return 0;
}
