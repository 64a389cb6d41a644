/* From a path or bytes to valid UTF-8 text. */
#pragma once

#include "engine/table/read.h"

/* The text being read, and what every step of reading needs. */
typedef struct {
    char *name; /* For messages. */
    const TuttiReadOptions *options;
    const TuttiRun *run;
    GPtrArray *notes;

    GBytes *bytes;
    const char *start, *end;
    gboolean mapped;
    gboolean partial;   /* A preview, which ends before the file does. */
    GArray *part_sizes; /* Of gsize: the text of each file of a folder. */
} TuttiSource;

void tutti_source_init(TuttiSource *self, const char *path, const TuttiReadOptions *options,
                       const TuttiRun *run);
void tutti_source_clear(TuttiSource *self);

gboolean tutti_source_load_path(TuttiSource *self, const char *path, GError **error);
gboolean tutti_source_load_bytes(TuttiSource *self, GBytes *bytes, GError **error);

/* Lets the system take back the memory under a stretch of text, which can still be read. */
void tutti_source_release(const TuttiSource *self, const char *start, const char *end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSource, tutti_source_clear)
