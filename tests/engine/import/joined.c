#include "joined.h"

#include "engine/import/roles/long-format.h"
#include "engine/table/read.h"
#include "support/support.h"

#include <math.h>

TuttiTable *
joined_read(const char *file)
{
    g_auto(GStrv) parts = g_strsplit(file, "=", 2);
    g_autoptr(GError) error = NULL;
    TuttiTable *table;

    if (parts[1] != NULL) {
        g_autoptr(GBytes) bytes = g_bytes_new(g_strdelimit(parts[1], "|", '\n'), strlen(parts[1]));

        table = tutti_table_read_bytes(parts[0], bytes, NULL, NULL, &error);
    } else {
        g_autofree char *name = g_build_filename("members", file, NULL);
        g_autofree char *path = g_path_is_absolute(file) ? g_strdup(file) : support_fixture(name);

        table = tutti_table_read(path, NULL, NULL, &error);
    }
    g_assert_no_error(error);
    return table;
}

TuttiJoin *
joined_try(const Files *files, GError **error)
{
    g_autoptr(TuttiTable) data = files->data != NULL ? joined_read(files->data) : NULL;
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);

    for (guint i = 0; i < G_N_ELEMENTS(files->outputs) && files->outputs[i] != NULL; i++) {
        g_autoptr(TuttiTable) table = joined_read(files->outputs[i]);

        g_ptr_array_add(outputs, tutti_outputs_new(table, NULL));
    }
    g_assert_true(tutti_split_long_outputs(outputs, NULL, NULL, NULL));
    return tutti_join_new(
        &(TuttiJoinRequest){data, outputs, files->target, files->task, files->positive_class}, NULL,
        error);
}

TuttiJoin *
joined_new(const Files *files)
{
    g_autoptr(GError) error = NULL;
    TuttiJoin *join = joined_try(files, &error);

    g_assert_no_error(error);
    return join;
}

static void
describe_rows(GString *out, const TuttiTarget *target, const TuttiPredictions *rows,
              const char *gap)
{
    for (gsize row = 0; row < rows->n_rows; row++) {
        if (rows->n_classes == 0 ? isnan(rows->values[row]) : rows->labels[row] < 0) {
            g_string_append_printf(out, " %s", gap);
        } else if (rows->n_classes == 0) {
            g_string_append_printf(out, " %g", rows->values[row]);
        } else {
            g_string_append_printf(out, " %s", target->class_names[rows->labels[row]]);
            for (guint k = 0; rows->probabilities != NULL && k < rows->n_classes; k++)
                g_string_append_printf(out, "%s%g%s", k == 0 ? "(" : " ",
                                       rows->probabilities[row * rows->n_classes + k],
                                       k + 1 == rows->n_classes ? ")" : "");
        }
    }
}

char *
joined_describe(const TuttiJoin *join)
{
    const TuttiTarget *target = join->target;
    GString *out = g_string_append_c(g_string_new(target->name), ':');

    describe_rows(
        out, target,
        &(TuttiPredictions){target->n_rows, target->n_classes, target->values, target->classes},
        "?");
    for (guint i = 0; i < join->members->len; i++) {
        const TuttiMember *member = join->members->pdata[i];

        g_string_append_printf(out, "; %s:", member->name);
        describe_rows(out, target, &member->predictions, "-");
    }
    if (join->folds != NULL)
        g_string_append(out, "; folds:");
    for (gsize row = 0; join->folds != NULL && row < target->n_rows; row++)
        g_string_append_printf(out, " %d", join->folds[row]);
    return g_string_free(out, FALSE);
}

void
joined_assert(const Files *files, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiJoin) join = joined_try(files, &error);
    g_autofree char *described = join != NULL ? joined_describe(join) : g_strdup(error->message);

    if (!g_str_equal(described, expected)) {
        g_test_message("%s gave “%s”, not “%s”", files->outputs[0], described, expected);
        g_test_fail();
    }
}
