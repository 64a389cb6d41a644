/* The answers for new rows, once they are there. */
#include "engine/analysis/apply.h"

TuttiApplied
tutti_applied_from_held_out(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiPredictions *from = &entry->member->predictions;
    guint n_classes = from->n_classes;
    TuttiMember *member =
        tutti_member_new(entry->member->name, entry->member->source, analysis->join->table->n_rows,
                         n_classes, from->probabilities != NULL);

    for (gsize i = 0; i < comparison->n_rows; i++) {
        gsize row = comparison->rows[i];

        if (n_classes == 0)
            member->predictions.values[row] = from->values[i];
        else
            member->predictions.labels[row] = from->labels[i];
        if (from->probabilities != NULL)
            memcpy(member->predictions.probabilities + row * n_classes,
                   from->probabilities + i * n_classes, n_classes * sizeof(double));
    }
    return (TuttiApplied){entry, tutti_join_ref(analysis->join), member,
                          .positive_class =
                              n_classes == 2 ? (int)tutti_target_positive(comparison->target) : -1};
}

double
tutti_applied_get_strength(const TuttiApplied *self, gsize row)
{
    const TuttiPredictions *answers = &self->member->predictions;

    if (answers->n_classes == 0)
        return answers->values[row];
    if (answers->labels[row] < 0)
        return NAN;
    return tutti_predictions_probability(
        answers, row, self->positive_class >= 0 ? self->positive_class : answers->labels[row]);
}

static int
compare_strengths(gconstpointer a, gconstpointer b, gpointer data)
{
    const double *strengths = data;
    double first = strengths[*(const guint32 *)a], second = strengths[*(const guint32 *)b];

    return (first < second) - (first > second);
}

GArray *
tutti_applied_rank(const TuttiApplied *self)
{
    gsize n_rows = self->member->predictions.n_rows;
    g_autofree double *strengths = g_new(double, n_rows);
    GArray *rows = g_array_sized_new(FALSE, FALSE, sizeof(guint32), n_rows);

    for (guint32 row = 0; row < n_rows; row++) {
        strengths[row] = tutti_applied_get_strength(self, row);
        if (!isnan(strengths[row]))
            g_array_append_val(rows, row);
    }
    g_array_sort_with_data(rows, compare_strengths, strengths);
    return rows;
}

void
tutti_applied_clear(TuttiApplied *self)
{
    g_clear_pointer(&self->join, tutti_join_unref);
    g_clear_pointer(&self->member, tutti_member_unref);
    g_clear_pointer(&self->first_outputs, tutti_table_unref);
    g_clear_pointer(&self->low, g_free);
    g_clear_pointer(&self->high, g_free);
    g_clear_pointer(&self->novelty, tutti_novelty_free);
}
