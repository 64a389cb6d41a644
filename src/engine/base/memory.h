#pragma once

#include <glib.h>

/* What can still be allocated: the least that the system, the control group and the address-space
 * limit allow. */
guint64 tutti_memory_available(void);

/* Call before a large allocation, so that a job too large is refused instead of killed. `bytes` is
 * a double because its factors come from the user's files and could overflow. */
gboolean tutti_memory_check(double bytes, GError **error);
