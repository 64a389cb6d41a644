#pragma once

#include <glib.h>

/* What can still be allocated: the least that the system, the control group and the address-space
 * limit allow. */
guint64 tutti_memory_available(void);

/* Call before an allocation that grows with the input, so that a job too large is refused instead
 * of killed. Small requests add up. `bytes` is a double because its factors come from the user's
 * files and could overflow. */
gboolean tutti_memory_check(double bytes, GError **error);

/* Around a job that runs beside others on the calling thread. Until it ends or asks again, what it
 * was granted is not granted to them too. */
void tutti_memory_begin_job(void);
void tutti_memory_end_job(void);

/* Asks for large pages under a fresh allocation that is about to be filled, which spares most of
 * its page faults. Returns `memory`. */
gpointer tutti_memory_prefer_large_pages(gpointer memory, gsize size);

/* g_malloc() with that wish. */
gpointer tutti_memory_new_large(gsize size);

/* Gives freed pages back to the system. Small blocks that outlive a large job, such as its models,
 * keep free() from doing so. */
void tutti_memory_return_freed(void);
