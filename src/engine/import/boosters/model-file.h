/* An XGBoost or LightGBM file, and what the user has said about it. Immutable. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/boosters/booster.h"

typedef struct {
    char *path; /* Where it was read from; the file may be gone. */
    char *name; /* Of its member. */
    TuttiBooster *booster;
    /* What such files do not say. Each is NULL where it is left to the evidence. */
    char **classes;       /* The class that each of its answers is for. */
    char **columns;       /* The column of each of its features. */
    gboolean is_optional; /* It merely lay in a folder, and is left out if it does not fit. */
    gboolean is_held_out; /* It has not seen the scored rows, whatever its trees suggest. */
} TuttiModelFile;

/* It is named after the file. */
TuttiModelFile *tutti_model_file_read(const char *path, const TuttiRun *run, GError **error);
TuttiModelFile *tutti_model_file_read_bytes(const char *path, GBytes *bytes, const TuttiRun *run,
                                            GError **error);

/* Copies all that `fields` points to, so an edited copy of the struct makes an edited file. */
TuttiModelFile *tutti_model_file_new(const TuttiModelFile *fields);

/* How many classes it tells apart; 0 where it can only predict numbers. */
guint tutti_model_file_n_classes(const TuttiModelFile *self);

/* For project files, which find it from their `folder`. NULL unless the record is sound. */
GVariant *tutti_model_file_to_variant(const TuttiModelFile *self);
TuttiModelFile *tutti_model_file_from_variant(GVariant *record, const char *folder, GError **error);
/* Only what the user has said, among the keys of a record. Reading gives an edited file. */
void tutti_model_file_put_choices(const TuttiModelFile *self, GVariantBuilder *record);
TuttiModelFile *tutti_model_file_read_choices(const TuttiModelFile *self, GVariant *record);

TuttiModelFile *tutti_model_file_ref(TuttiModelFile *self);
void tutti_model_file_unref(TuttiModelFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiModelFile, tutti_model_file_unref)
