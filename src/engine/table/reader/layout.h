/* Where the table lies in a file and how its cells are separated, judged from both of its ends. */
#pragma once

#include "engine/table/reader/skipped.h"

typedef enum {
    TUTTI_CELL_MISSING,
    TUTTI_CELL_WORD,
    TUTTI_CELL_NUMBER,
    TUTTI_CELL_MEASURE, /* A number with a unit such as kg. */
    TUTTI_CELL_DATE,
    TUTTI_N_CELL_KINDS,
} TuttiCellKind;

/* The first records of a file. */
typedef struct {
    GPtrArray *records;   /* Of TuttiRecord. */
    guint width;          /* The commonest number of cells. */
    guint n_filled;       /* The most cells that a row fills. */
    TuttiCellKind *kinds; /* What each of `width` columns mostly holds. */
    guint n_typed;        /* The columns that hold numbers or dates. */
} TuttiRecordSample;

typedef struct {
    TuttiSyntax syntax;
    char decimal_mark; /* Only a guess for the fast path; the whole file decides later. */
    const char *top;   /* Where titles and remarks may begin. */
    TuttiRecordSample sample;
    const TuttiRecord *header; /* One of the sample's records, or NULL. */
    gboolean has_row_names;    /* The header lacks a name for the first column. */
    guint n_columns;
    guint first_row;        /* Among the sample's records. */
    const char *body_start; /* The rows go on until tutti_layout_find_end() says. */
    GArray *kept;           /* Of TuttiKeptRecord: more rows, from above `body_start`. */
} TuttiLayout;

gboolean tutti_layout_find(TuttiLayout *self, const TuttiReadSource *source, GError **error);
void tutti_layout_clear(TuttiLayout *self);

/* Where the rows end and totals or footnotes begin. `tail` starts one of the last records.
 * Those of them that the user keeps are added to `kept`. */
const char *tutti_layout_find_end(const TuttiLayout *self, const TuttiReadSource *source,
                                  const char *tail, GArray *kept);

gboolean tutti_read_source_fail_empty(const TuttiReadSource *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiLayout, tutti_layout_clear)

/* The steps of tutti_layout_find(). */

#define TUTTI_SAMPLE_RECORDS 240

char tutti_guess_separator(const TuttiReadSource *source, const char *start);

/* The commonest number of cells, above one if any record has that, and how many records have it. */
guint tutti_records_usual_width(const GPtrArray *records, guint *count);

TuttiCellKind tutti_cell_kind(const char *text);

gboolean tutti_cell_is_whole(const char *cell);

/* Whether the column holds numbers or dates. */
static inline gboolean
tutti_record_sample_is_typed(const TuttiRecordSample *self, guint column)
{
    return column < self->width && self->kinds[column] > TUTTI_CELL_WORD;
}

/* How a record's cells suit the columns that hold numbers or dates. */
typedef struct {
    guint n_fitting, n_alien;
} TuttiKindMatch;

TuttiKindMatch tutti_record_sample_match_kinds(const TuttiRecordSample *self,
                                               const TuttiRecord *record);

/* Whether a cell of `record` is also in that column of a different one of `records`. */
gboolean tutti_cell_recurs(const GPtrArray *records, const TuttiRecord *record, guint column);

/* Whether the numbers of record `index` name the columns: as years do above other numbers, whole
 * numbers above fractions, and 0, 1, 2 above anything. */
gboolean tutti_record_sample_numbers_are_names(const TuttiRecordSample *self, guint index);

/* The index of the record that names the columns, or -1. */
int tutti_record_sample_find_header(const TuttiRecordSample *self);

/* The first row: after the header and any units below it, or with no header after any titles. */
guint tutti_record_sample_find_first_row(const TuttiRecordSample *self, int header);
