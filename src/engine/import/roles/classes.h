/* The classes seen so far in any number of files, however each file spells them. */
#pragma once

#include "engine/data/target.h"

typedef struct {
    GPtrArray *names; /* NULL-terminated. */
    GHashTable *by_spelling, *by_key;
} TuttiClasses;

TuttiClasses *tutti_classes_new(void);
void tutti_classes_free(TuttiClasses *self);

/* Adds those of one column's NULL-terminated `names` that are new. Names that the column itself
 * keeps apart, such as `a` and `A`, stay apart. */
void tutti_classes_add(TuttiClasses *self, const char *const *names);

/* The same classes in tutti_label_compare() order. */
TuttiClasses *tutti_classes_sorted(const TuttiClasses *self);

static inline const char *const *
tutti_classes_names(const TuttiClasses *self)
{
    return (const char *const *)self->names->pdata;
}

/* An index into `names`, or -1. */
int tutti_classes_find(const TuttiClasses *self, const char *name);

/* The one class that `name` starts with, as `home` does with `H`; else -1. */
int tutti_classes_find_abbreviation(const TuttiClasses *self, const char *name);

/* How many of the NULL-terminated `names` are among the classes. */
guint tutti_classes_count(const TuttiClasses *self, const char *const *names);

/* `text` without the apostrophe that keeps an exported `=A1` from being a formula. */
const char *tutti_label_unguarded(const char *text);

/* The number that `name` is, if it is a whole one below `n_classes`; else -1. */
int tutti_class_index(const char *name, guint n_classes);
gboolean tutti_classes_are_indices(const char *const *names, guint n_classes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiClasses, tutti_classes_free)
