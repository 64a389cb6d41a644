/* A column between parsing and typing. Plain numbers, which are nearly all cells of a large file,
 * are already doubles. Every other cell is a word, and each distinct word is interpreted once. */
#pragma once

#include "engine/table/reader/cell.h"
#include "engine/table/reader/codes.h"
#include "engine/table/reader/source.h"
#include "engine/table/reader/words.h"

typedef struct {
    TuttiColumn *column; /* Its `numbers` hold the plain numbers, and NaN for words. */
    GPtrArray *notes;
    gboolean is_id, is_postcode, is_serial_date, type_is_chosen;
    gboolean is_typed;   /* Its plain numbers were numbers in the file, and have no decimal mark. */
    gboolean is_percent; /* They were shown as percentages there. */
    double *chosen_codes; /* NaN-terminated; NULL to judge by the values. */

    /* What the parser is to do. */
    gboolean wanted;
    gboolean exact;      /* Only whole numbers are plain, so that every spelling can be restored. */
    gboolean point_zero; /* Plain whole numbers are written as 12.0 and not as 12. */

    /* What it found. */
    TuttiWords words;
    gboolean has_fraction; /* A plain number has a fraction; its spelling is gone. */
    gboolean has_sure;     /* One such as 0.5 can have no other decimal mark. */
    gboolean has_unsure;   /* One such as 1.234 could have a thousands mark. */

    /* What the words say. */
    TuttiAmount *amounts; /* For each word, of a number column. Both NaN if it is no number. */
    gboolean shows_point, shows_comma; /* Some number allows only that decimal mark. */
    gboolean has_unsure_point, has_unsure_comma;
    char decimal_mark;
    TuttiFieldOrder date_order;
    gsize n_missing_words; /* Cells such as NA, but not the empty ones. */
    char *missing_word;
    gboolean is_blank; /* It has neither a name nor a value. */
    TuttiEnds *ends;   /* Of numbers that are no ids; else NULL. */
} TuttiDraft;

/* Turns the plain numbers into words too. They must all be whole. */
void tutti_draft_spell_numbers(TuttiDraft *self);

/* Interprets the words as numbers. Returns whether the column is one of numbers. */
gboolean tutti_draft_survey_numbers(TuttiDraft *self, char guessed_mark, char chosen_mark);

/* Settles the order of day and month. Returns whether the column is one of dates. */
gboolean tutti_draft_survey_dates(TuttiDraft *self, const TuttiTable *table, TuttiDateOrder chosen);

/* These fill in the column, and take what they need from the draft. */
void tutti_draft_finish_numbers(TuttiDraft *self, const TuttiTable *table);
void tutti_draft_finish_dates(TuttiDraft *self, const TuttiTable *table);
void tutti_draft_finish_labels(TuttiDraft *self);

/* Gives each word's rows its value, which is NaN for a missing or stray one, and notes the strays.
 */
void tutti_draft_fill(TuttiDraft *self, const TuttiTable *table, const double *values);
void tutti_draft_keep_spellings(TuttiDraft *self);

/* Counts the cells of the words for which `is_missing` is set. */
void tutti_draft_count_missing(TuttiDraft *self, const guint8 *is_missing);

/* Records the cells of the words for which `is_hidden` is set in the column. */
void tutti_draft_hide_words(TuttiDraft *self, const guint8 *is_hidden);

/* Makes the codes among the `ends` missing, and notes them and any wild value. */
void tutti_draft_hide_codes(TuttiDraft *self, const TuttiTable *table);

gsize tutti_draft_first_row(const TuttiDraft *self, guint code);
