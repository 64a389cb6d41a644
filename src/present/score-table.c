#include "present/score-table.h"

#include "present/score-text.h"
#include "present/step-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
add_column(TuttiScoreTable *self, TuttiScoreColumnKind kind, TuttiMetric metric)
{
    TuttiScoreColumn *column = &self->columns[self->n_columns++];
    g_autofree char *error = tutti_metric_dup_error_name(metric);

    *column = (TuttiScoreColumn){kind, metric};
    switch (kind) {
    case TUTTI_SCORE_COLUMN_METRIC:
        column->title = g_strdup(_(tutti_metric_info(metric)->title));
        column->help = g_strdup(_(tutti_metric_info(metric)->help));
        break;
    case TUTTI_SCORE_COLUMN_MOVE:
        column->title = g_strdup(_("Moved By"));
        column->help = g_strdup(_("How far the last change moved the score to the left"));
        break;
    case TUTTI_SCORE_COLUMN_INTERVAL:
        column->title = g_strdup(self->layout == TUTTI_SCORES_BASELINE
                                     /* xgettext:no-c-format */
                                     ? _("Minus the Baseline (95% Interval)")
                                     : _("Minus Baseline"));
        /* xgettext:no-c-format */
        column->help = g_strdup(_("The 95% interval of the score to the left, minus the "
                                  "baseline’s. If it holds 0, there may be no difference."));
        break;
    case TUTTI_SCORE_COLUMN_ERROR_LEFT:
        /* Translators: a column's heading. %s is a kind of error, such as “MAE”. */
        column->title = g_strdup_printf(_("%s left"), error);
        column->help = g_strdup_printf(_("%s as a share of the baseline’s. Above 100%%, the model "
                                         "is worse than guessing."),
                                       error);
        break;
    default:
        column->title = g_strdup(_("Ties"));
        column->help = g_strdup(_("Rows on which two classes came out level. The one with more "
                                  "probability in all then wins, or else the first."));
    }
}

/* People see the scores of the positive class once they have chosen how to act on it. */
static gboolean
has_column_for(const TuttiScoreTable *self, TuttiMetric metric)
{
    return tutti_metric_suits(metric, self->comparison->target) &&
           (metric < TUTTI_FIRST_BINARY_METRIC || self->layout == TUTTI_SCORES_FILED ||
            (tutti_policy_is_set(&self->comparison->request.policy) &&
             metric != TUTTI_METRIC_AVERAGE_PRECISION));
}

/* `skipped` may be TUTTI_N_METRICS. */
static void
add_metrics(TuttiScoreTable *self, TuttiMetric skipped)
{
    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++)
        if (metric != skipped && has_column_for(self, metric))
            add_column(self, TUTTI_SCORE_COLUMN_METRIC, metric);
}

static void
add_columns_for_people(TuttiScoreTable *self, TuttiScoreLayout layout)
{
    TuttiMetric chosen = self->comparison->metric;

    add_column(self, TUTTI_SCORE_COLUMN_METRIC, chosen);
    if (layout == TUTTI_SCORES_BASELINE || layout == TUTTI_SCORES_VOTING)
        add_column(self, TUTTI_SCORE_COLUMN_INTERVAL, chosen);
    if (layout != TUTTI_SCORES_VOTING)
        add_column(self, TUTTI_SCORE_COLUMN_ERROR_LEFT, chosen);
    if (layout != TUTTI_SCORES_BASELINE)
        add_metrics(self, chosen);
    if (layout == TUTTI_SCORES_VOTING && self->comparison->target->n_classes > 0)
        add_column(self, TUTTI_SCORE_COLUMN_TIES, chosen);
}

static int
compare_scores(gconstpointer a, gconstpointer b, gpointer data)
{
    TuttiMetric metric = GPOINTER_TO_INT(data);
    double first = (*(TuttiEntry *const *)a)->scores.of[metric];
    double second = (*(TuttiEntry *const *)b)->scores.of[metric];
    double gain = tutti_metric_gain(metric, first, second);

    return isnan(gain) ? !!isnan(first) - !!isnan(second) : (gain < 0) - (gain > 0);
}

GPtrArray *
tutti_entries_rank(const TuttiComparison *comparison, const GPtrArray *entries)
{
    GPtrArray *ranked = g_ptr_array_new();

    g_ptr_array_extend(ranked, (GPtrArray *)entries, NULL, NULL);
    g_ptr_array_sort_with_data(ranked, compare_scores, GINT_TO_POINTER(comparison->metric));
    return ranked;
}

/* People see the baseline and then the best first. Scripts keep the comparison's order. */
static void
add_rows(TuttiScoreTable *self)
{
    const TuttiComparison *comparison = self->comparison;
    gboolean lists_all = self->layout == TUTTI_SCORES_PRINTED || self->layout == TUTTI_SCORES_FILED;
    g_autoptr(GPtrArray) entries = lists_all ? g_ptr_array_ref(comparison->entries)
                                             : tutti_entries_rank(comparison, comparison->entries);

    if (!lists_all && g_ptr_array_remove(entries, (gpointer)comparison->baseline))
        g_ptr_array_insert(entries, 0, (gpointer)comparison->baseline);
    self->rows = g_new(const TuttiEntry *, entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];

        if ((lists_all || !tutti_entry_is_train_mean(entry)) &&
            (entry->combiner == NULL || self->layout != TUTTI_SCORES_BASELINE))
            self->rows[self->n_rows++] = entry;
    }
}

/* A lone model is no choice. */
const char *
tutti_score_table_mark(const TuttiScoreTable *self, guint row)
{
    const TuttiComparison *comparison = self->comparison;

    return self->rows[row] == comparison->recommended && comparison->singles->len > 1 ? " ★" : "";
}

TuttiScoreTable *
tutti_score_table_new(TuttiComparison *comparison, TuttiScoreLayout layout)
{
    TuttiScoreTable *self = g_new0(TuttiScoreTable, 1);

    self->comparison = tutti_comparison_ref(comparison);
    self->layout = layout;
    add_rows(self);
    self->name_title = _("Model");
    for (guint row = 0; row < self->n_rows; row++)
        if (*tutti_score_table_mark(self, row) != '\0')
            self->name_title = _("Model (★ recommended)");
    if (layout == TUTTI_SCORES_FILED)
        add_metrics(self, TUTTI_N_METRICS);
    else if (comparison->baseline != NULL)
        add_columns_for_people(self, layout);
    return self;
}

void
tutti_score_table_add_moves(TuttiScoreTable *self, TuttiStandings *before)
{
    g_autofree char *move = NULL;
    TuttiScoreColumn added;

    for (guint row = 0; move == NULL && row < self->n_rows; row++)
        move = tutti_move_dup_text(before, self->comparison, self->rows[row], NULL);
    if (move == NULL)
        return;
    self->before = tutti_standings_ref(before);
    add_column(self, TUTTI_SCORE_COLUMN_MOVE, self->comparison->metric);
    added = self->columns[self->n_columns - 1];
    memmove(&self->columns[2], &self->columns[1], (self->n_columns - 2) * sizeof added);
    self->columns[1] = added;
}

void
tutti_score_table_free(TuttiScoreTable *self)
{
    for (guint i = 0; i < self->n_columns; i++) {
        g_free(self->columns[i].title);
        g_free(self->columns[i].help);
    }
    g_free(self->rows);
    tutti_comparison_unref(self->comparison);
    g_clear_pointer(&self->before, tutti_standings_unref);
    g_free(self);
}

double
tutti_score_table_number(const TuttiScoreTable *self, guint row, guint column)
{
    const TuttiEntry *entry = self->rows[row];
    TuttiMetric metric = self->columns[column].metric;

    switch (self->columns[column].kind) {
    case TUTTI_SCORE_COLUMN_METRIC:
        return entry->scores.of[metric];
    case TUTTI_SCORE_COLUMN_MOVE:
        return tutti_standings_get_move(self->before, entry);
    case TUTTI_SCORE_COLUMN_INTERVAL:
        return entry->against_baseline[0];
    case TUTTI_SCORE_COLUMN_ERROR_LEFT:
        return tutti_comparison_error_left(self->comparison, entry, metric);
    default:
        return entry->combiner != NULL ? (double)entry->n_ties : NAN;
    }
}

char *
tutti_score_table_dup_text(const TuttiScoreTable *self, guint row, guint column)
{
    const TuttiComparison *comparison = self->comparison;
    const TuttiEntry *entry = self->rows[row];
    char *move;

    switch (self->columns[column].kind) {
    case TUTTI_SCORE_COLUMN_METRIC:
        return g_strdup(tutti_format_score(comparison, entry, self->columns[column].metric).text);
    case TUTTI_SCORE_COLUMN_MOVE:
        move = tutti_move_dup_text(self->before, comparison, entry, NULL);
        return move != NULL ? move : g_strdup("");
    case TUTTI_SCORE_COLUMN_INTERVAL:
        return tutti_interval_dup_text(comparison, entry->against_baseline, comparison->baseline);
    case TUTTI_SCORE_COLUMN_ERROR_LEFT:
        return g_strdup(tutti_format_percent(tutti_score_table_number(self, row, column)).text);
    default:
        return g_strdup(tutti_format_number(tutti_score_table_number(self, row, column)).text);
    }
}

gboolean
tutti_score_table_is_best(const TuttiScoreTable *self, guint row, guint column)
{
    double own = tutti_score_table_number(self, row, column);

    if (self->columns[column].kind != TUTTI_SCORE_COLUMN_METRIC || isnan(own))
        return FALSE;
    for (guint other = 0; other < self->n_rows; other++) {
        if (tutti_metric_gain(self->columns[column].metric,
                              tutti_score_table_number(self, other, column), own) > 0)
            return FALSE;
    }
    return TRUE;
}
