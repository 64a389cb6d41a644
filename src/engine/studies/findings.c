#include "engine/studies/findings.h"

#include "engine/studies/bagging.h"
#include "engine/studies/bias-variance.h"
#include "engine/studies/boosting.h"

#include <glib/gi18n-lib.h>

/* A later error has to exceed the best by this share to be called overfitting. */
#define NOTICEABLE 0.02

const char *
tutti_study_measure_title(const TuttiStudy *study)
{
    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        return _("Rows predicted wrongly");
    return study->measure == TUTTI_MEASURE_MSE ? _("Mean squared error") : _("Log loss");
}

TuttiFigure
tutti_study_format_error(const TuttiStudy *study, double error)
{
    return study->measure == TUTTI_MEASURE_SHARE_WRONG ? tutti_format_percent(error)
                                                       : tutti_format_number(error);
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
tutti_finding_fold(const TuttiStudy *study)
{
    if (study->plan->folds == NULL)
        return g_strdup(_("The test file is held out."));
    return g_strdup_printf(_("Fold %1$u of %2$u."), study->split.fold + 1,
                           study->plan->folds->n_folds);
}

char *
tutti_finding_rows(const TuttiStudy *study)
{
    g_autofree char *fold = tutti_finding_fold(study);
    g_autofree char *rows = g_strdup_printf(_("Rows trained on: %1$s; held out: %2$s."),
                                            tutti_format_count(study->split.train.n).text,
                                            tutti_format_count(study->split.held_out.n).text);
    g_autofree char *sample = NULL;

    if (study->n_held_out < study->split.held_out.n)
        sample = g_strdup_printf(
            _("Errors are measured on random samples of %1$s training and %2$s held-out rows."),
            tutti_format_count(study->n_training).text, tutti_format_count(study->n_held_out).text);
    else if (study->n_training < study->split.train.n)
        sample = g_strdup_printf(_("Errors on the training rows are measured on a random %s."),
                                 tutti_format_count(study->n_training).text);
    return g_strjoin(" ", fold, rows, sample, NULL);
}

static char *
boosting_finding(const TuttiStudy *study, const char *name, double error)
{
    guint n = study->n_steps;
    const char *format;

    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE,
                        "After %1$u round, %2$s gets %3$s of the held-out rows wrong; guessing the "
                        "commonest class gets %4$s wrong.",
                        "After %1$u rounds, %2$s gets %3$s of the held-out rows wrong; guessing "
                        "the commonest class gets %4$s wrong.",
                        n),
            n, name, tutti_format_percent(error).text, tutti_format_percent(study->baseline).text);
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
bagging_finding(const TuttiStudy *study, const char *name, double error)
{
    guint n = study->n_steps;
    const char *format;

    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        format = g_dngettext(GETTEXT_PACKAGE,
                             "With %1$u member, %2$s gets %3$s of the held-out rows wrong; a "
                             "member alone gets %4$s wrong.",
                             "With %1$u members, %2$s gets %3$s of the held-out rows wrong; a "
                             "member alone gets %4$s wrong.",
                             n);
    else
        format = g_dngettext(
            GETTEXT_PACKAGE,
            "With %1$u member, %2$s has a held-out MSE of %3$s; a member alone has %4$s.",
            "With %1$u members, %2$s has a held-out MSE of %3$s; a member alone has %4$s.", n);
    return g_strdup_printf(format, n, name, tutti_study_format_error(study, error).text,
                           tutti_study_format_error(study, study->bagging->single_error).text);
}

char *
tutti_finding_study(const TuttiStudy *study, const char *name)
{
    double error;

    if (study->n_steps == 0)
        return g_strdup_printf(_("%s kept no round, so it predicts what guessing would."), name);
    error = study->curves[TUTTI_CURVE_HELD_OUT][study->n_steps - 1];
    return study->bagging != NULL ? bagging_finding(study, name, error)
                                  : boosting_finding(study, name, error);
}

char *
tutti_finding_best_round(const TuttiStudy *study)
{
    const double *errors = study->curves[TUTTI_CURVE_HELD_OUT];
    guint best = tutti_study_best_step(study);
    TuttiFigure least = tutti_study_format_error(study, errors[best - 1]);
    double last = errors[study->n_steps - 1];

    if (best == study->n_steps)
        return g_strdup_printf(_("The held-out error is least, %s, at the last round."),
                               least.text);
    if (last <= errors[best - 1] * (1 + NOTICEABLE))
        return g_strdup_printf(_("The held-out error is least, %1$s, at round %2$u, and about the "
                                 "same at the end."),
                               least.text, best);
    return g_strdup_printf(
        _("The held-out error is least, %1$s, at round %2$u, and has risen to %3$s by the end."),
        least.text, best, tutti_study_format_error(study, last).text);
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
            study->n_steps + 1);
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
tutti_finding_out_of_bag(const TuttiStudy *study)
{
    double score = study->bagging->out_of_bag_score;
    TuttiFigure unseen = tutti_format_percent(tutti_bagging_mean_unseen(study));

    if (isnan(score))
        return g_strdup_printf(_("A member never sees %s of the training rows, and there is no "
                                 "out-of-bag score."),
                               unseen.text);
    if (study->measure == TUTTI_MEASURE_MSE)
        return g_strdup_printf(
            _("A member never sees %1$s of the training rows. Asking each row only of the members "
              "that never saw it gives an out-of-bag R² of %2$s."),
            unseen.text, tutti_format_fixed(score, 3).text);
    return g_strdup_printf(
        _("A member never sees %1$s of the training rows. Asking each row only of the members that "
          "never saw it gives an out-of-bag accuracy of %2$s."),
        unseen.text, tutti_format_percent(score).text);
}

char *
tutti_finding_bias_variance(const TuttiBiasVariance *measured)
{
    const TuttiDecomposition *parts = (const TuttiDecomposition *)measured->parts->data;

    return g_strdup_printf(
        _("Bagging takes a deep tree’s variance from %1$s to %2$s. Boosting takes a stump’s bias² "
          "+ noise from %3$s to %4$s."),
        tutti_format_significant(parts[TUTTI_SUBJECT_DEEP_TREE].variance, 3).text,
        tutti_format_significant(parts[TUTTI_SUBJECT_BAGGED_TREES].variance, 3).text,
        tutti_format_significant(parts[TUTTI_SUBJECT_STUMP].bias, 3).text,
        tutti_format_significant(parts[TUTTI_SUBJECT_BOOSTED_STUMPS].bias, 3).text);
}

char *
tutti_finding_resamples(const TuttiBiasVariance *measured)
{
    return g_strdup_printf(_("Each learner was retrained on %1$u random samples of %2$s training "
                             "rows, and scored on the same %3$s held-out rows."),
                           measured->n_resamples, tutti_format_count(measured->n_training).text,
                           tutti_format_count(measured->n_held_out).text);
}
