/* From a path or bytes to valid UTF-8 text. */
#pragma once

#include "engine/table/read.h"

typedef struct {
    guint64 first, last;
} TuttiLineRange;

/* What a binary file says about one of its columns. */
typedef struct {
    guint32 n_cells, n_percent;
    gboolean is_category;
} TuttiTwinColumn;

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

    /* Where the text is the twin of a binary file: see formats/grid.h. */
    GArray *twin_columns; /* Of TuttiTwinColumn; NULL for a file of text. */
    gboolean is_bare;     /* It has no titles, units or totals. */
    int bare_header_line;
    TuttiReadOptions twin_options; /* Borrows from the options that were given. */
    gboolean has_no_serial_dates;  /* Its program does not count days from 1900. */
} TuttiReadSource;

void tutti_read_source_init(TuttiReadSource *self, const char *path,
                            const TuttiReadOptions *options, const TuttiRun *run);
void tutti_read_source_clear(TuttiReadSource *self);

/* A file's bytes. A preview of text gets only their start. */
GBytes *tutti_read_source_read_file(TuttiReadSource *self, const char *path, GError **error);

gboolean tutti_read_source_load_folder(TuttiReadSource *self, const char *path, GError **error);
gboolean tutti_read_source_load_bytes(TuttiReadSource *self, GBytes *bytes, GError **error);

/* Takes text that is known to be valid. FALSE if it is NULL. */
gboolean tutti_read_source_take_text(TuttiReadSource *self, GBytes *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiReadSource, tutti_read_source_clear)
