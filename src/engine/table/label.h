/* When two spellings name the same class, category or column. */
#pragma once

#include <glib.h>

/* Equal for labels that differ only in spaces, case, Unicode normal form, or as 1 and 1.0 do. */
char *tutti_label_key(const char *label);

/* The order of classes: numbers by value, so that 10 follows 9, then text by code point. */
int tutti_label_compare(const char *a, const char *b);

/* The index of `label` among `labels`, or -1. The same spelling wins over the same key, which
 * keeps `a` and `A` apart where both are listed. */
int tutti_label_find(const char *const *labels, guint n_labels, const char *label);

/* As tutti_label_key(), but `a` and `A` differ. */
char *tutti_label_key_with_case(const char *label);

/* Whether a column's name is like `id`, `object_id` or `PassengerId`. */
gboolean tutti_name_suggests_id(const char *name);

/* The number that all of `text` spells, else NaN. */
double tutti_label_number(const char *text);
