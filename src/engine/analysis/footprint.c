#include "engine/analysis/footprint.h"

#include "engine/analysis/sources.h"
#include "engine/learners/trees/boosted.h"

#define WORD_BYTES 32

/* For a row's truth, folds and place among the scored rows. */
#define ROW_BYTES 24

/* Until a record is written, each string and each part of a tree is an object of its own. */
#define STORED_WORD_BYTES 200
#define STORED_TREE_BYTES 5000

static gboolean
is_new(gconstpointer part, GHashTable *seen)
{
    return part != NULL && g_hash_table_add(seen, (gpointer)part);
}

static double
count_table(const TuttiTable *table, GHashTable *seen)
{
    double bytes = 0;

    if (!is_new(table, seen))
        return 0;
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];

        bytes += (double)column->n_rows *
                     (is_new(column->numbers, seen) * sizeof(double) +
                      (is_new(column->codes, seen) + is_new(column->spelling_codes, seen)) *
                          sizeof(gint32)) +
                 (double)WORD_BYTES * (column->n_levels + column->n_spellings);
    }
    return bytes;
}

static double
count_member(const TuttiMember *member, GHashTable *seen)
{
    const TuttiPredictions *own = &member->predictions;

    return is_new(member, seen)
               ? tutti_member_bytes(own->n_rows, own->probabilities != NULL ? own->n_classes : 0)
               : 0;
}

static double
count_comparison(const TuttiComparison *comparison, GHashTable *seen)
{
    double bytes = is_new(comparison->rows, seen) ? ROW_BYTES * (double)comparison->n_rows : 0;

    for (guint i = 0; i < comparison->entries->len; i++) {
        const TuttiEntry *entry = comparison->entries->pdata[i];

        bytes += count_member(entry->member, seen);
        if (is_new(entry->influence, seen))
            bytes += (double)comparison->sampling->n_units * sizeof(double);
    }
    return bytes;
}

double
tutti_settings_count_bytes(const TuttiSettings *self, GHashTable *seen)
{
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(self);
    double bytes = 0;

    for (guint i = 0; i < tables->len; i++)
        bytes += count_table(tables->pdata[i], seen);
    return bytes;
}

double
tutti_analysis_count_bytes(const TuttiAnalysis *self, GHashTable *seen)
{
    const TuttiJoin *const joins[] = {self->join, self->training_join};
    double bytes = tutti_settings_count_bytes(self->settings, seen);

    for (guint i = 0; i < G_N_ELEMENTS(joins); i++)
        bytes += count_table(joins[i]->table, seen) +
                 is_new(joins[i], seen) * ROW_BYTES * (double)joins[i]->table->n_rows;
    if (is_new(self->plan, seen))
        bytes += ROW_BYTES * (double)self->plan->train->n_rows;
    for (guint i = 0; i < self->trained->len; i++) {
        const TuttiTrained *trained = self->trained->pdata[i];

        if (is_new(trained->member, seen))
            bytes += (double)tutti_trained_count_bytes(trained);
    }
    for (guint i = 0; i < self->members->len; i++)
        bytes += count_member(self->members->pdata[i], seen);
    return bytes + count_comparison(self->comparison, seen);
}

double
tutti_analysis_count_record_bytes(const TuttiAnalysis *self)
{
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(self->settings);
    g_autoptr(GPtrArray) fits = tutti_analysis_list_fits(self);
    double bytes = ROW_BYTES * (double)self->training_join->table->n_rows;

    for (guint i = 0; i < tables->len; i++) {
        const TuttiTable *table = tables->pdata[i];

        for (const TuttiColumn *column = table->columns; column < table->columns + table->n_columns;
             column++)
            bytes += (double)STORED_WORD_BYTES * (column->n_levels + column->n_spellings);
    }
    for (guint i = 0; i < fits->len; i++) {
        const TuttiPredictor *predictor = tutti_trained_peek_predictor(fits->pdata[i]);
        const TuttiBoosted *boosted =
            predictor != NULL ? tutti_boosted_from_model(predictor->model) : NULL;

        bytes += (double)tutti_trained_count_bytes(fits->pdata[i]) +
                 (boosted != NULL ? STORED_TREE_BYTES * (double)boosted->ensemble.n_trees : 0);
    }
    return bytes;
}
