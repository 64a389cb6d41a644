#include "present/findings-diagnosis.h"

#include "present/conditions.h"
#include "present/findings-ensembles.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

/* The mean error of fewer rows says little. */
#define FEWEST_TELLING_ROWS 10

char *
tutti_findings_stack(char *headline, char *detail)
{
    g_autofree char *first = headline, *second = detail;

    return g_strjoin("\n", first, second, NULL);
}

static const TuttiSegment *
segment_at(const TuttiBreakdown *self, guint index)
{
    return &g_array_index(self->segments, TuttiSegment, index);
}

static const char *
get_segment_sentence(TuttiMeasure measure)
{
    switch (measure) {
    case TUTTI_MEASURE_SHARE_WRONG:
        return _("Of those %1$s rows it gets %2$s wrong, against %3$s elsewhere.");
    case TUTTI_MEASURE_MSE:
        return _("On those %1$s rows its MSE is %2$s, against %3$s elsewhere.");
    case TUTTI_MEASURE_COST:
        return _("On those %1$s rows its mistakes cost %2$s a row, against %3$s elsewhere.");
    default:
        return _("On those %1$s rows its log loss is %2$s, against %3$s elsewhere.");
    }
}

static char *
describe_errors_in(const TuttiBreakdown *found, const TuttiSegment *segment)
{
    TuttiMeasure measure = found->measure;
    char *errors =
        g_strdup_printf(get_segment_sentence(measure), tutti_format_count(segment->rows.n).text,
                        tutti_measure_format(measure, segment->error).text,
                        tutti_measure_format(measure, segment->elsewhere).text);

    if (!segment->loses)
        return errors;
    return tutti_findings_join(
        errors,
        g_strdup_printf(measure == TUTTI_MEASURE_MSE ? _("Guessing the mean does better there: %s.")
                                                     : _("The baseline does better there: %s."),
                        tutti_measure_format(measure, segment->baseline).text));
}

char *
tutti_finding_segment(const TuttiBreakdown *found, const TuttiSegment *segment, const char *name)
{
    g_autofree char *words = tutti_segment_dup_words(segment);

    /* Translators: a model's name, and conditions such as “age is 60 or more”. */
    return tutti_findings_stack(g_strdup_printf(_("%1$s is weak where %2$s."), name, words),
                                describe_errors_in(found, segment));
}

char *
tutti_finding_weak_segments(const TuttiBreakdown *found, const char *name)
{
    if (found->n_searched == 0)
        return g_strdup_printf(_("There are too few rows to tell where %s is weak."), name);
    if (found->segments->len == 0)
        return g_strdup_printf(_("No part of the rows was found where %s is clearly weak."), name);
    return tutti_finding_segment(found, segment_at(found, 0), name);
}

char *
tutti_finding_segment_search(const TuttiBreakdown *found)
{
    if (found->n_searched == 0)
        return NULL;
    return g_strdup_printf(
        _("Segments are looked for in %1$s rows, and kept only if still weak in %2$s others."),
        tutti_format_count(found->n_searched).text, tutti_format_count(found->n_checking).text);
}

char *
tutti_finding_error_by_feature(const TuttiBreakdown *bands)
{
    const TuttiSegment *worst = NULL, *best = NULL;
    g_autofree char *worst_words = NULL, *best_words = NULL;

    for (guint i = 0; i < bands->segments->len; i++) {
        const TuttiSegment *band = segment_at(bands, i);

        if (band->rows.n < FEWEST_TELLING_ROWS)
            continue;
        worst = worst == NULL || band->error > worst->error ? band : worst;
        best = best == NULL || band->error < best->error ? band : best;
    }
    if (worst == best)
        return g_strdup_printf(_("Over all rows the error is %1$s, and the baseline’s is %2$s."),
                               tutti_measure_format(bands->measure, bands->error).text,
                               tutti_measure_format(bands->measure, bands->baseline).text);
    worst_words = tutti_segment_dup_words(worst);
    best_words = tutti_segment_dup_words(best);
    return g_strdup_printf(
        _("The error is highest where %1$s (%2$s), and lowest where %3$s (%4$s)."), worst_words,
        tutti_measure_format(bands->measure, worst->error).text, best_words,
        tutti_measure_format(bands->measure, best->error).text);
}

char *
tutti_varied_dup_title(const TuttiVaried *setting)
{
    if (setting->base == NULL)
        return g_strdup(_(setting->param->title));
    return g_strdup_printf("%s (%s)", _(setting->param->title), _(setting->base->title));
}

const char *
tutti_varied_value_title(const TuttiVaried *setting, const char *value)
{
    if (setting->param->type == TUTTI_PARAM_SWITCH)
        return g_str_equal(value, "on") ? C_("a setting", "on") : C_("a setting", "off");
    if (setting->param->type == TUTTI_PARAM_CHOICE)
        return _(value);
    return tutti_varied_is_unlimited(setting, value) ? _("no limit") : value;
}

static char *
describe_errors(const TuttiFitCurve *curve, const char *format, const char *name)
{
    const TuttiFitPoint *own = &curve->points[curve->own];

    return g_strdup_printf(format, name, tutti_measure_format(curve->measure, own->training).text,
                           tutti_measure_format(curve->measure, own->held_out).text);
}

static char *
describe_fault(const TuttiFitCurve *curve, const char *name)
{
    return describe_errors(
        curve,
        curve->points[curve->own].quality == TUTTI_FIT_OVER
            ? _("%1$s is overfitting: its error is %2$s on training rows but %3$s on held-out "
                "rows.")
            : _("%1$s is underfitting: its error is %2$s even on training rows, and %3$s on "
                "held-out rows."),
        name);
}

/* NULL where no value is of that quality. */
static char *
describe_edge(const TuttiFitCurve *curve, const TuttiVaried *setting, TuttiFitQuality quality)
{
    for (int distance = 1; distance < (int)curve->n_points; distance++) {
        for (int side = -1; side <= 1; side += 2) {
            int at = (int)curve->best + side * distance;

            if (at >= 0 && at < (int)curve->n_points && curve->points[at].quality == quality)
                return g_strdup_printf(quality == TUTTI_FIT_OVER
                                           ? _("The nearest value that overfits is %s.")
                                           : _("The nearest value that underfits is %s."),
                                       tutti_varied_value_title(setting, curve->points[at].value));
        }
    }
    return NULL;
}

char *
tutti_finding_validation_curve(const TuttiFitCurve *curve, const TuttiVaried *setting,
                               const char *name)
{
    const TuttiFitPoint *best = &curve->points[curve->best];
    g_autofree char *title = tutti_varied_dup_title(setting);

    if (curve->points[curve->own].quality != TUTTI_FIT_GOOD)
        return tutti_findings_stack(
            describe_fault(curve, name),
            /* Translators: a setting such as “Depth”, its best value, and an error. */
            g_strdup_printf(_("With “%1$s” at %2$s, the held-out error falls to %3$s."), title,
                            tutti_varied_value_title(setting, best->value),
                            tutti_measure_format(curve->measure, best->held_out).text));
    return tutti_findings_stack(g_strdup_printf(_("“%2$s” (%3$s) is about right for %1$s: no other "
                                                  "value does clearly better on held-out rows."),
                                                name, title,
                                                tutti_varied_value_title(setting, setting->value)),
                                tutti_findings_join(describe_edge(curve, setting, TUTTI_FIT_UNDER),
                                                    describe_edge(curve, setting, TUTTI_FIT_OVER)));
}

char *
tutti_finding_learning_curve(const TuttiFitCurve *curve, const char *name)
{
    static const char *const formats[] = {
        [TUTTI_FIT_GOOD] = N_("%1$s does about as well on held-out rows (%3$s) as on training rows "
                              "(%2$s), so it is not overfitting."),
        [TUTTI_FIT_UNDER] = N_("%1$s errs much even on training rows (%2$s, and %3$s held out): it "
                               "is underfitting, or the columns tell little."),
        [TUTTI_FIT_OVER] =
            N_("%1$s errs less on training rows (%2$s) than on held-out rows (%3$s): "
               "that gap is overfitting."),
    };

    return tutti_findings_stack(
        describe_errors(curve, _(formats[curve->points[curve->own].quality]), name),
        g_strdup(curve->still_falls
                     ? _("The held-out error is still falling, so more rows should help.")
                     : _("Doubling the rows last made no clear difference.")));
}

char *
tutti_finding_curve_rows(const TuttiFitCurve *curve, const TuttiPlan *plan)
{
    char *folds = plan->folds == NULL ? tutti_finding_fold(plan)
                                      : g_strdup_printf(_("Folds pooled: %1$u of %2$u."),
                                                        curve->n_splits, plan->folds->n_folds);

    return tutti_findings_join(
        folds,
        curve->n_sampled == 0
            ? NULL
            : g_strdup_printf(_("To be quick, each fit learns from a random %s rows at most."),
                              tutti_format_count(curve->n_sampled).text));
}
