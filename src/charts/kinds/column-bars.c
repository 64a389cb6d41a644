#include "charts/kinds/column-bars.h"

#include "charts/bulk.h"
#include "charts/region.h"
#include "engine/base/sum.h"
#include "engine/inspect/strata.h"
#include "engine/table/summary.h"

#define MOST_BARS 30
#define PLOTS_HEIGHT 330
/* Up to this many times the bulk's range, every value is in a bar. */
#define WILD_RANGE 2

typedef struct {
    gint32 *marks;               /* For each row: its group, then its place in the strata. */
    const TuttiCounted *counted; /* Only while the chart is built. */
    guint n_parts;
    const char **groups, **parts; /* In words. A lone part has none. */
} Bars;

static char *
describe_mark(gconstpointer data, gsize mark)
{
    const Bars *self = data;

    return g_strjoin(", ", self->groups[mark / self->n_parts], self->parts[mark % self->n_parts],
                     NULL);
}

static Bars *
bars_new(TuttiChart *chart, const TuttiCounted *counted, guint n_groups)
{
    Bars *self = tutti_chart_alloc(chart, 1, sizeof *self);

    *self = (Bars){tutti_chart_keep(chart, g_new(gint32, counted->rows.n + 1)), counted,
                   .groups = tutti_chart_alloc(chart, n_groups, sizeof(char *)),
                   .parts = tutti_chart_alloc(chart, TUTTI_MOST_PARTS + 1, sizeof(char *))};
    return self;
}

static TuttiStyle
style_of_part(const TuttiStrata *strata, const TuttiTarget *target, guint part)
{
    if (strata->n_parts == 1)
        return (TuttiStyle){NULL};
    if (part + 1 == strata->n_parts)
        return (TuttiStyle){_("No target"), TUTTI_INK_BASELINE, .pale = TRUE};
    if (strata->classes[part] < 0)
        return (TuttiStyle){_("Other classes"), TUTTI_INK_BASELINE};
    return (TuttiStyle){target->class_names[strata->classes[part]],
                        tutti_class_ink(strata->classes[part])};
}

static TuttiStrata
stratify(Bars *self, TuttiChart *chart, guint n_groups)
{
    const TuttiTarget *target = self->counted->target;
    TuttiStrata strata = tutti_strata(target, self->counted->rows, self->marks, n_groups);

    self->n_parts = strata.n_parts;
    for (guint part = 0; self->n_parts > 1 && part < self->n_parts; part++) {
        TuttiStyle style = style_of_part(&strata, target, part);
        gboolean is_class = part + 1 < self->n_parts && strata.classes[part] >= 0;

        self->parts[part] =
            is_class ? tutti_chart_print(chart, "%s = %s", target->name, style.label) : style.label;
        if (is_class)
            tutti_chart_add_key(chart, &style, TUTTI_GLYPH_PATCH);
    }
    return strata;
}

/* `bar` has the group's place. Its text goes at the end of the stack. */
static void
add_stack(Bars *self, TuttiChart *chart, TuttiPlot *plot, const TuttiStrata *strata, guint group,
          TuttiBar bar)
{
    const gsize *counts = strata->counts + (gsize)group * self->n_parts;
    const char *text = bar.text;
    guint last = self->n_parts - 1;

    while (last > 0 && counts[last] == 0)
        last--;
    for (guint part = 0; part <= last; part++) {
        gsize mark = (gsize)group * self->n_parts + part;
        g_autofree char *description = describe_mark(self, mark);

        if (counts[part] == 0 && part < last)
            continue;
        bar.style = self->counted->are_classes ? bar.style
                                               : style_of_part(strata, self->counted->target, part);
        bar.base += bar.value;
        bar.value = (double)counts[part];
        bar.text = part == last ? text : NULL;
        bar.tip = tutti_chart_print(
            chart, "%s\n%s", description,
            tutti_chart_print(chart, _("Rows: %s"), tutti_format_count(counts[part]).text));
        bar.link = (TuttiRowLink){self->counted->rows, tutti_marks_hold, describe_mark, self, mark};
        tutti_plot_add_bar(plot, &bar);
    }
}

static void
add_scatter(TuttiChart *chart, const TuttiCounted *counted, const TuttiAxis *axis,
            const double *values, const TuttiDistribution *bins, const double *means)
{
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, axis, &(TuttiAxis){counted->target->name});
    double *truths = tutti_chart_keep(chart, g_new(double, counted->rows.n));
    double x[TUTTI_HISTOGRAM_MAX_BINS], y[TUTTI_HISTOGRAM_MAX_BINS];
    guint n_means = 0;

    for (gsize i = 0; i < counted->rows.n; i++)
        truths[i] = counted->target->values[tutti_rows_at(counted->rows, i)];
    for (guint bin = 0; bin < bins->n_bins; bin++) {
        x[n_means] = bins->start + (bin + 0.5) * bins->width;
        y[n_means] = means[bin];
        n_means += !isnan(means[bin]);
    }
    tutti_plot_add_points(
        plot, &(TuttiPoints){
                  {NULL}, counted->rows.n, values, truths, counted->rows.index, .borrowed = TRUE});
    tutti_plot_add_line(
        plot, &(TuttiLine){{tutti_chart_print(chart, _("Mean of %s"), counted->target->name),
                            TUTTI_INK_CONTRAST},
                           n_means,
                           x,
                           y});
    tutti_chart_share_axes(chart, TRUE, FALSE);
    tutti_chart_set_plot_height(chart, PLOTS_HEIGHT);
}

static const char *
describe_bin(TuttiChart *chart, const TuttiAxis *axis, const TuttiDistribution *bins, guint bin)
{
    double from = bins->start + bin * bins->width;
    TuttiScale scale = {*axis, .low = bins->start,
                        .high = bins->start + bins->n_bins * bins->width};

    /* Such bins are centred on whole numbers, and hold one each. */
    if (bins->width == 1 && from != floor(from))
        return tutti_chart_print(chart, "%s = %s", axis->title,
                                 tutti_scale_format(&scale, from + 0.5).text);
    /* Translators: which rows a bar counts: a column's name, and two numbers. */
    return tutti_chart_print(chart, _("%1$s from %2$s to under %3$s"), axis->title,
                             tutti_scale_format(&scale, from).text,
                             tutti_scale_format(&scale, from + bins->width).text);
}

/* Bins that reached the wild values would hold all others in one. Those are made missing in the
 * copy that is returned. */
static double *
tame(const double *values, gsize n)
{
    TuttiRange bulk = tutti_bulk_of_values(values, n),
               whole = tutti_range_of(values, n, TUTTI_RANGE_ALL);
    double *copy = g_memdup2(values, n * sizeof *values);

    for (gsize i = 0; whole.high - whole.low > WILD_RANGE * (bulk.high - bulk.low) && i < n; i++)
        if (values[i] < bulk.low || values[i] > bulk.high)
            copy[i] = NAN;
    return copy;
}

typedef struct {
    gint32 *marks; /* For each row: its dot, or −1. */
    const char *name;
    TuttiUnit unit;
    double *values;
} WildRows;

static char *
describe_wild_row(gconstpointer data, gsize mark)
{
    const WildRows *self = data;

    return g_strdup_printf("%s = %s", self->name,
                           tutti_unit_format(self->unit, self->values[mark]).text);
}

/* Each is a dot at the height of one row, which lists it as a bar would. */
static void
add_wild_rows(TuttiChart *chart, TuttiPlot *plot, const TuttiCounted *counted, const double *values,
              const double *tamed)
{
    WildRows *self;
    g_autofree double *ones = NULL;
    gsize n = 0;

    for (gsize i = 0; i < counted->rows.n; i++)
        n += isnan(tamed[i]) && !isnan(values[i]);
    if (n == 0)
        return;
    ones = g_new(double, n);
    self = tutti_chart_alloc(chart, 1, sizeof *self);
    *self =
        (WildRows){tutti_chart_alloc(chart, counted->rows.n, sizeof(gint32)), plot->x.axis.title,
                   plot->x.axis.unit, tutti_chart_alloc(chart, n, sizeof(double))};
    for (gsize i = 0, dot = 0; i < counted->rows.n; i++) {
        self->marks[i] = -1;
        if (isnan(tamed[i]) && !isnan(values[i])) {
            ones[dot] = 1;
            self->values[dot] = values[i];
            self->marks[i] = (gint32)dot++;
        }
    }
    tutti_plot_add_points(
        plot, &(TuttiPoints){{.far = TRUE},
                             n,
                             self->values,
                             ones,
                             .link = {counted->rows, tutti_marks_hold, describe_wild_row, self}});
}

void
tutti_chart_add_histogram(TuttiChart *chart, const TuttiCounted *counted, TuttiUnit unit,
                          const double *values)
{
    g_autofree double *tamed = tame(values, counted->rows.n);
    TuttiDistribution bins = tutti_distribution(tamed, counted->rows.n);
    double mean = tutti_moments(values, counted->rows.n).mean;
    Bars *self = bars_new(chart, counted, bins.n_bins);
    TuttiAxis axis = {counted->name, .unit = unit};

    for (gsize i = 0; i < counted->rows.n; i++)
        self->marks[i] = tutti_distribution_find_bin(&bins, tamed[i]);

    g_auto(TuttiStrata) strata = stratify(self, chart, bins.n_bins);

    /* A lone bar should not fill the plot. */
    if (bins.n_bins == 1) {
        axis.min = bins.start - 3 * bins.width;
        axis.max = bins.start + 4 * bins.width;
    }
    if (strata.means != NULL)
        add_scatter(chart, counted, &axis, values, &bins, strata.means);

    TuttiPlot *plot =
        tutti_chart_add_plot(chart, NULL, &axis, &(TuttiAxis){_("Rows"), .whole = TRUE});

    for (guint bin = 0; bin < bins.n_bins; bin++) {
        self->groups[bin] = describe_bin(chart, &axis, &bins, bin);
        if (bins.counts[bin] > 0)
            add_stack(
                self, chart, plot, &strata, bin,
                (TuttiBar){.at = bins.start + (bin + 0.5) * bins.width, .thickness = bins.width});
    }
    add_wild_rows(chart, plot, counted, values, tamed);

    /* Beside the target's means, a plain “Mean” could be taken for one of them. */
    const char *label =
        strata.means != NULL
            ? tutti_chart_print(chart, _("Mean of %s"), counted->name)
            : tutti_chart_print(chart, _("Mean, %s"), tutti_unit_format(unit, mean).text);

    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{label, TUTTI_INK_TEXT, 1, .far = TRUE}, TUTTI_RULE_VERTICAL, mean});
}

static int
compare_sizes(gconstpointer a, gconstpointer b, gpointer sizes)
{
    gsize first = ((gsize *)sizes)[*(const guint *)a], second = ((gsize *)sizes)[*(const guint *)b];

    return (first < second) - (first > second);
}

/* The labels that get a bar: those that some row has, or the commonest of them. */
static GArray *
choose_labels(TuttiChart *chart, gsize *sizes, guint n_labels)
{
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint label = 0; label < n_labels; label++)
        if (sizes[label] > 0)
            g_array_append_val(shown, label);
    if (shown->len <= MOST_BARS)
        return shown;
    g_array_sort_with_data(shown, compare_sizes, sizes);
    tutti_chart_set_subtitle(
        chart,
        g_dngettext(GETTEXT_PACKAGE, "The %1$u commonest of %2$s different value.",
                    "The %1$u commonest of %2$s different values.", shown->len),
        MOST_BARS, tutti_format_count(shown->len).text);
    return g_array_set_size(shown, MOST_BARS);
}

static void
add_means(Bars *self, TuttiChart *chart, const TuttiAxis *labels, const TuttiStrata *strata)
{
    TuttiAxis axis = {tutti_chart_print(chart, _("Mean of %s"), self->counted->target->name)};
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &axis, labels);

    for (guint group = 0; group < strata->n_groups; group++)
        tutti_plot_add_bar(plot, &(TuttiBar){{.ink = TUTTI_INK_CONTRAST},
                                             group,
                                             strata->means[group],
                                             .text = tutti_format_number(strata->means[group]).text,
                                             .dot = TRUE,
                                             .link = {self->counted->rows, tutti_marks_hold,
                                                      describe_mark, self, group}});
    tutti_chart_share_axes(chart, FALSE, TRUE);
}

void
tutti_chart_add_counts(TuttiChart *chart, const TuttiCounted *counted, const gint32 *codes,
                       char *const *labels, guint n_labels)
{
    /* These two go by the code plus one. */
    g_autofree gsize *sizes = g_new0(gsize, n_labels + 1);
    g_autofree gint32 *groups =
        memset(g_new(gint32, n_labels + 1), -1, (n_labels + 1) * sizeof *groups);
    const char *names[MOST_BARS + 1] = {NULL};
    TuttiAxis axis = {.categories = names};

    for (gsize i = 0; i < counted->rows.n; i++)
        sizes[codes[i] + 1]++;

    g_autoptr(GArray) shown = choose_labels(chart, sizes + 1, n_labels);
    Bars *self = bars_new(chart, counted, shown->len);

    for (guint group = 0; group < shown->len; group++) {
        groups[g_array_index(shown, guint, group) + 1] = (gint32)group;
        names[group] = labels[g_array_index(shown, guint, group)];
        self->groups[group] = tutti_chart_print(chart, "%s = %s", counted->name, names[group]);
    }
    for (gsize i = 0; i < counted->rows.n; i++)
        self->marks[i] = groups[codes[i] + 1];

    g_auto(TuttiStrata) strata = stratify(self, chart, shown->len);
    TuttiPlot *plot =
        tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Rows"), .whole = TRUE}, &axis);

    for (guint group = 0; group < shown->len; group++) {
        guint label = g_array_index(shown, guint, group);
        gsize size = sizes[label + 1];
        const char *text = tutti_chart_print(
            chart, strata.means != NULL ? "%s" : "%s  (%s)", tutti_format_count(size).text,
            tutti_format_percent((double)size / (double)(counted->rows.n - sizes[0])).text);

        add_stack(self, chart, plot, &strata, group,
                  (TuttiBar){{.ink = tutti_class_ink(label)}, group, .text = text});
    }
    if (strata.means != NULL)
        add_means(self, chart, &axis, &strata);
}
