#include "present/findings-ensembles.h"

#include "engine/inspect/boosting.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

/* A later error has to exceed the best by this share to be called overfitting. */
#define NOTICEABLE 0.02
#define LEAST_GAIN 1e-9

const char *
tutti_measure_title(TuttiMeasure measure)
{
    if (measure == TUTTI_MEASURE_SHARE_WRONG)
        return _("Rows predicted wrongly");
    if (measure == TUTTI_MEASURE_COST)
        return _("Cost a row");
    return measure == TUTTI_MEASURE_MSE ? _("Mean squared error") : _("Log loss");
}

TuttiFigure
tutti_measure_format(TuttiMeasure measure, double error)
{
    /* A share of wrong rows is written as the share of right ones is. */
    if (measure == TUTTI_MEASURE_SHARE_WRONG)
        return tutti_format_metric(NULL, TUTTI_METRIC_ACCURACY, error);
    if (measure == TUTTI_MEASURE_COST)
        return tutti_format_metric(NULL, TUTTI_METRIC_COST, error);
    return tutti_format_metric(
        NULL, measure == TUTTI_MEASURE_MSE ? TUTTI_METRIC_MSE : TUTTI_METRIC_LOG_LOSS, error);
}

TuttiFigure
tutti_study_format_error(const TuttiStudy *study, double error)
{
    return tutti_measure_format(study->measure, error);
}

char *
tutti_study_dup_answer(const TuttiStudy *study, double answer)
{
    const TuttiTarget *target = study->plan->train->target;

    if (target->n_classes > 0 && !isnan(answer))
        return g_strdup(target->class_names[(guint)answer]);
    return g_strdup(tutti_format_number(answer).text);
}

char *
tutti_finding_fold(const TuttiPlan *plan)
{
    if (plan->is_for_file)
        return g_strdup(plan->is_in_sample
                            ? _("The model file was trained on these rows, which flatters it.")
                            : _("The model file is replayed on the scored rows."));
    if (plan->folds == NULL)
        return g_strdup(_("The test file is held out."));
    /* Nothing precedes the first of ordered folds, so their first split holds out the second. */
    return g_strdup_printf(_("Fold %1$u of %2$u."), plan->folds->ordered ? 2 : 1,
                           plan->folds->n_folds);
}

/* On how many rows the errors were measured; NULL where that is all of them. */
static char *
sample_finding(const TuttiStudy *study)
{
    if (study->plan->is_for_file)
        return study->n_training < study->split.train.n
                   ? g_strdup(_("Errors are measured on a random sample of the rows."))
                   : NULL;
    if (study->n_held_out < study->split.held_out.n)
        return g_strdup_printf(
            _("Errors are measured on random samples of %1$s training and %2$s held-out rows."),
            tutti_format_count(study->n_training).text, tutti_format_count(study->n_held_out).text);
    if (study->n_training < study->split.train.n)
        return g_strdup_printf(
            _("Errors on the training rows are measured on a random %s of them."),
            tutti_format_count(study->n_training).text);
    return NULL;
}

char *
tutti_finding_rows(const TuttiStudy *study)
{
    g_autofree char *fold = tutti_finding_fold(study->plan);
    g_autofree char *rows = g_strdup_printf(_("Training rows: %1$s; held-out rows: %2$s."),
                                            tutti_format_count(study->split.train.n).text,
                                            tutti_format_count(study->split.held_out.n).text);
    g_autofree char *sample = sample_finding(study);

    return study->plan->is_for_file ? g_strjoin(" ", fold, sample, NULL)
                                    : g_strjoin(" ", fold, rows, sample, NULL);
}

static char *
boosting_finding(const TuttiStudy *study, const char *name, guint n, double error)
{
    const char *format;

    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                           "After %1$u round, %2$s gets %3$s of the held-out rows "
                                           "wrong; guessing gets %4$s wrong.",
                                           "After %1$u rounds, %2$s gets %3$s of the held-out rows "
                                           "wrong; guessing gets %4$s wrong.",
                                           n),
                               n, name, tutti_study_format_error(study, error).text,
                               tutti_study_format_error(study, study->baseline).text);
    if (!(study->baseline > 0))
        return g_strdup_printf(_("The held-out rows all have the same truth, so %s cannot be "
                                 "measured against guessing."),
                               name);
    if (study->measure == TUTTI_MEASURE_MSE)
        format = g_dngettext(
            GETTEXT_PACKAGE, "After %1$u round, %2$s has %3$s of the error of guessing the mean.",
            "After %1$u rounds, %2$s has %3$s of the error of guessing the mean.", n);
    else
        format = g_dngettext(
            GETTEXT_PACKAGE,
            "After %1$u round, %2$s has %3$s of the log loss of guessing the class shares.",
            "After %1$u rounds, %2$s has %3$s of the log loss of guessing the class shares.", n);
    return g_strdup_printf(format, n, name, tutti_format_percent(error / study->baseline).text);
}

static char *
bagging_finding(const TuttiStudy *study, const char *name, guint n, double error)
{
    double single = study->bagging->single_error;

    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "With %1$u member, %2$s gets %3$s of the held-out rows wrong; a member "
                        "alone gets %4$s wrong.",
                        "With %1$u members, %2$s gets %3$s of the held-out rows wrong; a member "
                        "alone gets %4$s wrong.",
                        n),
            n, name, tutti_study_format_error(study, error).text,
            tutti_study_format_error(study, single).text);
    if (!(single > 0))
        return g_strdup_printf(_("No member of %s makes an error on the held-out rows."), name);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "With %1$u member, %2$s has %3$s of the error of a member alone.",
                    "With %1$u members, %2$s has %3$s of the error of a member alone.", n),
        n, name, tutti_format_percent(error / single).text);
}

char *
tutti_finding_study(const TuttiStudy *study, const char *name, guint step)
{
    double error;

    if (study->n_steps == 0)
        return g_strdup_printf(_("%s kept no round, so it predicts what guessing would."), name);
    if (study->n_held_out == 0)
        return g_strdup_printf(_("No held-out row has a true value to score %s against."), name);
    step = tutti_study_step(study, step);
    error = study->curves[TUTTI_CURVE_HELD_OUT][step - 1];
    return study->bagging != NULL ? bagging_finding(study, name, step, error)
                                  : boosting_finding(study, name, step, error);
}

char *
tutti_finding_best_round(const TuttiStudy *study)
{
    const double *errors = study->curves[TUTTI_CURVE_HELD_OUT];
    guint best = tutti_study_best_step(study);
    double last = errors[study->n_steps - 1];

    if (study->n_held_out == 0)
        return g_strdup(_("No held-out row has a true value, so no round is the best."));
    if (study->plan->is_in_sample)
        return g_strdup(_("No row is held out, so no round is known to be the best."));
    if (best == study->n_steps)
        return g_strdup_printf(_("The held-out error is least, %s, at the last round."),
                               tutti_study_format_error(study, last).text);

    /* The least of many errors is partly chance, so only the last is given as a figure. */
    return g_strdup_printf(
        last <= errors[best - 1] * (1 + NOTICEABLE)
            ? _("The held-out error is least at round %1$u, and about the same, %2$s, at the end.")
            : _("The held-out error is least at round %1$u, and has risen to %2$s by the end."),
        best, tutti_study_format_error(study, last).text);
}

char *
tutti_finding_stop(const TuttiStudy *study)
{
    switch (study->boosting->boosted->stop) {
    case TUTTI_STOP_PERFECT:
        return g_strdup(_("It stopped early because its last round made no error."));
    case TUTTI_STOP_TOO_WEAK:
        return g_strdup_printf(
            _("It stopped early because round %u was no better than chance on the weighted rows."),
            study->n_steps + !tutti_boosting_kept_weak_round(study->boosting->boosted));
    case TUTTI_STOP_NO_SPLIT:
        return g_strdup(_("It stopped early because no split was left to make."));
    case TUTTI_STOP_HELD_OUT:
        return g_strdup(_("It stopped early because the error had stopped falling on the training "
                          "rows set aside to watch it."));
    case TUTTI_STOP_NONE:
    default:
        return NULL;
    }
}

char *
tutti_finding_class_shares(const TuttiStudy *study, guint round)
{
    const TuttiTarget *target = study->plan->train->target;
    const double *start = tutti_boosting_class_shares(study, 0);
    const double *now = tutti_boosting_class_shares(study, round);
    guint top = 0;

    for (guint k = 1; k < target->n_classes; k++)
        if (now[k] - start[k] > now[top] - start[top])
            top = k;
    if (now[top] - start[top] < LEAST_GAIN)
        return g_strdup_printf(_("By round %u, no class has gained weight."), round);
    return g_strdup_printf(_("By round %1$u, “%2$s” has gained the most: from %3$s to %4$s."),
                           round, target->class_names[top], tutti_format_percent(start[top]).text,
                           tutti_format_percent(now[top]).text);
}

static TuttiFigure
format_curve(const TuttiStudy *study, TuttiCurve curve, guint step)
{
    const double *errors = study->curves[curve];

    return tutti_study_format_error(study, errors != NULL ? errors[step - 1] : NAN);
}

char *
tutti_finding_votes(const TuttiStudy *study, guint round)
{
    TuttiCurve equal =
        study->measure == TUTTI_MEASURE_MSE ? TUTTI_CURVE_MEDIAN : TUTTI_CURVE_HARD_VOTE;

    return g_strdup_printf(
        _("At round %1$u the held-out error is %2$s with α, and %3$s with equal weights."), round,
        format_curve(study, TUTTI_CURVE_HELD_OUT, round).text,
        format_curve(study, equal, round).text);
}

GPtrArray *
tutti_mix_list_titles(const TuttiRecipe *recipe, guint n_members)
{
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(recipe);
    GPtrArray *titles = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (guint i = 0; i < MIN(bases->len, n_members); i++)
        g_ptr_array_add(titles, _(((TuttiRecipe *)bases->pdata[i])->learner->title));
    return titles;
}

char *
tutti_finding_mix(const TuttiRecipe *recipe, guint n_members)
{
    g_autoptr(GPtrArray) learners = tutti_mix_list_titles(recipe, n_members);
    g_autofree char *list = g_strjoinv(", ", (char **)learners->pdata);

    /* Translators: a list of learners, such as “Decision tree, Naive Bayes”. */
    return learners->len > 1 ? g_strdup_printf(_("The members take turns: %s."), list) : NULL;
}

char *
tutti_finding_members(const TuttiStudy *study)
{
    TuttiFigure out_of_bag = format_curve(study, TUTTI_CURVE_OUT_OF_BAG, study->n_steps);

    if (isnan(study->curves[TUTTI_CURVE_OUT_OF_BAG][study->n_steps - 1]))
        return g_strdup_printf(_("With all members the error is %s held out."),
                               format_curve(study, TUTTI_CURVE_HELD_OUT, study->n_steps).text);
    if (study->measure == TUTTI_MEASURE_MSE)
        return g_strdup_printf(
            _("With all members the error is %1$s held out, and %2$s out of bag."),
            format_curve(study, TUTTI_CURVE_HELD_OUT, study->n_steps).text, out_of_bag.text);
    return g_strdup_printf(_("With all members the error is %1$s by hard vote, %2$s by soft vote, "
                             "and %3$s out of bag."),
                           format_curve(study, TUTTI_CURVE_HARD_VOTE, study->n_steps).text,
                           format_curve(study, TUTTI_CURVE_SOFT_VOTE, study->n_steps).text,
                           out_of_bag.text);
}

char *
tutti_finding_spread(const TuttiStudy *study, const TuttiSpread *spread, gssize chosen_row)
{
    g_autofree char *aggregate = tutti_study_dup_answer(study, spread->aggregate);
    g_autofree char *truth = tutti_study_dup_answer(study, spread->truth);
    g_autofree char *result = NULL, *asked = NULL;

    if (study->measure == TUTTI_MEASURE_MSE)
        result = g_strdup_printf(
            _("The members average %1$s, give or take %2$s; the actual value is %3$s."), aggregate,
            tutti_format_significant(spread->disagreement, 3).text, truth);
    else
        result =
            g_strdup_printf(study->bagging->rule == TUTTI_CURVE_SOFT_VOTE
                                ? _("By soft vote, which averages their probabilities, the members "
                                    "say “%1$s”; the actual class is “%2$s”.")
                                : _("Together the members say “%1$s”; the actual class is “%2$s”."),
                            aggregate, truth);

    if (chosen_row < 0)
        asked = g_strdup(_("This is the held-out row they disagree on most."));
    else if ((gsize)chosen_row != spread->row)
        asked = g_strdup(_("No answers are kept for the chosen row, so this is the held-out row "
                           "they disagree on most."));
    else if (!spread->held_out)
        asked = g_strdup_printf(
            g_dngettext(
                GETTEXT_PACKAGE,
                "It is a training row, so only the %u member that never drew it is asked.",
                "It is a training row, so only the %u members that never drew it are asked.",
                spread->n_answers),
            spread->n_answers);
    return g_strjoin(" ", result, asked, NULL);
}

char *
tutti_finding_out_of_bag(const TuttiStudy *study)
{
    double score = study->bagging->out_of_bag_score;
    TuttiFigure unseen = tutti_format_percent(tutti_bagging_mean_unseen(study));

    if (isnan(study->curves[TUTTI_CURVE_OUT_OF_BAG][study->n_steps - 1]) &&
        tutti_bagging_mean_unseen(study) > 0)
        return g_strdup_printf(_("A member never sees %s of the training rows, but it sees rows "
                                 "that belong with them, so there is no fair out-of-bag score."),
                               unseen.text);
    if (isnan(score))
        return g_strdup_printf(_("A member never sees %s of the training rows, and there is no "
                                 "out-of-bag score."),
                               unseen.text);
    if (study->measure == TUTTI_MEASURE_MSE)
        return g_strdup_printf(
            _("A member never sees %1$s of the training rows. Asking each row only of the members "
              "that never saw it gives an out-of-bag R² of %2$s."),
            unseen.text, tutti_format_metric(NULL, TUTTI_METRIC_R2, score).text);
    return g_strdup_printf(
        _("A member never sees %1$s of the training rows. Asking each row only of the members that "
          "never saw it gives an out-of-bag accuracy of %2$s."),
        unseen.text, tutti_format_metric(NULL, TUTTI_METRIC_ACCURACY, score).text);
}
