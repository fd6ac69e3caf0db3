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

/* mov $ROUNDS, %ecx; dec %ecx; jnz back; ret. The second version replaces the first. */
FUNCTION static void use_generated_code(void)
{
    unsigned char *code =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(code, "\xb9\x64\0\0\0\xff\xc9\x75\xfc\xc3", 10);
    ((void (*)(void))code)();
    memcpy(code, "\xb9\x32\0\0\0\x90\xff\xc9\x75\xfb\xc3", 11);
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
