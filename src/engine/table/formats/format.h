/* The kinds of file that Tutti knows, told apart by their contents and never by their names. */
#pragma once

#include <glib.h>

typedef enum {
    TUTTI_FILE_TEXT,    /* CSV and its relatives, and whatever has no other's marks. */
    TUTTI_FILE_TABLE,   /* A binary file that a codec reads. */
    TUTTI_FILE_MODEL,   /* Trees that another library trained. */
    TUTTI_FILE_FOREIGN, /* Known only so that it can be named. */
} TuttiFileKind;

typedef struct {
    const char *id;
    TuttiFileKind kind;
    const char *suffixes; /* Those of files worth offering to open, with spaces between; or NULL. */

    /* Its marks: first bytes, which the test must then confirm; or a member of a zip archive, in
     * any folder if its name follows a star. */
    const char *magic;
    gboolean (*test)(const char *data, gsize size);
    const char *member;

    const char *codec;   /* The name of the function in codecs/ that reads it. */
    const char *refusal; /* Why it is no table, and what to do. %s is the file's name. */
} TuttiFileFormat;

/* In the order in which they are tried, and then one with no id. */
extern const TuttiFileFormat tutti_file_formats[];

/* These never return NULL. A path that is no regular file, or cannot be read, counts as text. */
const TuttiFileFormat *tutti_file_format_of_bytes(const char *data, gsize size);
const TuttiFileFormat *tutti_file_format_of_path(const char *path);

/* Whether a file among others, in a folder or an archive, is worth reading. */
gboolean tutti_file_is_named_like_table(const char *name);

/* Sets `error` to the format's refusal and returns FALSE. */
gboolean tutti_file_format_refuse(const TuttiFileFormat *self, const char *name, GError **error);
