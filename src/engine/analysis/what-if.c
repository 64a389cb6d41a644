#include "engine/analysis/what-if.h"

#include "engine/analysis/over-time.h"
#include "engine/base/error.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

/* The row, and each changed column's text. */
#define CHANGES_TYPE "(ta{sv})"

/* An a{sv} record. */
static GVariant *
dup_cells(const char *changes, gsize row)
{
    g_autoptr(GVariant) all =
        changes != NULL ? g_variant_parse(G_VARIANT_TYPE(CHANGES_TYPE), changes, NULL, NULL, NULL)
                        : NULL;
    g_autoptr(GVariant) cells = NULL;
    guint64 own = 0;

    if (all != NULL)
        g_variant_get(all, "(t@a{sv})", &own, &cells);
    return cells != NULL && own == row ? g_steal_pointer(&cells)
                                       : g_variant_ref_sink(g_variant_new("a{sv}", NULL));
}

const char *
tutti_what_if_change(const char *changes, gsize row, const char *column, const char *text)
{
    g_autoptr(GVariant) cells = dup_cells(changes, row);
    g_autoptr(GVariantDict) edited = g_variant_dict_new(cells);
    g_autoptr(GVariant) all = NULL;
    g_autofree char *printed = NULL;

    if (text != NULL)
        g_variant_dict_insert(edited, column, "s", text);
    else
        g_variant_dict_remove(edited, column);
    all = g_variant_ref_sink(g_variant_new("(t@a{sv})", (guint64)row, g_variant_dict_end(edited)));
    printed = g_variant_print(all, FALSE);
    return g_intern_string(printed);
}

char *
tutti_what_if_dup_text(const char *changes, gsize row, const char *column)
{
    g_autoptr(GVariant) cells = dup_cells(changes, row);
    char *text = NULL;

    g_variant_lookup(cells, column, "s", &text);
    return text;
}

static double
read_date(const char *text)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    static const char *const endings[] = {"", ":00", " 00:00:00"};

    for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *whole = g_strconcat(text, endings[i], NULL);
        g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(whole, utc);

        if (date != NULL)
            return (double)g_date_time_to_unix(date);
    }
    return NAN;
}

gboolean
tutti_what_if_read(const TuttiColumn *column, const char *text, double *value, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdup(text));

    *value = NAN;
    if (*bare == '\0')
        return TRUE;
    if (column->codes != NULL) {
        *value = tutti_label_find((const char *const *)column->levels, column->n_levels, text);
        return *value >= 0 || tutti_fail(error, TUTTI_ERROR_INPUT,
                                         _("“%1$s” has no category “%2$s”."), column->name, bare);
    }
    *value = column->type == TUTTI_COLUMN_DATE ? read_date(bare) : tutti_label_number(bare);
    return isfinite(*value) ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      column->type == TUTTI_COLUMN_DATE
                          ? _("“%1$s” takes a date such as 2024-12-31, not “%2$s”.")
                          : _("“%1$s” takes a number such as 1234.5, not “%2$s”."),
                      column->name, bare);
}

/* Two rows: the row as it is, and as it would be. */
static gboolean
fill_column(TuttiColumn *self, const TuttiColumn *source, gsize row, GVariant *cells,
            GError **error)
{
    double values[2] = {source->numbers != NULL ? source->numbers[row] : source->codes[row]};
    const char *text;

    *self = (TuttiColumn){g_strdup(source->name), source->named, source->type, 2,
                          .notation = tutti_notation_copy(&source->notation)};
    values[1] = values[0];
    if (g_variant_lookup(cells, source->name, "&s", &text) &&
        !tutti_what_if_read(source, text, &values[1], error))
        return FALSE;
    if (source->numbers != NULL) {
        self->numbers = g_memdup2(values, sizeof values);
        return TRUE;
    }
    self->codes = g_new(gint32, 2);
    self->levels = g_new0(char *, 3);
    self->strings = g_string_chunk_new(1);
    for (guint i = 0; i < 2; i++) {
        self->codes[i] = values[i] >= 0 ? (gint32)self->n_levels : -1;
        if (values[i] >= 0)
            self->levels[self->n_levels++] =
                g_string_chunk_insert(self->strings, source->levels[(gsize)values[i]]);
    }
    return TRUE;
}

static TuttiTable *
table_new(const TuttiTable *source, gsize row, const char *changes, GError **error)
{
    g_autoptr(TuttiTable) table = tutti_table_new(source->path, source->n_columns);
    g_autoptr(GVariant) cells = dup_cells(changes, row);

    table->n_rows = 2;
    for (guint i = 0; i < source->n_columns; i++)
        if (!fill_column(&table->columns[i], &source->columns[i], row, cells, error))
            return NULL;
    return g_steal_pointer(&table);
}

/* `dataset` is that of the last predictor, and is kept where this one has the same features. */
static gboolean
add_answer(GArray *answers, const TuttiEntry *entry, const TuttiPredictor *predictor,
           TuttiTable *table, TuttiDataset **dataset, guint output, const TuttiRun *run,
           GError **error)
{
    g_autoptr(TuttiMember) member = NULL;
    const TuttiPredictions *given;

    if (*dataset == NULL || !tutti_schema_equal((*dataset)->schema, predictor->schema)) {
        g_clear_pointer(dataset, tutti_dataset_unref);
        *dataset = tutti_dataset_new_matched(predictor->schema, table, NULL, NULL, error);
    }
    if (*dataset == NULL ||
        (member = tutti_predictor_predict(predictor, *dataset, run, error)) == NULL)
        return FALSE;
    given = &member->predictions;
    g_array_append_vals(answers,
                        &(TuttiWhatIfAnswer){entry, tutti_predictions_output(given, 0, output),
                                             tutti_predictions_output(given, 1, output),
                                             given->n_classes > 0 ? given->labels[0] : -1,
                                             given->n_classes > 0 ? given->labels[1] : -1},
                        1);
    return TRUE;
}

GArray *
tutti_what_if_ask(const TuttiAnalysis *analysis, gsize row, const char *changes, guint output,
                  const TuttiRun *run, GError **error)
{
    const GPtrArray *entries = analysis->comparison->entries;
    gssize position = tutti_comparison_position(analysis->comparison, row);
    g_autoptr(TuttiTable) table =
        table_new(tutti_analysis_feature_table(analysis), row, changes, error);
    g_autoptr(GArray) answers = g_array_new(FALSE, FALSE, sizeof(TuttiWhatIfAnswer));
    g_autoptr(TuttiDataset) dataset = NULL;

    if (table == NULL)
        return NULL;
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        TuttiRun step =
            tutti_run_part(run, (double)i / entries->len, (i + 1.0) / entries->len, NULL);
        TuttiRun alone = tutti_run_quiet(run, 1);
        g_autoptr(TuttiPredictor) predictor = NULL;

        if (!tutti_entry_has_predictor(analysis, entry))
            continue;
        predictor = position >= 0
                        ? tutti_entry_dup_fold_predictor(analysis, entry, position, &step, error)
                        : tutti_entry_dup_predictor(analysis, entry, &step, error);
        if (predictor == NULL ||
            !add_answer(answers, entry, predictor, table, &dataset, output, &alone, error))
            return NULL;
    }
    return g_steal_pointer(&answers);
}
