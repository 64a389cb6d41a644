#include "present/findings-applied.h"

#include "engine/base/format.h"
#include "engine/base/sum.h"
#include "engine/table/summary.h"
#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED 4

static char *
describe_numbers(const TuttiApplied *applied)
{
    const TuttiPredictions *answers = &applied->member->predictions;
    TuttiMoments moments = tutti_moments(answers->values, answers->n_rows);
    const char *model = tutti_entry_title(applied->entry), *target = applied->join->target->name;

    if (answers->n_rows == 1)
        /* Translators: a model's name, the target's name, and a number. */
        return g_strdup_printf(_("%1$s predicts %2$s to be %3$s."), model, target,
                               tutti_format_number(moments.mean).text);
    /* Translators: a model's name, the target's name, a count, and three numbers. */
    return g_strdup_printf(_("For %3$s rows, %1$s predicts %2$s from %4$s to %5$s, and %6$s on "
                             "average."),
                           model, target, tutti_format_count(moments.count).text,
                           tutti_format_number(moments.min).text,
                           tutti_format_number(moments.max).text,
                           tutti_format_number(moments.mean).text);
}

/* The positive class, or else the commonest answer. */
static char *
describe_classes(const TuttiApplied *applied)
{
    const TuttiPredictions *answers = &applied->member->predictions;
    const TuttiTarget *target = applied->join->target;
    g_autofree double *counts = g_new0(double, target->n_classes);
    guint shown;

    for (gsize row = 0; row < answers->n_rows; row++)
        if (answers->labels[row] >= 0)
            counts[answers->labels[row]]++;
    shown = tutti_most_probable(counts, target->n_classes);
    if (answers->n_rows == 1 && counts[shown] > 0)
        /* Translators: a model's name, the target's name, and a class. */
        return g_strdup_printf(_("%1$s predicts %2$s to be “%3$s”."),
                               tutti_entry_title(applied->entry), target->name,
                               target->class_names[shown]);
    if (applied->positive_class >= 0)
        shown = applied->positive_class;
    /* Translators: a model's name, a class, two counts and a percentage. */
    return g_strdup_printf(_("%1$s predicts “%2$s” for %3$s of the %4$s rows (%5$s)."),
                           tutti_entry_title(applied->entry), target->class_names[shown],
                           tutti_format_count((guint64)counts[shown]).text,
                           tutti_format_count(answers->n_rows).text,
                           tutti_format_percent(counts[shown] / (double)answers->n_rows).text);
}

char *
tutti_finding_applied(const TuttiApplied *applied)
{
    return applied->join->target->n_classes == 0 ? describe_numbers(applied)
                                                 : describe_classes(applied);
}

char *
tutti_finding_marked(const TuttiApplied *applied)
{
    gsize count = applied->novelty->n_marked, n_negative = applied->novelty->n_negative;
    char *sentence;

    if (count == 0)
        return NULL;
    sentence = g_strdup_printf(
        g_dngettext(
            GETTEXT_PACKAGE, "%s row is unlike the training data, so its answer may be far off.",
            "%s rows are unlike the training data, so their answers may be far off.", count),
        tutti_format_count(count).text);
    if (n_negative == 0)
        return sentence;
    return tutti_findings_join(
        sentence,
        g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%1$s answer is negative, though %2$s never was.",
                        "%1$s answers are negative, though %2$s never was.", n_negative),
            tutti_format_count(n_negative).text, applied->join->target->name));
}

static void
append_rest(GString *out, const char *separator, guint count)
{
    if (count > MOST_NAMED)
        /* Translators: ends a list that was cut short. %s is a count. */
        g_string_append_printf(g_string_append(out, separator), _("and %s more"),
                               tutti_format_count(count - MOST_NAMED).text);
}

char *
tutti_finding_drift(const TuttiApplied *applied)
{
    const GPtrArray *drifted = applied->novelty->drifted;
    g_autoptr(GString) names = g_string_new(NULL);

    if (drifted->len == 0)
        return NULL;
    for (guint i = 0; i < MIN(drifted->len, MOST_NAMED); i++)
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", (char *)drifted->pdata[i]);
    append_rest(names, " ", drifted->len);
    /* Translators: %s is a list of columns. */
    return g_strdup_printf(_("As a whole, these rows have drifted from the training data (in %s), "
                             "so the scores may not hold for them."),
                           names->str);
}

char *
tutti_finding_new_score(const TuttiComparison *comparison, const TuttiApplied *applied)
{
    const TuttiNewScore *score = &applied->score;
    char *sentence;

    if (score->n_rows == 0)
        return NULL;
    if (isnan(applied->entry->scores.of[score->metric]))
        sentence = g_strdup_printf(
            _("%1$s on the rows with a true value: %2$s, against %3$s for the baseline."),
            _(tutti_metric_info(score->metric)->title),
            tutti_format_metric(comparison, score->metric, score->own).text,
            tutti_format_metric(comparison, score->metric, score->baseline).text);
    else
        sentence = g_strdup_printf(
            g_dngettext(
                GETTEXT_PACKAGE,
                "%2$s on the %1$s row with a true value: %3$s, against %4$s for the baseline "
                "and %5$s in validation.",
                "%2$s on the %1$s rows with a true value: %3$s, against %4$s for the baseline "
                "and %5$s in validation.",
                score->n_rows),
            tutti_format_count(score->n_rows).text, _(tutti_metric_info(score->metric)->title),
            tutti_format_metric(comparison, score->metric, score->own).text,
            tutti_format_metric(comparison, score->metric, score->baseline).text,
            tutti_format_score(comparison, applied->entry, score->metric).text);
    if (isnan(score->coverage))
        return sentence;
    /* Translators: %s is a percentage. */
    return tutti_findings_join(sentence,
                               g_strdup_printf(_("The intervals hold %s of the true values."),
                                               tutti_format_percent(score->coverage).text));
}

static TuttiFigure
format_end(const TuttiReason *reason, double end)
{
    return reason->is_date ? tutti_format_date(end)
                           : tutti_format_within(end, reason->min, reason->max);
}

static void
append_reason(const TuttiApplied *applied, const TuttiReason *reason, gsize row, GString *out)
{
    const char *name = reason->column != NULL ? reason->column->name : applied->join->target->name;
    g_autofree char *cell =
        reason->column != NULL ? tutti_column_dup_text(reason->column, row) : NULL;

    switch (reason->kind) {
    case TUTTI_REASON_NEGATIVE:
        /* Translators: %s is the target's name. */
        g_string_append_printf(out, _("negative answer, though %s never was"), name);
        break;
    case TUTTI_REASON_OUT_OF_RANGE:
        /* Translators: a column's name, its value here, and the ends of its range in training. */
        g_string_append_printf(out, _("%1$s %2$s is outside %3$s to %4$s"), name, cell,
                               format_end(reason, reason->min).text,
                               format_end(reason, reason->max).text);
        break;
    case TUTTI_REASON_NEW_CATEGORY:
        /* Translators: a column's name, and its value here. */
        g_string_append_printf(out, _("%1$s “%2$s” is a new category"), name, cell);
        break;
    case TUTTI_REASON_BEYOND_HORIZON:
        g_string_append(out, _("beyond the horizon: no target of its series is recent enough"));
        break;
    case TUTTI_REASON_GAP:
        /* Translators: %s is a column's name. */
        g_string_append_printf(out, _("%s is missing, though it never was"), name);
        break;
    }
}

void
tutti_applied_append_warning(const TuttiApplied *applied, gsize row, GString *out)
{
    TuttiReason reasons[MOST_NAMED];
    guint count = tutti_novelty_list_reasons(applied->novelty, row, reasons, MOST_NAMED);

    for (guint i = 0; i < MIN(count, MOST_NAMED); i++)
        append_reason(applied, &reasons[i], row, g_string_append(out, i > 0 ? "; " : ""));
    append_rest(out, "; ", count);
}
