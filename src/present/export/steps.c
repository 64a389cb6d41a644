#include "present/export/steps.h"

#include "engine/base/memory.h"
#include "engine/inspect/bagging.h"
#include "engine/inspect/boosting.h"
#include "engine/table/write.h"
#include "present/round-story.h"

#define BYTES_A_LINE 160
#define ROWS_BETWEEN_CHECKS 4096

static void
append_number(GString *out, double value)
{
    tutti_csv_append_number(g_string_append_c(out, ','), value);
}

/* The classes whose share of the weight is followed. */
static guint
n_weighted_classes(const TuttiStudy *study)
{
    return study->boosting != NULL && tutti_boosting_reweights(study)
               ? study->plan->train->target->n_classes
               : 0;
}

static void
append_step_headings(GString *out, const TuttiStudy *study)
{
    const char *measure = tutti_measure_id(study->measure);

    g_string_append(out, study->bagging != NULL ? "members" : "round");
    for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++) {
        if (!tutti_study_has_curve(study, curve))
            continue;
        g_string_append_printf(out, ",%s", tutti_curve_id(curve));
        if (curve >= TUTTI_CURVE_TRAINING)
            g_string_append_printf(out, ":%s", measure);
    }
    g_string_append_printf(out, ",baseline:%s", measure);
    for (guint k = 0; k < n_weighted_classes(study); k++) {
        g_autofree char *heading =
            g_strconcat("weight-share:", study->plan->train->target->class_names[k], NULL);

        tutti_csv_append_text(g_string_append_c(out, ','), heading, ',');
    }
    g_string_append(out, study->bagging != NULL ? ",share-unseen\n" : ",rule\n");
}

GString *
tutti_study_steps_csv(const TuttiStudy *study)
{
    GString *out = g_string_new(NULL);

    append_step_headings(out, study);
    for (guint step = 1; step <= study->n_steps; step++) {
        g_string_append_printf(out, "%u", step);
        for (TuttiCurve curve = 0; curve < TUTTI_N_CURVES; curve++)
            if (tutti_study_has_curve(study, curve))
                append_number(out, study->curves[curve][step - 1]);
        append_number(out, study->baseline);
        for (guint k = 0; k < n_weighted_classes(study); k++)
            append_number(out, tutti_boosting_class_shares(study, step)[k]);
        if (study->bagging != NULL) {
            append_number(out, study->bagging->unseen_shares[step - 1]);
        } else {
            g_auto(TuttiRoundStory) story = tutti_round_story(study, step);

            tutti_csv_append_text(g_string_append_c(out, ','), story.rule, ',');
        }
        g_string_append_c(out, '\n');
    }
    return out;
}

static void
append_row_and_truth(GString *out, const TuttiJoin *training, const TuttiTarget *target, gsize row)
{
    if (training->id_column >= 0)
        tutti_csv_append_cell(out, &training->table->columns[training->id_column], row, ',');
    else
        g_string_append_printf(out, "%" G_GSIZE_FORMAT, row + 1);
    if (target->n_classes > 0)
        tutti_csv_append_verbatim(g_string_append_c(out, ','),
                                  target->class_names[target->classes[row]], ',');
    else
        append_number(out, target->values[row]);
}

GString *
tutti_study_weights_csv(const TuttiStudy *study, const TuttiJoin *training, guint round,
                        const TuttiRun *run, GError **error)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiRows rows = study->split.train;
    g_autofree double *before = NULL, *after = NULL;
    g_autoptr(GString) out = g_string_new(NULL);

    g_return_val_if_fail(round >= 1, NULL);

    if (!tutti_memory_check((double)BYTES_A_LINE * rows.n, error))
        return NULL;
    before = tutti_boosting_weights_new(study, round - 1, run, error);
    after = before != NULL ? tutti_boosting_weights_new(study, round, run, error) : NULL;
    if (after == NULL)
        return NULL;

    tutti_csv_append_text(
        out, training->id_column >= 0 ? training->table->columns[training->id_column].name : "row",
        ',');
    tutti_csv_append_text(g_string_append_c(out, ','), target->name, ',');
    g_string_append_printf(out, ",weight-before-round-%u,weight-after-round-%u\n", round, round);
    for (gsize i = 0; i < rows.n; i++) {
        if (i % ROWS_BETWEEN_CHECKS == 0 && !tutti_run_check(run, error))
            return NULL;
        append_row_and_truth(out, training, target, tutti_rows_at(rows, i));
        append_number(out, before[i]);
        append_number(out, after[i]);
        g_string_append_c(out, '\n');
    }
    return g_steal_pointer(&out);
}
