/* Named regions for cgprof, for C and C++.
 *
 *     CGPROF_REGION_BEGIN("parse");
 *     parse(input);
 *     CGPROF_REGION_END("parse");
 *
 * In C++, CGPROF_REGION("parse") lasts to the end of its scope. Regions nest, and each belongs to
 * the thread that begins it and to threads started inside it.
 *
 * Outside Valgrind a marker is a few instructions without effect, and there is nothing to link.
 * With CGPROF_DISABLE defined, and on other processors, it is no code at all.
 *
 * SPDX-License-Identifier: 0BSD
 * Unlike the rest of cgprof, this file may be used, copied, changed and distributed for any
 * purpose, without conditions and without warranty.
 */
#ifndef CGPROF_H
#define CGPROF_H

#define CGPROF_REQUEST_REGION_BEGIN 0x43500000UL
#define CGPROF_REQUEST_REGION_END 0x43500001UL

#if (defined(__x86_64__) || defined(__aarch64__)) && defined(__LP64__) && defined(__GNUC__) &&     \
    !defined(CGPROF_DISABLE)

/* Valgrind takes four rotations that add up to 128 bits, then one more instruction without
 * effect, for a request. */
static __inline__ __attribute__((always_inline)) void cgprof_request_(unsigned long code,
                                                                      const char *name)
{
#ifdef __aarch64__
    unsigned long request[6];
    request[0] = code;
    request[1] = (unsigned long)name;
    __asm__ __volatile__("mov x4, %0\n\t"
                         "ror x12, x12, #3\n\t"
                         "ror x12, x12, #13\n\t"
                         "ror x12, x12, #51\n\t"
                         "ror x12, x12, #61\n\t"
                         "orr x10, x10, x10"
                         :
                         : "r"(request)
                         : "x3", "x4", "memory");
#else
    unsigned long request[6], result = 0;
    request[0] = code;
    request[1] = (unsigned long)name;
    __asm__ __volatile__("{rolq $3, %%rdi|rol rdi, 3}\n\t"
                         "{rolq $13, %%rdi|rol rdi, 13}\n\t"
                         "{rolq $61, %%rdi|rol rdi, 61}\n\t"
                         "{rolq $51, %%rdi|rol rdi, 51}\n\t"
                         "{xchgq %%rbx, %%rbx|xchg rbx, rbx}"
                         : "+d"(result)
                         : "a"(request)
                         : "cc", "memory");
#endif
}

#define CGPROF_REGION_BEGIN(name) cgprof_request_(CGPROF_REQUEST_REGION_BEGIN, (name))
#define CGPROF_REGION_END(name) cgprof_request_(CGPROF_REQUEST_REGION_END, (name))

#else

#define CGPROF_REGION_BEGIN(name) ((void)(name))
#define CGPROF_REGION_END(name) ((void)(name))

#endif

#ifdef __cplusplus

namespace cgprof
{

/* The name must stay valid for as long as the object does. */
class Region
{
  public:
    explicit Region(const char *name) : name_(name)
    {
        CGPROF_REGION_BEGIN(name_);
    }
    ~Region()
    {
        CGPROF_REGION_END(name_);
    }

  private:
    Region(const Region &);
    Region &operator=(const Region &);
    const char *name_;
};

} // namespace cgprof

#define CGPROF_JOIN_(prefix, line) prefix##line
#define CGPROF_VARIABLE_(line) CGPROF_JOIN_(cgprof_region_, line)
#define CGPROF_REGION(name) const ::cgprof::Region CGPROF_VARIABLE_(__LINE__)(name)

#endif

#endif
