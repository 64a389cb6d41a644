#include "engine/inspect/ballot.h"

#include "engine/base/format.h"
#include "engine/combine/stack/stack.h"
#include "engine/combine/weighted.h"
#include "engine/metrics/sort.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Answers this close, relative to their size, differ only by rounding. */
#define SAME_VALUE 1e-12

static const TuttiPredictions *
answers_of(const TuttiComparison *comparison, guint rule)
{
    return &((const TuttiEntry *)comparison->combined->pdata[rule])->member->predictions;
}

static TuttiBallotRule
work_out(const TuttiComparison *comparison, const TuttiEntry *entry, gsize position)
{
    const TuttiPredictions *answers = &entry->member->predictions;
    TuttiBallotRule rule = {.entry = entry, .winner = -1, .value = NAN};
    TuttiCount count;

    if (answers->n_classes == 0) {
        rule.value = answers->values[position];
    } else {
        rule.winner = answers->labels[position];
        rule.sums = g_memdup2(tutti_predictions_row(answers, position),
                              answers->n_classes * sizeof(double));
    }
    if (entry->weights == NULL)
        return rule;
    count = tutti_weighted_count(entry->combination, &comparison->votes, comparison->folds->of_row);
    rule.weights = tutti_count_weights(&count, position);
    if (rule.sums != NULL) {
        tutti_count_sums(&count, position, rule.sums);
        tutti_count_winner(&count.voters, position, rule.sums, &rule.tie);
    }
    return rule;
}

gboolean
tutti_rule_is_tied(const TuttiComparison *comparison, const TuttiEntry *entry, gsize position)
{
    TuttiBallotRule rule = {0};

    if (entry->n_ties > 0)
        rule = work_out(comparison, entry, position);
    g_free(rule.sums);
    return rule.tie;
}

TuttiBallot *
tutti_ballot_new(TuttiComparison *comparison, gsize position)
{
    TuttiBallot *self;

    g_return_val_if_fail(position < comparison->n_rows, NULL);

    self = g_new0(TuttiBallot, 1);
    self->comparison = tutti_comparison_ref(comparison);
    self->position = position;
    self->fold = comparison->folds->of_row[position];
    self->n_rules = comparison->combined->len;
    self->rules = g_new(TuttiBallotRule, self->n_rules);
    for (guint i = 0; i < self->n_rules; i++)
        self->rules[i] = work_out(comparison, comparison->combined->pdata[i], position);
    return self;
}

void
tutti_ballot_free(TuttiBallot *self)
{
    for (guint i = 0; i < self->n_rules; i++)
        g_free(self->rules[i].sums);
    g_free(self->rules);
    tutti_comparison_unref(self->comparison);
    g_free(self);
}

/* What a voter brings to a rule before it is weighted. */
static double
contribution(const TuttiBallot *self, const TuttiBallotRule *rule, guint voter, guint class_index)
{
    const TuttiPredictions *given = self->comparison->votes.of[voter];

    if (given->n_classes == 0)
        return given->values[self->position];
    if (rule->entry->combiner->tally == TUTTI_TALLY_VOTES)
        return given->labels[self->position] == (gint32)class_index;
    return tutti_predictions_probability(given, self->position, class_index);
}

static const double *
stack_of(const TuttiBallot *self, guint rule)
{
    return tutti_stack_get_model(self->rules[rule].entry->combination, (gint32)self->fold);
}

TuttiBallotTerm
tutti_ballot_term(const TuttiBallot *self, guint rule, guint voter, guint class_index)
{
    const double *stack = stack_of(self, rule);
    const double *weights = stack != NULL ? stack : self->rules[rule].weights;
    TuttiBallotTerm term = {NAN, contribution(self, &self->rules[rule], voter, class_index),
                            stack != NULL && self->comparison->target->n_classes > 0};

    if (term.is_logged)
        term.given += TUTTI_STACK_FLOOR;
    term.product = term.is_logged ? log(term.given) : term.given;
    if (weights != NULL) {
        term.weight = weights[voter];
        term.product *= term.weight;
    }
    return term;
}

TuttiBallotTotal
tutti_ballot_total(const TuttiBallot *self, guint rule, guint class_index)
{
    const TuttiBallotRule *worked = &self->rules[rule];
    const double *stack = stack_of(self, rule);
    guint n_voters = self->comparison->voters->len;
    TuttiBallotTotal total = {0, NAN, 0,
                              worked->sums != NULL ? worked->sums[class_index] : worked->value};

    if (stack != NULL)
        total.sum = total.intercept = stack[n_voters + (worked->sums != NULL ? class_index : 0)];
    for (guint voter = 0; voter < n_voters; voter++) {
        TuttiBallotTerm term = tutti_ballot_term(self, rule, voter, class_index);

        total.weight += term.weight;
        total.sum += term.product;
    }
    return total;
}

/* Votes for other classes and voters without weight add nothing, and are left out. */
static char *
dup_weighted_sum(const TuttiBallot *self, const TuttiBallotRule *rule, guint class_index)
{
    const TuttiCombiner *combiner = rule->entry->combiner;
    GString *text = g_string_new(NULL);

    for (guint voter = 0; voter < self->comparison->voters->len; voter++) {
        double value = contribution(self, rule, voter, class_index), weight = rule->weights[voter];

        if (weight == 0 || (combiner->tally == TUTTI_TALLY_VOTES && value == 0))
            continue;
        if (text->len > 0)
            g_string_append(text, " + ");
        if (combiner->tally == TUTTI_TALLY_VOTES) {
            g_string_append(text, tutti_format_number(weight).text);
            continue;
        }
        if (combiner->weigh != NULL)
            g_string_append_printf(text, "%s\u00a0×\u00a0", tutti_format_number(weight).text);
        g_string_append_printf(text, value < 0 ? "(%s)" : "%s", tutti_format_number(value).text);
    }
    return g_string_free(text, FALSE);
}

static char *
dup_median(const TuttiBallot *self, const TuttiBallotRule *rule)
{
    guint n_voters = self->comparison->voters->len;
    g_autofree double *values = g_new(double, n_voters);
    g_autoptr(GString) ranked = g_string_new(NULL);

    for (guint voter = 0; voter < n_voters; voter++)
        values[voter] = contribution(self, rule, voter, 0);
    qsort(values, n_voters, sizeof *values, tutti_compare_doubles);
    for (guint i = 0; i < n_voters; i++)
        g_string_append_printf(ranked, "%s%s", i > 0 ? " ≤ " : "",
                               tutti_format_number(values[i]).text);

    /* Translators: a median. The first part is a list of numbers in rising order. */
    return g_strdup_printf(_("The middle of %1$s is %2$s"), ranked->str,
                           tutti_format_number(rule->value).text);
}

/* For classes, the score that softmax turns into the probability. */
static char *
dup_stacked(const TuttiBallot *self, guint rule, guint class_index, const char *result)
{
    guint n_voters = self->comparison->voters->len;
    gboolean of_classes = self->comparison->target->n_classes > 0;
    GString *text = g_string_new(
        tutti_format_number(tutti_ballot_total(self, rule, class_index).intercept).text);

    for (guint voter = 0; voter < n_voters; voter++) {
        TuttiBallotTerm term = tutti_ballot_term(self, rule, voter, class_index);

        g_string_append_printf(text, " %s %s\u00a0×\u00a0", term.weight < 0 ? "−" : "+",
                               tutti_format_number(fabs(term.weight)).text);
        g_string_append_printf(text,
                               term.is_logged   ? "ln\u00a0%s"
                               : term.given < 0 ? "(%s)"
                                                : "%s",
                               tutti_format_number(term.given).text);
    }
    g_string_append_printf(text, " %s\u00a0%s", of_classes ? "→" : "=", result);
    return g_string_free(text, FALSE);
}

char *
tutti_ballot_dup_arithmetic(const TuttiBallot *self, guint rule, guint class_index)
{
    const TuttiBallotRule *worked = &self->rules[rule];
    g_autofree char *sum = NULL;
    TuttiFigure result, total;

    if (worked->entry->combiner == tutti_combiner_find("median"))
        return dup_median(self, worked);
    result = tutti_format_number(worked->sums != NULL ? worked->sums[class_index] : worked->value);
    if (stack_of(self, rule) != NULL)
        return dup_stacked(self, rule, class_index, result.text);
    sum = dup_weighted_sum(self, worked, class_index);
    total =
        tutti_format_number(tutti_weights_total(worked->weights, self->comparison->voters->len));
    if (worked->sums == NULL && strcmp(total.text, "1") != 0)
        return g_strdup_printf("(%s) / %s =\u00a0%s", sum, total.text, result.text);
    if (*sum == '\0' || strcmp(sum, result.text) == 0)
        return g_strdup(result.text);
    return g_strdup_printf("%s =\u00a0%s", sum, result.text);
}

GArray *
tutti_ballot_dup_classes(const TuttiBallot *self, guint limit)
{
    const TuttiTarget *target = self->comparison->target;
    const TuttiVoters *voters = &self->comparison->votes;
    g_autofree double *claims = g_new0(double, target->n_classes);
    GArray *classes = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint k = 0; k < target->n_classes; k++) {
        for (guint voter = 0; voter < voters->n_voters; voter++) {
            const TuttiPredictions *given = voters->of[voter];

            claims[k] += (tutti_predictions_probability(given, self->position, k) +
                          (given->labels[self->position] == (gint32)k)) /
                         voters->n_voters;
        }
        for (guint i = 0; i < self->n_rules; i++)
            claims[k] += 3 * (self->rules[i].winner == (gint32)k);
        if (target->classes[self->position] == (gint32)k)
            claims[k] = INFINITY;
    }
    for (guint i = 0; i < MIN(limit, target->n_classes); i++)
        claims[tutti_most_probable(claims, target->n_classes)] = -1;
    for (guint k = 0; k < target->n_classes; k++) {
        if (claims[k] < 0)
            g_array_append_val(classes, k);
    }
    return classes;
}

static gboolean
differ(const TuttiPredictions *a, const TuttiPredictions *b, gsize position)
{
    if (a->n_classes > 0)
        return a->labels[position] != b->labels[position];
    return fabs(a->values[position] - b->values[position]) > SAME_VALUE * fabs(a->values[position]);
}

double
tutti_rules_spread(const TuttiComparison *comparison, gsize position)
{
    double low = INFINITY, high = -INFINITY;

    for (guint rule = 0; rule < comparison->combined->len; rule++) {
        low = MIN(low, answers_of(comparison, rule)->values[position]);
        high = MAX(high, answers_of(comparison, rule)->values[position]);
    }
    return high - low;
}

/* The high half of a spread's key orders it to six digits, and leaves room for the position. */
static void
rank_by_spread(const TuttiComparison *comparison, guint32 *positions, gsize count)
{
    g_autofree guint64 *keys = g_new(guint64, count);

    for (gsize i = 0; i < count; i++)
        keys[i] = tutti_sort_key(-tutti_rules_spread(comparison, positions[i])) >> 32 << 32 |
                  positions[i];
    tutti_sort_keys(keys, count);
    for (gsize i = 0; i < count; i++)
        positions[i] = (guint32)keys[i];
}

GArray *
tutti_disagreements_new(const TuttiComparison *comparison)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint32 position = 0; position < comparison->n_rows; position++) {
        for (guint rule = 1; rule < comparison->combined->len; rule++) {
            if (differ(answers_of(comparison, 0), answers_of(comparison, rule), position)) {
                g_array_append_val(positions, position);
                break;
            }
        }
    }
    if (comparison->target->task == TUTTI_TASK_REGRESSION)
        rank_by_spread(comparison, (guint32 *)positions->data, positions->len);
    return positions;
}

gsize
tutti_entries_count_differences(const TuttiEntry *a, const TuttiEntry *b)
{
    gsize count = 0;

    for (gsize position = 0; position < a->member->predictions.n_rows; position++)
        count += differ(&a->member->predictions, &b->member->predictions, position);
    return count;
}
