/* What a model was fitted on, without any of the rows: enough to find its features in another file
 * and to name its answers. Immutable. */
#pragma once

#include "engine/data/date-parts.h"

typedef struct {
    guint column; /* Among the schema's `columns`. */
    TuttiDatePart date_part;
    gboolean is_category;
    gboolean
        is_binary; /* A number that was only ever 0 or 1, which a file may spell as yes or no. */
    guint n_levels;
    char **levels;          /* NULL-terminated; NULL for a number. */
    TuttiNotation notation; /* Of its column, if that holds numbers or dates. */
} TuttiFeatureSchema;

/* Works out columns that no file has, such as earlier targets. It is the first field of its kind's
 * own atomic box. */
typedef struct TuttiDeriver {
    /* `table` with those columns after its own. `notes` may be NULL. */
    TuttiTable *(*derive)(const struct TuttiDeriver *self, TuttiTable *table, GPtrArray *notes,
                          GError **error);
    void (*clear)(struct TuttiDeriver *self);
} TuttiDeriver;

/* `self` may be NULL. */
TuttiDeriver *tutti_deriver_ref(TuttiDeriver *self);
void tutti_deriver_unref(TuttiDeriver *self);

typedef struct {
    char **columns; /* All of the table's, since a look-alike name must not pass for a feature. */
    guint n_features;
    TuttiFeatureSchema *features;
    guint n_classes;       /* 0 for numbers. */
    char **class_names;    /* NULL-terminated; NULL for numbers. */
    TuttiDeriver *deriver; /* Of the last of `columns`; may be NULL. It is not stored. */
} TuttiSchema;

/* With blank features, for whoever builds it to fill in. Takes `columns` and `class_names`. */
TuttiSchema *tutti_schema_new(char **columns, guint n_features, char **class_names);

/* 1, or the number of classes. */
static inline guint
tutti_schema_n_outputs(const TuttiSchema *self)
{
    return MAX(self->n_classes, 1);
}

/* For project files. NULL unless the untrusted record is sound. */
GVariant *tutti_schema_to_variant(const TuttiSchema *self);
TuttiSchema *tutti_schema_from_variant(GVariant *record);

gboolean tutti_schema_equal(const TuttiSchema *a, const TuttiSchema *b);

/* With the features and levels of both, in the order of their columns. A column that the two read
 * differently gives two features. */
TuttiSchema *tutti_schema_new_union(TuttiSchema *a, const TuttiSchema *b);
/* The feature that is read as that of `other` is, or -1. The search starts at `hint`. */
int tutti_schema_find_feature(const TuttiSchema *self, const TuttiSchema *other, guint feature,
                              guint hint);

TuttiSchema *tutti_schema_ref(TuttiSchema *self);
void tutti_schema_unref(TuttiSchema *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiSchema, tutti_schema_unref)
