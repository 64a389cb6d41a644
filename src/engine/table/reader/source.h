/* From a path or bytes to valid UTF-8 text. */
#pragma once

#include "engine/table/read.h"

typedef struct {
    guint64 first, last;
} TuttiLineRange;

/* The text being read, and what every step of reading needs. */
typedef struct {
    char *name; /* For messages. */
    const TuttiReadOptions *options;
    const TuttiRun *run;
    GPtrArray *notes;
    GArray *kept_lines; /* Of TuttiLineRange. */

    GBytes *bytes;
    const char *start, *end;
    gboolean has_backslash; /* Seen while the text is checked, which spares a pass over it. */
    const char *backslash;  /* The first, or NULL; it may escape a quotation mark. */
    gboolean partial;       /* A preview, which ends before the file does. */
    GArray *part_sizes;     /* Of gsize: the text of each file of a folder. */
} TuttiReadSource;

void tutti_read_source_init(TuttiReadSource *self, const char *path,
                            const TuttiReadOptions *options, const TuttiRun *run);
void tutti_read_source_clear(TuttiReadSource *self);

gboolean tutti_read_source_load_path(TuttiReadSource *self, const char *path, GError **error);
gboolean tutti_read_source_load_bytes(TuttiReadSource *self, GBytes *bytes, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiReadSource, tutti_read_source_clear)
