/* Puts every column of labels and every set of class columns in the words of the truth, which
 * settles the list of classes before any row is read. */
#pragma once

#include "engine/import/join/import.h"
#include "engine/import/roles/classes.h"

typedef struct {
    TuttiSourceFile *file;
    guint file_index;
    TuttiModelColumns *columns;
    char **class_names;  /* Of its probability columns. */
    TuttiTarget *labels; /* May be NULL. */
} TuttiClassModel;

typedef struct {
    const TuttiImport *import;
    GArray *models;
    TuttiTarget *data_truth;
    TuttiTarget **truths; /* For each file; may be NULL. */
    gboolean *numbered;   /* For each file: whether it gives classes by their place. */
    TuttiClasses *given;  /* By the truth or the request, sorted. */
    TuttiClasses *all;
} TuttiClassReader;

/* On success `all` holds the classes, sorted. Clear `self` either way. */
gboolean tutti_class_reader_init(TuttiClassReader *self, const TuttiImport *import, GError **error);
void tutti_class_reader_clear(TuttiClassReader *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiClassReader, tutti_class_reader_clear)
