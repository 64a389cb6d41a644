/* What the system, the control groups and the process's own limits leave of memory. */
#pragma once

#include <glib.h>

/* The least of those, less a margin for the small allocations that nobody asks about. */
guint64 tutti_limits_find_room(void);

/* The part of that which the control groups decide. `listing` is the text of /proc/self/cgroup, and
 * `mount` is where the groups are. */
guint64 tutti_limits_find_group_room(const char *listing, const char *mount);

/* Each thread's stack counts against a limit on the address space. */
int tutti_limits_most_threads(void);
