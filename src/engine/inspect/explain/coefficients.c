#include "engine/inspect/explain/coefficients.h"

#include "engine/base/error.h"
#include "engine/learners/linear-model.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TuttiCoefficient coefficient;
    double spread; /* Of its term over the rows. */
} Ranked;

static int
compare_spreads(gconstpointer a, gconstpointer b)
{
    double first = ((const Ranked *)a)->spread, second = ((const Ranked *)b)->spread;

    return (first < second) - (first > second);
}

/* A number's only slot is for being missing, and counts from the column's mean. */
static void
add_group(GArray *ranked, const TuttiSlotGroup *group, const double *of_slot, double factor,
          const TuttiFeature *feature, TuttiRows rows)
{
    g_autofree double *shares = g_new0(double, group->n_codes);
    double mean = 0;

    for (gsize i = 0; i < rows.n; i++) {
        double code = tutti_feature_at(feature, tutti_rows_at(rows, i));

        shares[isnan(code)              ? 0
               : feature->codes != NULL ? (gsize)code + 1
                                        : 1] += 1 / (double)rows.n;
    }
    for (guint i = 0; feature->codes != NULL && i < group->n_codes; i++)
        mean += group->slots[i] >= 0 ? shares[i] * of_slot[group->slots[i]] : 0;
    for (guint i = 0; i < group->n_codes; i++) {
        double value = group->slots[i] >= 0 ? factor * (of_slot[group->slots[i]] - mean) : 0;
        Ranked own = {{group->feature, FALSE, (gint32)i - 1, value, value},
                      fabs(value) * sqrt(shares[i])};

        if (group->slots[i] >= 0)
            g_array_append_val(ranked, own);
    }
}

GArray *
tutti_coefficients_new(const TuttiModel *model, guint output, const TuttiDataset *dataset,
                       TuttiRows rows, GError **error)
{
    const TuttiLinear *linear = (const TuttiLinear *)model;
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    const TuttiEncoder *encoder;
    const double *terms;
    GArray *coefficients;
    double factor;

    if (model->klass != &tutti_linear_class) {
        tutti_fail(error, TUTTI_ERROR_INPUT, _("Only a linear model has coefficients."));
        return NULL;
    }
    encoder = linear->encoder;
    terms = tutti_linear_find_terms(linear, output, &factor) + 1;
    for (guint j = 0; j < encoder->n_numbers; j++) {
        double effect = factor * terms[j];
        Ranked own = {{encoder->axes[j].feature, TRUE, 0, effect * encoder->axes[j].scale, effect},
                      fabs(effect)};

        g_array_append_val(ranked, own);
    }
    for (guint g = 0; g < encoder->n_groups; g++)
        add_group(ranked, &encoder->groups[g], terms + encoder->n_numbers, factor,
                  &dataset->features[encoder->groups[g].feature], rows);
    g_array_sort(ranked, compare_spreads);
    coefficients = g_array_new(FALSE, FALSE, sizeof(TuttiCoefficient));
    for (guint i = 0; i < ranked->len; i++)
        g_array_append_val(coefficients, g_array_index(ranked, Ranked, i).coefficient);
    return coefficients;
}
