#include "charts/bulk.h"

#include "engine/metrics/sort.h"

#define MOST_SAMPLED 2048
#define FEWEST_VALUES 5
/* Nothing is cut off that lies within this share of the bulk's width from it. */
#define TOLERANCE 0.5
/* The ends of a few values lie farther out by chance, so each adds this over their number. */
#define FEW_VALUES_TOLERANCE 30.0
/* A model is wild where it would stretch the axis so many times. */
#define WILD_STRETCH 5

typedef struct {
    TuttiInk ink;
    TuttiRange range;
} Model;

static double
get_width(TuttiRange range)
{
    return range.high - range.low;
}

static TuttiRange
widen(TuttiRange range, double share)
{
    return (TuttiRange){range.low - share * get_width(range),
                        range.high + share * get_width(range)};
}

/* `range`, grown to each end of `whole` that is near it. */
static TuttiRange
take_in_near_ends(TuttiRange range, TuttiRange whole)
{
    TuttiRange near = widen(range, TOLERANCE);

    if (!(get_width(range) > 0))
        return whole;
    return (TuttiRange){whole.low >= near.low ? whole.low : range.low,
                        whole.high <= near.high ? whole.high : range.high};
}

TuttiRange
tutti_bulk_of_values(const double *values, gsize n)
{
    double sample[MOST_SAMPLED];
    gsize n_sampled = 0, n_trimmed;
    TuttiRange middle;

    for (gsize i = 0; i < n; i += n / MOST_SAMPLED + 1)
        if (isfinite(values[i]))
            sample[n_sampled++] = values[i];
    if (n_sampled < FEWEST_VALUES)
        return tutti_range_of(values, n, TUTTI_RANGE_ALL);
    qsort(sample, n_sampled, sizeof *sample, tutti_compare_doubles);
    n_trimmed = MAX(n_sampled / 100, 1);
    middle = (TuttiRange){sample[n_trimmed], sample[n_sampled - 1 - n_trimmed]};
    return tutti_range_of(values, n,
                          get_width(middle) > 0 && get_width(middle) < TUTTI_LARGEST
                              ? widen(middle, TOLERANCE + FEW_VALUES_TOLERANCE / (double)n_sampled)
                              : TUTTI_RANGE_ALL);
}

static void
reach(TuttiLayer *self, int axis, TuttiRange range)
{
    TuttiScale *scale = tutti_plot_get_scale(self->plot, axis);

    scale->low = fmin(scale->low, range.low);
    scale->high = fmax(scale->high, range.high);
}

void
tutti_layer_include(TuttiLayer *self, int axis, const double *values, gsize n)
{
    TuttiScale *scale = tutti_plot_get_scale(self->plot, axis);

    if (values == NULL || scale->axis.min < scale->axis.max) {
        tutti_scale_include_all(scale, values, n);
        return;
    }
    reach(self, axis, tutti_range_of(values, n, TUTTI_RANGE_ALL));
    if (!self->style.far)
        self->bulk[axis] = tutti_range_unite(self->bulk[axis], tutti_bulk_of_values(values, n));
}

void
tutti_layer_include_interval(TuttiLayer *self, int axis, const double interval[2])
{
    self->interval[axis] = tutti_range_of(interval, 2, TUTTI_RANGE_ALL);
    reach(self, axis, self->interval[axis]);
}

static void
add_to_model(GArray *models, TuttiInk ink, TuttiRange range)
{
    guint i = 0;

    while (i < models->len && g_array_index(models, Model, i).ink != ink)
        i++;
    if (i == models->len)
        g_array_append_val(models, ((Model){ink, range}));
    g_array_index(models, Model, i).range =
        tutti_range_unite(g_array_index(models, Model, i).range, range);
}

/* The models join in the order of how little they stretch `range`, up to the first that is wild.
 * Until half have joined it may be narrow by chance, so its distance from zero counts as width. */
static TuttiRange
add_tame_models(TuttiRange range, GArray *models)
{
    for (guint n = models->len, n_joined = 0; n_joined < n; n_joined++) {
        double width = get_width(range);
        TuttiRange next = TUTTI_RANGE_ALL;
        guint tamest = 0;

        for (guint i = 0; i < models->len; i++) {
            TuttiRange joined = tutti_range_unite(range, g_array_index(models, Model, i).range);

            if (i == 0 || get_width(joined) < get_width(next)) {
                next = joined;
                tamest = i;
            }
        }
        if (2 * n_joined <= n)
            width = fmax(width, fmax(fabs(range.low), fabs(range.high)));
        if (n_joined > 0 && width > 0 && get_width(next) > WILD_STRETCH * width)
            break;
        range = next;
        g_array_remove_index_fast(models, tamest);
    }
    return range;
}

static TuttiRange
add_intervals(TuttiRange range, const GPtrArray *layers, int axis)
{
    TuttiRange most = widen(range, 1), wider = range;

    for (guint i = 0; i < layers->len; i++) {
        const TuttiLayer *layer = layers->pdata[i];
        TuttiRange interval = layer->interval[axis];

        if (interval.low <= interval.high && !layer->style.far &&
            layer->bulk[axis].low >= range.low && layer->bulk[axis].high <= range.high)
            wider = tutti_range_unite(
                wider, (TuttiRange){fmax(interval.low, most.low), fmin(interval.high, most.high)});
    }
    return wider;
}

TuttiRange
tutti_plots_find_bulk(TuttiPlot *const *plots, guint n, int axis)
{
    const TuttiAxis *kind = &tutti_plot_get_scale(plots[0], axis)->axis;
    g_autoptr(GArray) models = g_array_new(FALSE, FALSE, sizeof(Model));
    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    TuttiRange range = TUTTI_RANGE_NONE, whole = TUTTI_RANGE_NONE;
    gboolean of_shares;

    for (guint i = 0; i < n; i++) {
        const TuttiScale *scale = tutti_plot_get_scale(plots[i], axis);

        range = tutti_range_unite(range, scale->kept);
        whole = tutti_range_unite(whole, (TuttiRange){scale->low, scale->high});
        g_ptr_array_extend(layers, plots[i]->layers, NULL, NULL);
    }

    /* A model that has nearly all of a whole is a finding, not a fault. */
    of_shares =
        kind->unit == TUTTI_UNIT_PERCENT && kind->from_zero && whole.low >= 0 && whole.high <= 1;
    for (guint i = 0; i < layers->len; i++) {
        const TuttiLayer *layer = layers->pdata[i];

        if (tutti_ink_is_of_model(layer->style.ink) && !of_shares &&
            get_width(layer->bulk[axis]) >= 0)
            add_to_model(models, layer->style.ink, layer->bulk[axis]);
        else
            range = tutti_range_unite(range, layer->bulk[axis]);
    }
    return take_in_near_ends(add_intervals(add_tame_models(range, models), layers, axis), whole);
}
