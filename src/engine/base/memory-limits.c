#include "engine/base/memory-limits.h"

#include <malloc.h>
#include <sys/resource.h>

#define MIB (G_GUINT64_CONSTANT(1) << 20)
#define NO_LIMIT G_MAXUINT64

/* The margin is this share of a limit, within bounds. */
#define MARGIN_DIVISOR 16
#define LEAST_MARGIN (6 * MIB)
#define MOST_MARGIN (128 * MIB)

#define STACK_BYTES (8 * MIB)
#define BYTES_FOR_A_THREAD (16 * STACK_BYTES)

/* The first version of control groups writes a huge number for no limit. */
#define HUGE_LIMIT (G_GUINT64_CONSTANT(1) << 60)

static int most_threads = G_MAXINT;

static guint64
get_limit(int resource)
{
    struct rlimit limit;

    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : NO_LIMIT;
}

/* Left alone, malloc() takes 64 MiB of addresses for each thread, at any moment, and keeps those of
 * large blocks that were freed. No check could allow for that. */
__attribute__((constructor)) static void
fit_into_limit(void)
{
    guint64 limit = MIN(get_limit(RLIMIT_AS), get_limit(RLIMIT_DATA));

    if (limit == NO_LIMIT)
        return;
    most_threads = (int)MIN(1 + limit / BYTES_FOR_A_THREAD, g_get_num_processors());
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, MIB);
}

int
tutti_limits_most_threads(void)
{
    return most_threads;
}

/* The number that follows `key` in a kernel file; `fallback` where there is none. */
static guint64
read_figure(const char *folder, const char *name, const char *key, guint64 fallback)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    char *end;
    guint64 figure;

    if (found == NULL)
        return fallback;
    found += strlen(key);
    figure = g_ascii_strtoull(found, &end, 10);
    return end != found ? figure : fallback;
}

static guint64
room_under(guint64 limit, guint64 used)
{
    used += CLAMP(limit / MARGIN_DIVISOR, LEAST_MARGIN, MOST_MARGIN);
    return limit > used ? limit - used : 0;
}

/* A group is bound by its own limit and by each of its ancestors'. Cached files do not count as
 * used, since the kernel drops them at need. */
static guint64
find_room_along(const char *top, const char *group, const char *limit_file, const char *used_key)
{
    g_autofree char *path = g_strdup(group);
    guint64 room = NO_LIMIT;

    for (char *end = path + strlen(path); end != NULL; end = strrchr(path, '/')) {
        g_autofree char *folder = NULL;
        guint64 limit;

        *end = '\0';
        folder = g_build_filename(top, path, NULL);
        limit = read_figure(folder, limit_file, "", NO_LIMIT);
        if (limit < HUGE_LIMIT) {
            guint64 own = room_under(limit, read_figure(folder, "memory.stat", used_key, 0));

            room = MIN(room, own);
        }
    }
    return room;
}

guint64
tutti_limits_find_group_room(const char *listing, const char *mount)
{
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    g_autofree char *first_mount = g_build_filename(mount, "memory", NULL);
    guint64 room = NO_LIMIT;

    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        guint64 own = NO_LIMIT;

        if (g_strv_length(fields) < 3)
            continue;
        if (*fields[1] == '\0')
            own = find_room_along(mount, fields[2], "memory.max", "anon ");
        else if (g_str_equal(fields[1], "memory"))
            own = find_room_along(first_mount, fields[2], "memory.limit_in_bytes", "total_rss ");
        room = MIN(room, own);
    }
    return room;
}

static guint64
find_own_room(int resource, const char *used_key)
{
    guint64 limit = get_limit(resource), n_threads, n_to_start = 0;

    if (limit == NO_LIMIT)
        return NO_LIMIT;
    n_threads = read_figure("/proc/self", "status", "Threads:", 1);
    if (most_threads < G_MAXINT && n_threads < (guint64)most_threads)
        n_to_start = most_threads - n_threads;
    return room_under(limit, read_figure("/proc/self", "status", used_key, 0) * 1024 +
                                 n_to_start * STACK_BYTES);
}

guint64
tutti_limits_find_room(void)
{
    g_autofree char *listing = NULL;
    guint64 rooms[] = {
        read_figure("/proc", "meminfo", "MemAvailable:", NO_LIMIT / 1024) * 1024,
        g_file_get_contents("/proc/self/cgroup", &listing, NULL, NULL)
            ? tutti_limits_find_group_room(listing, "/sys/fs/cgroup")
            : NO_LIMIT,
        find_own_room(RLIMIT_AS, "VmSize:"),
        find_own_room(RLIMIT_DATA, "VmData:"),
    };

    return MIN(MIN(rooms[0], rooms[1]), MIN(rooms[2], rooms[3]));
}
