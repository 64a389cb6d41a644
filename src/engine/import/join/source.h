/* A file of outputs on its way into a join. */
#pragma once

#include "engine/base/error.h"
#include "engine/import/roles/guess.h"
#include "engine/import/roles/mapping.h"

typedef struct {
    const TuttiOutputs *outputs;
    char *label; /* What messages call the file. */
    TuttiMapping *mapping;
    guint32 *rows; /* For each of its rows, the row of the join. */
    TuttiMatch match;
    char **codes; /* What its numbers for classes mean, as in codes.h; may be NULL. */
} TuttiSourceFile;

/* TuttiSourceFile, one for each of `outputs`, as yet without a mapping or rows. */
GPtrArray *tutti_source_files_new(const GPtrArray *outputs);
void tutti_source_file_map(TuttiSourceFile *self, const TuttiMappingContext *context);

/* The roles in force, with all that was decided about the file. */
GHashTable *tutti_source_file_dup_roles(const TuttiSourceFile *self);

/* Reports that other roles are needed or the file is at fault, after its label. Returns FALSE. */
gboolean tutti_source_file_fail(const TuttiSourceFile *self, GError **error, const char *format,
                                ...) G_GNUC_PRINTF(3, 4);

/* For messages, where a line is written without thousands marks, as editors show it. */
gulong tutti_source_file_line(const TuttiSourceFile *self, gsize row);

/* The column of `table` that repeats the file's truth if `rows` leads to its rows; else -1. */
int tutti_source_file_find_truth(const TuttiSourceFile *self, const TuttiTable *table,
                                 const guint32 *rows);

/* A column's cells as classes. */
TuttiTarget *tutti_source_file_labels(const TuttiSourceFile *self, guint column, GError **error);
