#include "engine/import/roles/classes.h"

#include "engine/table/double.h"
#include "engine/table/label.h"

#include <math.h>

TuttiClasses *
tutti_classes_new(void)
{
    TuttiClasses *self = g_new0(TuttiClasses, 1);

    self->names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    self->by_spelling = g_hash_table_new(g_str_hash, g_str_equal);
    self->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

void
tutti_classes_free(TuttiClasses *self)
{
    g_hash_table_unref(self->by_key);
    g_hash_table_unref(self->by_spelling);
    g_ptr_array_unref(self->names);
    g_free(self);
}

static void
append(TuttiClasses *self, const char *name)
{
    g_autofree char *key = tutti_label_key(tutti_label_unguarded(name));
    char *copy = g_strdup(name);
    gpointer place = GUINT_TO_POINTER(self->names->len + 1);

    g_ptr_array_add(self->names, copy);
    g_hash_table_insert(self->by_spelling, copy, place);
    if (!g_hash_table_contains(self->by_key, key))
        g_hash_table_insert(self->by_key, g_steal_pointer(&key), place);
}

int
tutti_classes_find(const TuttiClasses *self, const char *name)
{
    gpointer place = g_hash_table_lookup(self->by_spelling, name);
    g_autofree char *key = place == NULL ? tutti_label_key(tutti_label_unguarded(name)) : NULL;

    return GPOINTER_TO_INT(place != NULL ? place : g_hash_table_lookup(self->by_key, key)) - 1;
}

int
tutti_classes_find_abbreviation(const TuttiClasses *self, const char *name)
{
    int found = -1, n_found = 0;

    for (guint i = 0; i < self->names->len; i++) {
        const char *letters = self->names->pdata[i];

        if (g_ascii_isalpha(*letters) && g_ascii_strncasecmp(name, letters, strlen(letters)) == 0) {
            found = (int)i;
            n_found++;
        }
    }
    return n_found == 1 ? found : -1;
}

void
tutti_classes_add(TuttiClasses *self, const char *const *names)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; names[i] != NULL; i++)
        g_hash_table_add(listed, (gpointer)names[i]);
    for (guint i = 0; names[i] != NULL; i++) {
        int found = tutti_classes_find(self, names[i]);
        const char *known = found >= 0 ? self->names->pdata[found] : NULL;

        if (known == NULL ||
            (!g_str_equal(known, names[i]) && g_hash_table_contains(listed, known)))
            append(self, names[i]);
    }
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    return tutti_label_compare(*(char *const *)a, *(char *const *)b);
}

TuttiClasses *
tutti_classes_sorted(const TuttiClasses *self)
{
    g_autofree char **names = g_memdup2(self->names->pdata, (self->names->len + 1) * sizeof *names);
    TuttiClasses *sorted = tutti_classes_new();

    qsort(names, self->names->len, sizeof *names, compare_names);
    for (guint i = 0; i < self->names->len; i++)
        append(sorted, names[i]);
    return sorted;
}

guint
tutti_classes_count(const TuttiClasses *self, const char *const *names)
{
    guint count = 0;

    for (guint i = 0; names[i] != NULL; i++)
        count += tutti_classes_find(self, names[i]) >= 0;
    return count;
}

const char *
tutti_label_unguarded(const char *text)
{
    return text + (text[0] == '\'' && text[1] != '\0' && strchr("=+-@", text[1]) != NULL);
}

int
tutti_class_index(const char *name, guint n_classes)
{
    double value = tutti_label_number(name);

    return value >= 0 && value < n_classes && value == (int)value ? (int)value : -1;
}

gboolean
tutti_classes_are_indices(const char *const *names, guint n_classes)
{
    for (guint i = 0; names[i] != NULL; i++)
        if (tutti_class_index(names[i], n_classes) < 0)
            return FALSE;
    return TRUE;
}
