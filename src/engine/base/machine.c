#include "engine/base/machine.h"

#include "engine/base/memory.h"

#define CACHE_LINE 64
#define LARGE_PAGE (2 << 20)

gboolean tutti_vectors_enabled;

#ifdef __x86_64__
__attribute__((constructor)) static void
detect_vectors(void)
{
    __builtin_cpu_init();
    tutti_vectors_enabled = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#endif

gpointer
tutti_pages_new(gsize size)
{
    gsize unit = size >= LARGE_PAGE ? LARGE_PAGE : CACHE_LINE;
    gsize n_units = size / unit + 1;

    return tutti_memory_prefer_large_pages(g_aligned_alloc(n_units, unit, unit), n_units * unit);
}
