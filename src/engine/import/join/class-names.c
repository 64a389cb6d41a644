#include "engine/import/join/class-names.h"

#include "engine/base/note.h"
#include "engine/import/join/codes.h"
#include "engine/table/answers.h"
#include "engine/table/label.h"

#define MOST_LISTED_CODES 10

gboolean
tutti_classes_hold_all(char **names, const TuttiClasses *classes)
{
    return tutti_classes_count(classes, (const char *const *)names) == g_strv_length(names);
}

gboolean
tutti_name_by_place(const TuttiClassReader *self, char **numbers, const char *const *names,
                    guint n_names)
{
    if (numbers[0] == NULL || !tutti_classes_are_indices((const char *const *)numbers, n_names))
        return FALSE;
    for (guint i = 0; numbers[i] != NULL; i++) {
        int place = tutti_class_index(numbers[i], n_names);

        g_free(numbers[i]);
        numbers[i] = g_strdup(names[place]);
    }
    tutti_note(self->import->join->notes, "classes-by-number", tutti_arg_text(names[0]),
               tutti_arg_count(n_names - 1), tutti_arg_text(names[n_names - 1]), NULL);
    return TRUE;
}

static void
rename_class(const TuttiClassReader *self, char **name, const char *known)
{
    tutti_note(self->import->join->notes, "class-taken-as", tutti_arg_text(*name),
               tutti_arg_text(known), NULL);
    g_free(*name);
    *name = g_strdup(known);
}

gboolean
tutti_respell_answers(const TuttiClassReader *self, char **names)
{
    const char *const *known = tutti_classes_names(self->all);

    if (!tutti_are_answers((const char *const *)names, g_strv_length(names)) ||
        !tutti_are_answers(known, self->all->names->len))
        return FALSE;
    for (guint i = 0; names[i] != NULL; i++) {
        int twin = tutti_answer_find(known, self->all->names->len, names[i]);

        if (twin < 0 || tutti_classes_find(self->all, names[i]) == twin)
            continue;
        rename_class(self, &names[i], known[twin]);
    }
    return TRUE;
}

/* MLJAR states the truth as a class's place, and names the classes only in its columns. */
static gboolean
name_truth_by_columns(const TuttiClassReader *self, TuttiTarget *truth)
{
    for (guint i = 0; i < self->models->len; i++) {
        char **names = g_array_index(self->models, TuttiClassModel, i).class_names;
        g_autoptr(TuttiClasses) classes = tutti_classes_new();
        guint n_names = g_strv_length(names);

        if (n_names < 2)
            continue;
        if (truth == self->data_truth && tutti_are_answers((const char *const *)names, n_names))
            return FALSE;
        tutti_classes_add(classes, (const char *const *)names);
        return !tutti_classes_hold_all(truth->class_names, classes) &&
               tutti_name_by_place(self, truth->class_names, (const char *const *)names, n_names);
    }
    return FALSE;
}

gboolean
tutti_name_truth(const TuttiClassReader *self, TuttiTarget *truth)
{
    g_autoptr(TuttiClasses) sorted = tutti_classes_sorted(self->all);
    guint n_found = tutti_classes_count(sorted, (const char *const *)truth->class_names);

    if (tutti_respell_answers(self, truth->class_names))
        return FALSE;
    return (n_found == 0 && tutti_name_by_place(self, truth->class_names,
                                                tutti_classes_names(sorted), sorted->names->len)) ||
           (n_found < truth->n_classes && name_truth_by_columns(self, truth));
}

gboolean
tutti_name_by_codes(const TuttiClassReader *self, const TuttiClassModel *model, char **numbers)
{
    char *const *codes = model->file->codes;
    g_autoptr(GString) pairs = g_string_new(NULL);

    if (!tutti_codes_translate(codes, numbers))
        return FALSE;
    for (guint i = 0; codes[i] != NULL && i < 2 * MOST_LISTED_CODES; i += 2)
        g_string_append_printf(pairs, "%s%s = %s", i > 0 ? ", " : "", codes[i], codes[i + 1]);
    tutti_note(self->import->join->notes, "classes-by-codes", tutti_arg_text(model->file->label),
               tutti_arg_text(pairs->str), NULL);
    return TRUE;
}

void
tutti_abbreviate_classes(const TuttiClassReader *self, char **names)
{
    for (char **name = names; *name != NULL; name++)
        if (tutti_classes_find_abbreviation(self->given, *name) < 0)
            return;
    for (char **name = names; *name != NULL; name++)
        rename_class(
            self, name,
            tutti_classes_names(self->given)[tutti_classes_find_abbreviation(self->given, *name)]);
}

void
tutti_renumber_labels(const TuttiClassReader *self, TuttiTarget *labels)
{
    const char *const *given = tutti_classes_names(self->given);
    guint n_given = self->given->names->len;

    if (n_given < 2 || labels->n_classes != n_given ||
        isnan(tutti_label_number(given[n_given - 1])) ||
        (tutti_label_number(given[n_given - 1]) - tutti_label_number(given[0]) > n_given) ||
        tutti_name_by_place(self, labels->class_names, given, n_given) ||
        !tutti_classes_are_indices(given, n_given))
        return;
    for (guint k = 0; k < n_given; k++)
        if (tutti_class_index(labels->class_names[k], n_given + 1) != (int)k + 1)
            return;
    for (guint k = 0; k < n_given; k++)
        rename_class(self, &labels->class_names[k], given[k]);
}
