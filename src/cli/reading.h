/* The input files of a command, and the options that say how to read them. Such an option holds for
 * every file, unless it follows `--for FILE`. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/roles/outputs.h"

typedef struct {
    GPtrArray *outputs; /* Paths, from --outputs and the bare arguments that follow it. */
    GPtrArray *loose;   /* Paths, from the other bare arguments. */
    GPtrArray *models;  /* Unless NULL, takes the model files and the folders that hold some. */
    GPtrArray *rules;
    char *scope;
    const char *second; /* The test file or the new rows, which the training data helps to read. */
    const char *test;
} TuttiReading;

TuttiReading *tutti_reading_new(void);
void tutti_reading_free(TuttiReading *self);

/* `context` must have `self` as its user data. */
void tutti_reading_add_options(GOptionContext *context, gboolean with_outputs);

TuttiTable *tutti_reading_read(TuttiReading *self, const char *path, const TuttiRun *run,
                               GError **error);

/* The roles that --role gives to the columns of `table`. */
GHashTable *tutti_reading_dup_roles(TuttiReading *self, const TuttiTable *table);

/* Reads each of `paths`, and adds it to `into` as TuttiOutputs with the roles chosen for it. */
gboolean tutti_reading_read_all(TuttiReading *self, const GPtrArray *paths, GPtrArray *into,
                                const TuttiRun *run, GError **error);

/* Fails if an option was about a file or a column that never came up. */
gboolean tutti_reading_check_used(const TuttiReading *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiReading, tutti_reading_free)
