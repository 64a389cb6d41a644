#include "present/findings-explain.h"

#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

#define CHANGE_DIGITS 3
#define CELL_DIGITS 5
#define MOST_DECIMALS 8
#define MOST_CELL_CHARACTERS 32
#define MOST_DRIVERS 3

TuttiFigure
tutti_format_output(const TuttiTarget *target, double output)
{
    return target->n_classes > 0 ? tutti_format_percent(output) : tutti_format_number(output);
}

/* What rounds to nothing has no sign. */
static char *
dup_signed(double change, TuttiFigure size)
{
    return g_strconcat(strpbrk(size.text, "123456789") == NULL ? ""
                       : change < 0                            ? "−"
                                                               : "+",
                       size.text, NULL);
}

char *
tutti_number_dup_change(double change, double largest)
{
    double decimals = largest > 0 ? CHANGE_DIGITS - 1 - floor(log10(largest)) : 0;

    return dup_signed(change, fabs(decimals) > MOST_DECIMALS
                                  ? tutti_format_significant(fabs(change), CHANGE_DIGITS)
                                  : tutti_format_fixed(fabs(change), (int)MAX(decimals, 0)));
}

char *
tutti_change_dup_text(const TuttiTarget *target, double change, double largest)
{
    g_autofree char *points = dup_signed(change, tutti_format_fixed(100 * fabs(change), 1));

    /* Translators: percentage points, as in “+12.5 points”. */
    return target->n_classes > 0 ? g_strdup_printf(_("%s points"), points)
                                 : tutti_number_dup_change(change, largest);
}

char *
tutti_cell_dup_text(const TuttiColumn *column, gsize row)
{
    g_autofree char *text = NULL;
    double value = column->type == TUTTI_COLUMN_NUMBER ? column->numbers[row] : NAN;

    if (tutti_column_is_missing(column, row))
        return NULL;
    if (!isnan(value))
        return g_strdup(tutti_format_significant(value, CELL_DIGITS).text);
    text = g_strdelimit(tutti_column_dup_text(column, row), "\r\n", ' ');
    return g_utf8_strlen(text, -1) > MOST_CELL_CHARACTERS
               ? g_strdup_printf("%.*s…",
                                 (int)(g_utf8_offset_to_pointer(text, MOST_CELL_CHARACTERS) - text),
                                 text)
               : g_steal_pointer(&text);
}

static char *
dup_value(const TuttiRowExplanation *self, guint player)
{
    int column = tutti_table_find(self->cells, self->contributions->players.names[player]);
    char *text =
        column >= 0 ? tutti_cell_dup_text(&self->cells->columns[column], self->row) : g_strdup("?");

    return text != NULL ? text : g_strdup(_("missing"));
}

char *
tutti_explanation_dup_cell(const TuttiRowExplanation *self, guint player)
{
    g_autofree char *value = dup_value(self, player);

    return g_strdup_printf("%s = %s", self->contributions->players.names[player], value);
}

double
tutti_explanation_largest(const TuttiRowExplanation *self)
{
    return fmax(fabs(self->contributions->values[self->order[0]]), fabs(self->rest));
}

/* “age is 23 (+3,400)” for the largest contribution with that sign; NULL where none shows. */
static char *
dup_reason(const TuttiRowExplanation *self, const TuttiTarget *target, double sign)
{
    const TuttiContributions *all = self->contributions;

    for (guint i = 0; i < all->players.n; i++) {
        guint player = self->order[i];
        g_autofree char *change = NULL, *value = NULL;

        if (all->values[player] * sign <= 0)
            continue;
        change =
            tutti_change_dup_text(target, all->values[player], tutti_explanation_largest(self));
        value = dup_value(self, player);
        /* Translators: a column, its value, and what that adds, as in “age is 23 (+3,400)”. */
        return strpbrk(change, "123456789") != NULL
                   ? g_strdup_printf(_("%1$s is %2$s (%3$s)"), all->players.names[player], value,
                                     change)
                   : NULL;
    }
    return NULL;
}

char *
tutti_finding_answer(const TuttiEntry *entry, const TuttiTarget *target, guint output,
                     double answer)
{
    TuttiFigure figure = tutti_format_output(target, answer);

    if (target->n_classes == 0)
        /* Translators: a model and a number. It is part of longer sentences. */
        return g_strdup_printf(_("%1$s predicts %2$s"), tutti_entry_title(entry), figure.text);
    /* Translators: a model, a class and its probability. It is part of longer sentences. */
    return g_strdup_printf(_("%1$s puts “%2$s” at %3$s"), tutti_entry_title(entry),
                           target->class_names[output], figure.text);
}

static char *
dup_answer(const TuttiRowExplanation *self, const TuttiTarget *target)
{
    double gap = self->end - self->start;
    g_autofree char *change =
        tutti_change_dup_text(target, fabs(gap), tutti_explanation_largest(self));
    g_autofree char *reason = dup_reason(self, target, gap);
    g_autofree char *answer = tutti_finding_answer(self->entry, target, self->output, self->end);
    TuttiFigure start = tutti_format_output(target, self->start);

    if (reason == NULL || change[0] != '+')
        return g_strdup_printf(_("%1$s, about the same as the mean of %2$s."), answer, start.text);
    return g_strdup_printf(
        gap > 0 ? _("%1$s, which is %2$s above the mean of %3$s, mostly because %4$s.")
                : _("%1$s, which is %2$s below the mean of %3$s, mostly because %4$s."),
        answer, change + 1, start.text, reason);
}

static char *
dup_truth(const TuttiRowExplanation *self, const TuttiAnalysis *analysis)
{
    const TuttiTarget *target = analysis->comparison->target;

    if (self->position < 0 && self->table == analysis->join->table)
        return g_strdup(_("This row is not scored, so the final model explains it."));
    if (self->position < 0 || target->n_known == 0)
        return NULL;
    return target->n_classes > 0
               ? g_strdup_printf(_("The actual class is “%s”."),
                                 target->class_names[target->classes[self->position]])
               : g_strdup_printf(_("The actual value is %s."),
                                 tutti_format_number(target->values[self->position]).text);
}

char *
tutti_finding_row(const TuttiAnalysis *analysis, const TuttiRowExplanation *explanation)
{
    const TuttiTarget *target = analysis->comparison->target;
    g_autofree char *answer = dup_answer(explanation, target);
    g_autofree char *against =
        dup_reason(explanation, target, explanation->start - explanation->end);
    g_autofree char *details =
        against != NULL ? g_strdup_printf(_("Pulling the other way, %s."), against) : NULL;

    details = tutti_findings_join(details, dup_truth(explanation, analysis));
    details = tutti_findings_join(details, tutti_finding_estimate(explanation->contributions));
    return g_strjoin("\n", answer, details, NULL);
}

char *
tutti_finding_drivers(const TuttiEntry *entry, const TuttiImportance *importance)
{
    const char *title = tutti_entry_title(entry), *names[MOST_DRIVERS];
    guint n = 0;

    for (guint i = 0; i < importance->players.n && n < MOST_DRIVERS; i++)
        if (tutti_importance_is_clear(importance, importance->order[i]))
            names[n++] = importance->players.names[importance->order[i]];
    if (n == 0)
        return g_strdup_printf(_("No column clearly helps %s on held-out rows."), title);
    if (n == 1)
        return g_strdup_printf(_("%1$s relies on %2$s; no other column clearly helps it."), title,
                               names[0]);
    if (n == 2)
        return g_strdup_printf(_("%1$s relies most on %2$s, then on %3$s."), title, names[0],
                               names[1]);
    return g_strdup_printf(_("%1$s relies most on %2$s, then on %3$s and %4$s."), title, names[0],
                           names[1], names[2]);
}

char *
tutti_finding_shuffling(const TuttiComparison *comparison, const TuttiImportance *importance)
{
    guint top = importance->order[0];
    TuttiMetric metric = tutti_importance_metric(comparison->target);
    char *rise = g_strdup_printf(
        /* Translators: a column, the name of a score, and two numbers. */
        _("Shuffling %1$s takes the held-out %2$s from %3$s to %4$s."),
        importance->players.names[top], _(tutti_metric_info(metric)->title),
        tutti_format_metric(comparison, metric, importance->error).text,
        tutti_format_metric(comparison, metric, importance->error + importance->rises[top]).text);

    return tutti_findings_join(rise,
                               tutti_finding_rows_used(importance->n_rows, comparison->n_rows));
}

char *
tutti_finding_rows_used(gsize n_used, gsize n_rows)
{
    return n_used < n_rows
               ? g_strdup_printf(_("This uses a random %1$s of the %2$s rows."),
                                 tutti_format_count(n_used).text, tutti_format_count(n_rows).text)
               : NULL;
}

char *
tutti_finding_top(guint n_shown, guint n_columns)
{
    return n_shown < n_columns ? g_strdup_printf(_("These are the top %1$u of %2$s."), n_shown,
                                                 tutti_format_count(n_columns).text)
                               : NULL;
}

char *
tutti_finding_estimate(const TuttiContributions *contributions)
{
    return contributions->is_estimate ? g_strdup(_("The contributions are estimated by sampling."))
                                      : NULL;
}

char *
tutti_finding_scale(const TuttiContributions *contributions, const TuttiTarget *target,
                    guint output)
{
    if (target->n_classes == 0)
        return NULL;
    return g_strdup_printf(contributions->in_log_odds ? _("The figures are in log-odds of “%s”.")
                                                      : _("The figures are probabilities of “%s”."),
                           target->class_names[output]);
}

const char *
tutti_why_not_held_out(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);

    return entry != NULL && entry->member->is_in_sample
               ? _("This model was trained on these rows, so its errors here say little. Give it "
                   "rows that it has not seen.")
               : NULL;
}

const char *
tutti_why_not_explained(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);

    if (entry == NULL || analysis->comparison->n_rows == 0)
        return _("There is no model to explain yet.");
    if (tutti_entry_has_predictor(analysis, entry))
        return NULL;
    return entry->combination != NULL
               ? _("This combines imported predictions, which have no model to ask about other "
                   "values.")
               : _("Imported predictions have no model to ask about other values.");
}
