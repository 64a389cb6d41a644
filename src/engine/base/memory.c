#include "engine/base/memory.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* Asking the kernel costs more than a job this small. */
#define NEGLIGIBLE_BYTES (8 << 20)
#define LARGE_PAGE ((gsize)2 << 20)

/* The number that follows `key` in a kernel file, times `unit`; `fallback` where there is none. */
static guint64
read_figure(const char *path, const char *key, guint64 unit, guint64 fallback)
{
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    char *end;
    guint64 figure;

    if (found == NULL)
        return fallback;
    found += strlen(key);
    figure = g_ascii_strtoull(found, &end, 10);
    return end != found ? figure * unit : fallback;
}

static guint64
remaining(guint64 limit, guint64 used)
{
    return limit > used ? limit - used : 0;
}

guint64
tutti_memory_available(void)
{
    guint64 system = read_figure("/proc/meminfo", "MemAvailable:", 1024, G_MAXUINT64);
    guint64 group = remaining(read_figure("/sys/fs/cgroup/memory.max", "", 1, G_MAXUINT64),
                              read_figure("/sys/fs/cgroup/memory.stat", "anon ", 1, 0));
    guint64 process = G_MAXUINT64;
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        process = remaining(limit.rlim_cur, read_figure("/proc/self/status", "VmSize:", 1024, 0));
    return MIN(MIN(system, group), process);
}

gboolean
tutti_memory_check(double bytes, GError **error)
{
    guint64 available = bytes > NEGLIGIBLE_BYTES ? tutti_memory_available() : G_MAXUINT64;
    g_autofree char *needed = NULL;
    g_autofree char *at_hand = NULL;

    if (bytes <= (double)available)
        return TRUE;
    needed = g_format_size((guint64)MIN(bytes, 0x1p63));
    at_hand = g_format_size(available);
    return tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("This needs about %1$s of memory, and only %2$s is free."), needed,
                      at_hand);
}

gpointer
tutti_memory_prefer_large_pages(gpointer memory, gsize size)
{
    gsize lead = -(guintptr)memory % LARGE_PAGE;

    if (size >= lead + LARGE_PAGE)
        madvise((char *)memory + lead, (size - lead) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
    return memory;
}

gpointer
tutti_memory_new_large(gsize size)
{
    return tutti_memory_prefer_large_pages(g_malloc(size), size);
}

void
tutti_memory_return_freed(void)
{
    malloc_trim(0);
}
