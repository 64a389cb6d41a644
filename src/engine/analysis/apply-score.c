#include "engine/analysis/apply-score.h"

#include "engine/base/limits.h"
#include "engine/base/sum.h"
#include "engine/import/roles/classes.h"
#include "engine/metrics/actions.h"
#include "engine/table/answers.h"
#include "engine/table/conform.h"
#include "engine/table/levels.h"
#include "engine/table/twins.h"

/* A submission has its predictions under the target's name. */
static const TuttiColumn *
find_truth(const TuttiJoin *join, const TuttiJoin *earlier, gboolean is_outputs)
{
    int twin = tutti_find_twin(earlier->target->name, join->table);
    const TuttiColumn *column = twin >= 0 ? &join->table->columns[twin] : NULL;
    const TuttiColumnRole *role = column != NULL && is_outputs
                                      ? g_hash_table_lookup(join->roles->pdata[0], column->name)
                                      : NULL;

    return role == NULL || role->role < TUTTI_ROLE_PREDICTION ? column : NULL;
}

static void
read_numbers(TuttiTarget *truth, const TuttiColumn *column, const TuttiTable *table,
             const TuttiJoin *earlier)
{
    const TuttiNotation *notation = earlier->target_column >= 0
                                        ? &earlier->table->columns[earlier->target_column].notation
                                        : &(TuttiNotation){0};
    g_autofree double *own = NULL;

    if (tutti_column_conform(column, table, TUTTI_COLUMN_NUMBER, notation, &own, NULL, NULL))
        memcpy(truth->values, own != NULL ? own : column->numbers, truth->n_rows * sizeof *own);
}

static void
read_classes(TuttiTarget *truth, const TuttiColumn *column, GPtrArray *notes)
{
    const char *const *names = (const char *const *)truth->class_names;
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, TUTTI_MAX_CLASSES);
    g_autoptr(TuttiClasses) classes = tutti_classes_new();
    int of_level[TUTTI_MAX_CLASSES];
    gsize n_unknown = 0;

    if (levels == NULL)
        return;
    tutti_classes_add(classes, names);
    for (guint level = 0; level < levels->n_levels; level++) {
        of_level[level] = tutti_classes_find(classes, levels->labels[level]);
        if (of_level[level] < 0)
            of_level[level] = tutti_answer_find(names, truth->n_classes, levels->labels[level]);
        n_unknown += of_level[level] < 0 ? levels->counts[level] : 0;
    }
    for (gsize row = 0; row < truth->n_rows; row++)
        truth->classes[row] = levels->codes[row] >= 0 ? of_level[levels->codes[row]] : -1;
    if (n_unknown > 0)
        tutti_note(notes, "new-classes-unscored", tutti_arg_count(n_unknown),
                   tutti_arg_text(column->name), NULL);
}

static double
score_baseline(const TuttiTarget *truth, TuttiMetric metric, const TuttiRun *run)
{
    g_autoptr(TuttiMember) guess =
        tutti_member_new("", TUTTI_SOURCE_BASELINE, truth->n_rows, truth->n_classes, FALSE);
    g_autofree double *shares = g_new0(double, truth->n_classes);
    TuttiPredictions guesses = guess->predictions;

    if (truth->n_classes == 0) {
        double mean = tutti_moments(truth->values, truth->n_rows).mean;

        for (gsize row = 0; row < truth->n_rows; row++)
            guesses.values[row] = mean;
    } else {
        for (gsize row = 0; row < truth->n_rows; row++)
            shares[truth->classes[row]] += 1 / (double)truth->n_rows;
        for (gsize row = 0, top = tutti_baseline_answer(truth, shares); row < truth->n_rows; row++)
            guesses.labels[row] = (gint32)top;
        guesses.shares = shares;
    }
    return tutti_score_measure(truth, &guesses, metric, NULL, run);
}

/* Every one of `rows` has a truth and an answer. */
static TuttiNewScore
score_rows(const TuttiApplied *applied, TuttiTarget *all, TuttiRows rows, TuttiMetric metric,
           const TuttiRun *run)
{
    gboolean whole = rows.n == all->n_rows;
    g_autoptr(TuttiTarget) truth =
        whole ? tutti_target_ref(all) : tutti_target_select(all, rows.index, rows.n);
    g_autoptr(TuttiMember) answers = whole
                                         ? tutti_member_ref(applied->member)
                                         : tutti_member_select(applied->member, rows.index, rows.n);
    TuttiNewScore score = {rows.n, metric, .coverage = NAN};
    gsize n_covered = 0;

    score.own = tutti_score_measure(truth, &answers->predictions, metric, NULL, run);
    /* Such as the AUC of rows that are all of one class. */
    if (isnan(score.own)) {
        score.metric = tutti_metric_default(truth->task);
        score.own = tutti_score_measure(truth, &answers->predictions, score.metric, NULL, run);
    }
    score.baseline = score_baseline(truth, score.metric, run);
    if (applied->low == NULL || isnan(applied->low[rows.index[0]]))
        return score;
    for (gsize i = 0; i < rows.n; i++)
        n_covered += applied->low[rows.index[i]] <= truth->values[i] &&
                     truth->values[i] <= applied->high[rows.index[i]];
    score.coverage = (double)n_covered / (double)rows.n;
    return score;
}

TuttiNewScore
tutti_applied_score(const TuttiApplied *applied, const TuttiAnalysis *analysis, gboolean is_outputs,
                    GPtrArray *notes, const TuttiRun *run)
{
    const TuttiJoin *join = applied->join;
    const TuttiColumn *column = find_truth(join, analysis->training_join, is_outputs);
    g_autoptr(TuttiTarget) truth = NULL;
    g_autofree guint32 *rows = NULL;
    gsize n_rows = 0;

    if (column == NULL || analysis->comparison->baseline == NULL)
        return (TuttiNewScore){0};
    truth = tutti_target_new(column->name, column->n_rows,
                             (const char *const *)join->target->class_names);
    truth->first_is_positive = analysis->comparison->target->first_is_positive;
    truth->costs = analysis->comparison->target->costs;
    if (truth->n_classes == 0)
        read_numbers(truth, column, join->table, analysis->training_join);
    else
        read_classes(truth, column, notes);
    rows = g_new(guint32, truth->n_rows);
    for (gsize row = 0; row < truth->n_rows; row++)
        if (tutti_target_is_known(truth, row) && tutti_member_predicts(applied->member, row))
            rows[n_rows++] = row;
    truth->n_known = n_rows;
    return n_rows > 0 ? score_rows(applied, truth, (TuttiRows){rows, n_rows},
                                   analysis->comparison->metric, run)
                      : (TuttiNewScore){0};
}
