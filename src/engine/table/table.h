/* A table of typed columns. It never changes once built, so threads share it by reference. */
#pragma once

#include "engine/table/notation.h"

#include <gio/gio.h>
#include <math.h>

typedef enum {
    TUTTI_COLUMN_NUMBER,
    TUTTI_COLUMN_CATEGORY,
    TUTTI_COLUMN_DATE,
    TUTTI_COLUMN_TEXT, /* Mostly different strings, such as ids; never merged or case-folded. */
} TuttiColumnType;

typedef struct {
    guint32 row, word;
} TuttiHiddenCell;

typedef struct {
    char *name;     /* Unique and never empty. */
    gboolean named; /* FALSE where the file gave no name and `name` is made up. */
    TuttiColumnType type;
    gsize n_rows, n_missing;
    double *numbers; /* Numbers, and dates as seconds since 1970. Finite, or NaN where missing. */
    gint32 *codes;   /* Categories and text: an index into `levels`, or -1 where missing. */
    char **levels;   /* Categories are in tutti_label_compare() order. */
    guint n_levels;
    /* For numbers and dates that could be ids, how the file spells them: an index into `spellings`,
     * or -1 where the value says it all. May be NULL. */
    gint32 *spelling_codes;
    char **spellings;
    guint n_spellings;
    gboolean point_zero;   /* The other whole numbers are spelled as 12.0 is. */
    GStringChunk *strings; /* Owns the text of `levels` and `spellings`. */

    TuttiNotation notation;
    char assumed_mark; /* The decimal mark, where the file left it open and it matters; else 0. */
    /* The cells that count as missing although they say something, such as −999 or NA: an array of
     * TuttiHiddenCell, and the text that they point into. Both may be NULL. */
    GArray *hidden_cells;
    GPtrArray *hidden_words;
} TuttiColumn;

#define TUTTI_HEADER_NONE (-1)

/* How the file was read, whether guessed or chosen. */
typedef struct {
    char *encoding; /* NULL for UTF-8. */
    char separator; /* 0 for a file that is not text. */
    char decimal_mark;
    int header_line; /* From 1, or TUTTI_HEADER_NONE. */
    char *sheet;     /* Its name; NULL for a file that has no sheets. */
} TuttiDialect;

/* From `row` on, each row takes one line, starting with `line`. */
typedef struct {
    guint64 row, line;
} TuttiLineMark;

typedef struct TuttiTable {
    char *path;            /* Where it was read from; the file may be gone. */
    char *name;            /* For messages: the file's base name, in UTF-8. */
    gboolean from_project; /* The path is then only where the file would be beside the project. */
    gsize n_rows;
    guint n_columns;
    TuttiColumn *columns;
    GPtrArray *notes; /* What was skipped, merged or treated as missing. */
    TuttiDialect dialect;
    GVariant *origin;   /* See origin.h. NULL where no file was read. */
    GArray *line_marks; /* Of TuttiLineMark, in row order: see tutti_table_line(). */
    GArray *empty_rows; /* guint32: the places of the empty rows that were skipped; ascending. */

    /* Only a patch has these: see patch.h. */
    struct TuttiTable *base;
    GPtrArray *own; /* GArray: all that it does not borrow. */
} TuttiTable;

/* With no rows and blank columns, for whoever builds it to fill in. */
TuttiTable *tutti_table_new(const char *path, guint n_columns);
void tutti_column_clear(TuttiColumn *self);

TuttiTable *tutti_table_ref(TuttiTable *self);
void tutti_table_unref(TuttiTable *self);

/* The column whose name matches like a label, or -1. */
int tutti_table_find(const TuttiTable *self, const char *name);

/* The line of the file, from 1, on which `row` starts. */
gsize tutti_table_line(const TuttiTable *self, gsize row);

/* The place of `row`, from 0, when the empty rows are counted too, as in a spreadsheet. */
gsize tutti_table_count_place(const TuttiTable *self, gsize row);

/* Appends a cell: nothing if it is missing, and anything that could be an id exactly as written. */
void tutti_column_append_text(const TuttiColumn *self, gsize row, GString *out);
char *tutti_column_dup_text(const TuttiColumn *self, gsize row);

/* The number that hidden cell `index` spells, if it is a code such as −999; else NaN. */
double tutti_column_hidden_number(const TuttiColumn *self, guint index);

/* Its numbers, with the codes in their places again; NULL where it has no codes. */
double *tutti_column_dup_with_codes(const TuttiColumn *self);

static inline gboolean
tutti_column_is_missing(const TuttiColumn *self, gsize row)
{
    return self->numbers != NULL ? isnan(self->numbers[row]) : self->codes[row] < 0;
}

/* "number", "category", "date" or "text". */
const char *tutti_column_type_id(TuttiColumnType type);
gboolean tutti_column_type_from_id(const char *id, TuttiColumnType *type);

/* For project files, which hold `path` in place of the table's own, and find it from their
 * `folder`. The table must outlive its record. Restoring checks everything, since the file may be
 * damaged. */
GVariant *tutti_table_to_variant(const TuttiTable *self, const char *path);
TuttiTable *tutti_table_from_variant(GVariant *variant, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTable, tutti_table_unref)
