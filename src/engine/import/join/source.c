#include "engine/import/join/source.h"

#include "engine/import/join/join.h"
#include "engine/import/join/shown-path.h"
#include "engine/import/roles/classes.h"
#include "engine/import/roles/readings.h"
#include "engine/import/roles/target-column.h"
#include "engine/import/roles/weka.h"

static char *
dup_label(const GPtrArray *outputs, guint index)
{
    g_autofree char *path = tutti_outputs_dup_shown_path(outputs, index, NULL);

    return g_filename_display_name(path);
}

static void
free_source_file(gpointer data)
{
    TuttiSourceFile *self = data;

    g_clear_pointer(&self->mapping, tutti_mapping_free);
    g_free(self->label);
    g_free(self->rows);
    g_strfreev(self->codes);
    g_free(self);
}

GPtrArray *
tutti_source_files_new(const GPtrArray *outputs)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(free_source_file);

    for (guint i = 0; outputs != NULL && i < outputs->len; i++) {
        TuttiSourceFile *self = g_new0(TuttiSourceFile, 1);

        self->outputs = outputs->pdata[i];
        self->label = dup_label(outputs, i);
        g_ptr_array_add(files, self);
    }
    return files;
}

void
tutti_source_file_map(TuttiSourceFile *self, const TuttiMappingContext *context)
{
    g_clear_pointer(&self->mapping, tutti_mapping_free);
    self->mapping = tutti_mapping_new(self->outputs, context);
}

GHashTable *
tutti_source_file_dup_roles(const TuttiSourceFile *self)
{
    GHashTable *roles = tutti_mapping_dup_roles(self->mapping);

    tutti_roles_edit_reading(roles)->codes = g_strdupv(self->codes);
    tutti_roles_edit_reading(roles)->match = self->match;
    return roles;
}

gboolean
tutti_source_file_fail(const TuttiSourceFile *self, GError **error, const char *format, ...)
{
    g_autofree char *reason = NULL;
    va_list arguments;

    va_start(arguments, format);
    reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return tutti_fail(error, TUTTI_ERROR_MAPPING, "%s: %s", self->label, reason);
}

int
tutti_join_find_fault(const GPtrArray *outputs, const GError *error)
{
    for (guint i = 0; i < outputs->len; i++) {
        g_autofree char *label = dup_label(outputs, i);
        g_autofree char *prefix = g_strconcat(label, ": ", NULL);

        if (g_str_has_prefix(error->message, prefix))
            return (int)i;
    }
    return -1;
}

gulong
tutti_source_file_line(const TuttiSourceFile *self, gsize row)
{
    return tutti_table_line(self->outputs->table, row);
}

int
tutti_source_file_find_truth(const TuttiSourceFile *self, const TuttiTable *table,
                             const guint32 *rows)
{
    TuttiSketch truth;

    if (self->mapping->truth < 0)
        return -1;
    truth = tutti_sketch_column(&self->outputs->table->columns[self->mapping->truth]);
    for (guint i = table->n_columns; i-- > 0;) {
        TuttiSketch other =
            tutti_sketch_rows(&table->columns[i], rows, self->outputs->table->n_rows);

        if (tutti_sketch_copies(&truth, &other) && tutti_column_could_be_target(table, i))
            return (int)i;
    }
    return -1;
}

static TuttiTarget *
without_weka_numbers(const TuttiTarget *numbered)
{
    g_autoptr(TuttiClasses) classes = tutti_classes_new();
    g_autofree gint32 *place = g_new(gint32, numbered->n_classes + 1);
    TuttiTarget *labels;

    for (guint k = 0; k < numbered->n_classes; k++) {
        g_autofree char *label = tutti_weka_dup_label(numbered->class_names[k]);
        const char *names[] = {label, NULL};

        tutti_classes_add(classes, names);
        place[k] = names[0] != NULL ? tutti_classes_find(classes, names[0]) : -1;
    }
    labels = tutti_target_new(numbered->name, numbered->n_rows,
                              (const char *const *)classes->names->pdata);
    for (gsize row = 0; row < numbered->n_rows; row++) {
        labels->classes[row] = numbered->classes[row] >= 0 ? place[numbered->classes[row]] : -1;
        labels->n_known += labels->classes[row] >= 0;
    }
    return labels;
}

TuttiTarget *
tutti_source_file_labels(const TuttiSourceFile *self, guint column, GError **error)
{
    g_autoptr(GError) reason = NULL;
    TuttiColumn written = self->outputs->table->columns[column];
    g_autofree double *with_codes =
        (int)column != self->mapping->truth ? tutti_column_dup_with_codes(&written) : NULL;
    g_autoptr(TuttiTarget) labels = NULL;

    written.numbers = with_codes != NULL ? with_codes : written.numbers;
    labels = tutti_target_from_column(&written, TUTTI_TASK_CLASSIFICATION, &reason);
    if (labels == NULL) {
        tutti_source_file_fail(self, error, "%s", reason->message);
        return NULL;
    }
    return tutti_weka_wrote(self->outputs->table) ? without_weka_numbers(labels)
                                                  : g_steal_pointer(&labels);
}
