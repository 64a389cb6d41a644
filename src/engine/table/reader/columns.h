/* The steps that take all columns of a file from names to types. */
#pragma once

#include "engine/table/reader/draft.h"
#include "engine/table/reader/layout.h"

typedef struct {
    const TuttiReadSource *source;
    const TuttiLayout *layout;
    TuttiTable *table;
    TuttiDraft *drafts; /* One for each of the layout's columns. */
} TuttiColumns;

/* Names the table's columns and prepares their drafts for parsing. */
gboolean tutti_columns_start(TuttiColumns *self, GError **error);
void tutti_columns_clear(TuttiColumns *self);

/* A step of tutti_columns_start(): whether the column holds postcodes or serial dates. */
void tutti_draft_read_name(TuttiDraft *self, const TuttiLayout *layout, guint column);

/* Settles the types and decimal marks. A draft stays `wanted` if it must be parsed again. */
gboolean tutti_columns_survey(TuttiColumns *self, GError **error);

/* Fills in the columns, drops those with neither a name nor a value, and adds their notes. */
gboolean tutti_columns_finish(TuttiColumns *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiColumns, tutti_columns_clear)
