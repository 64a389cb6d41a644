#include "engine/base/memory.h"

#include "engine/base/error.h"
#include "engine/base/memory-limits.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>

#define LARGE_PAGE ((gsize)2 << 20)

/* Asking the kernel costs more than a small job. So requests are granted from a credit, which is a
 * share of what was last found free, and which lapses soon since others allocate too. */
#define CREDIT_DIVISOR 16
#define CREDIT_MICROSECONDS 50000

#define MOST_BYTES 0x1p52

static _Atomic gint64 credit, credit_until;

/* What jobs that run side by side have been granted, and may not have allocated yet. */
static _Atomic gint64 all_promised;
static _Thread_local gint64 promised;
static _Thread_local guint n_open_jobs;

/* Replaces this thread's promise, and returns the sum of the others'. */
static gint64
promise(gint64 bytes)
{
    gint64 earlier = promised;

    promised = bytes;
    return atomic_fetch_add(&all_promised, bytes - earlier) - earlier;
}

void
tutti_memory_begin_job(void)
{
    n_open_jobs++;
}

void
tutti_memory_end_job(void)
{
    n_open_jobs--;
    promise(0);
}

guint64
tutti_memory_available(void)
{
    return tutti_limits_find_room();
}

static gint64
find_room(gint64 others)
{
    guint64 room = tutti_memory_available();

    return MAX((gint64)MIN(room, (guint64)MOST_BYTES) - others, 0);
}

gboolean
tutti_memory_check(double bytes, GError **error)
{
    gint64 wanted = (gint64)MIN(bytes, MOST_BYTES), now = g_get_monotonic_time();
    gint64 others = promise(n_open_jobs > 0 ? wanted : 0), room;
    g_autofree char *needed = NULL, *at_hand = NULL;

    if (now < credit_until && atomic_fetch_sub(&credit, wanted) > wanted)
        return TRUE;
    room = find_room(others);
    if (wanted >= room) {
        tutti_memory_return_freed();
        room = find_room(others);
    }
    credit = wanted < room ? (room - wanted) / CREDIT_DIVISOR : 0;
    credit_until = now + CREDIT_MICROSECONDS;
    if (wanted < room)
        return TRUE;

    promise(0);
    needed = g_format_size((guint64)MIN(bytes, 0x1p63));
    at_hand = g_format_size(room);
    return tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("This needs about %1$s more of memory, and only %2$s is free. Close other "
                        "programs, or use fewer rows, columns or models."),
                      needed, at_hand);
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
