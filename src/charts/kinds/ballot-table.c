#include "charts/kinds/ballot-table.h"

#include "charts/kinds/kinds.h"
#include "charts/layers/table.h"

#define MOST_CLASSES 4
#define DECIMALS 3
/* The intercept, the sum, and the answer where that is not the sum. */
#define MOST_EXTRA_ROWS 3

typedef struct {
    TuttiChart *chart;
    const TuttiBallot *ballot;
    guint rule;
    const GArray *classes; /* Empty for numbers, which have one column. */
    gboolean has_weights;  /* They are the first column. */
    guint n_rows, n_columns;
    const char **rows;
    TuttiTextCell *cells;
} Sheet;

/* Shares and votes are rounded to the same place, so that their columns add up by eye. */
static const char *
print(const Sheet *self, double value, gboolean is_amount)
{
    double scale = pow(10, DECIMALS);

    return tutti_chart_print(self->chart, "%s",
                             tutti_format_number(is_amount || fabs(value) > scale
                                                     ? value
                                                     : round(value * scale) / scale + 0.0)
                                 .text);
}

static TuttiTextCell
make_cell(const Sheet *self, double value)
{
    return (TuttiTextCell){value, print(self, value, self->classes->len == 0), .faint = value == 0};
}

static guint
class_at(const Sheet *self, guint column)
{
    return self->classes->len > 0 ? g_array_index(self->classes, guint, column - self->has_weights)
                                  : 0;
}

/* `weight` is NaN where the row has none. */
static TuttiTextCell *
add_row(Sheet *self, const char *name, double weight)
{
    TuttiTextCell *cells = &self->cells[(gsize)self->n_rows * self->n_columns];

    self->rows[self->n_rows++] = name;
    if (!isnan(weight))
        cells[0] = (TuttiTextCell){weight, print(self, weight, FALSE), .faint = weight == 0};
    return cells;
}

static void
add_voter(Sheet *self, guint voter)
{
    const TuttiCombiner *combiner = self->ballot->rules[self->rule].entry->combiner;
    double weight = tutti_ballot_term(self->ballot, self->rule, voter, 0).weight;
    TuttiTextCell *cells =
        add_row(self, tutti_entry_title(self->ballot->comparison->voters->pdata[voter]), weight);

    for (guint column = self->has_weights; column < self->n_columns; column++) {
        TuttiBallotTerm term =
            tutti_ballot_term(self->ballot, self->rule, voter, class_at(self, column));

        cells[column] = make_cell(self, term.product);
        if (self->has_weights && weight != 1 && combiner->tally != TUTTI_TALLY_VOTES)
            cells[column].working =
                tutti_chart_print(self->chart, term.is_logged ? "%s × ln %s" : "%s × %s",
                                  cells[0].text, make_cell(self, term.given).text);
    }
}

/* `offset` is that of a figure in TuttiBallotTotal. The row that decides has its winner marked. */
static void
add_total(Sheet *self, const char *name, double weight, gsize offset, gboolean decides)
{
    TuttiTextCell *cells = add_row(self, name, weight);
    gint32 winner = self->ballot->rules[self->rule].winner;

    for (guint column = self->has_weights; column < self->n_columns; column++) {
        guint k = class_at(self, column);
        TuttiBallotTotal total = tutti_ballot_total(self->ballot, self->rule, k);

        cells[column] = make_cell(self, G_STRUCT_MEMBER(double, &total, offset));
        cells[column].marked = decides && (winner < 0 || winner == (gint32)k);
    }
}

/* Returns how many rows stand under the line. */
static guint
add_totals(Sheet *self)
{
    TuttiBallotTotal total = tutti_ballot_total(self->ballot, self->rule, 0);
    gboolean is_stack = !isnan(total.intercept), of_classes = self->classes->len > 0;
    const char *weights = print(self, total.weight, FALSE), *answer = NULL;

    if (!self->has_weights)
        answer = tutti_entry_title(self->ballot->rules[self->rule].entry);
    else if (is_stack && of_classes)
        answer = _("Probability");
    else if (!is_stack && !of_classes && !g_str_equal(weights, "1"))
        /* Translators: a weighted sum, divided by the sum of the weights. */
        answer = tutti_chart_print(self->chart, _("Sum ÷ %s"), weights);

    if (is_stack)
        add_total(self, _("Intercept"), NAN, offsetof(TuttiBallotTotal, intercept), FALSE);
    if (self->has_weights)
        add_total(self, _("Sum"), total.weight, offsetof(TuttiBallotTotal, sum), answer == NULL);
    if (answer != NULL)
        add_total(self, answer, NAN, offsetof(TuttiBallotTotal, answer), TRUE);
    return self->has_weights + (answer != NULL);
}

void
tutti_chart_add_ballot_table(TuttiChart *chart, const TuttiBallot *ballot, guint rule)
{
    const TuttiTarget *target = ballot->comparison->target;
    guint n_voters = ballot->comparison->voters->len, n_totals;
    g_autoptr(GArray) classes = tutti_ballot_dup_classes(ballot, MOST_CLASSES);
    gboolean has_weights = !isnan(tutti_ballot_total(ballot, rule, 0).weight);
    guint n_columns = has_weights + MAX(classes->len, 1);
    g_autofree const char **rows = g_new0(const char *, n_voters + MOST_EXTRA_ROWS + 1);
    g_autofree TuttiTextCell *cells =
        g_new0(TuttiTextCell, (gsize)(n_voters + MOST_EXTRA_ROWS) * n_columns);
    const char *columns[MOST_CLASSES + 2] = {_("Weight")};
    Sheet sheet = {chart, ballot, rule, classes, has_weights, 0, n_columns, rows, cells};

    for (guint column = has_weights; column < n_columns; column++)
        columns[column] = classes->len > 0 ? target->class_names[class_at(&sheet, column)]
                          : has_weights    ? _("Weight × prediction")
                                           : _("Prediction");
    for (guint voter = 0; voter < n_voters; voter++)
        add_voter(&sheet, voter);
    n_totals = add_totals(&sheet);
    if (classes->len < target->n_classes)
        tutti_chart_take_caption(chart, g_strdup_printf(_("Classes shown: %1$u of %2$u."),
                                                        classes->len, target->n_classes));
    tutti_chart_add_table(chart, NULL, &(TuttiTextTable){rows, columns, cells, n_totals});
}
