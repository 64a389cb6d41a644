#include "engine/learners/trees/boosted-store.h"

#include "engine/base/variant.h"
#include "engine/model/ensemble-variant.h"

#include <math.h>

#define SHARE_TOLERANCE 1e-6
/* Far above any that a round can earn, and too small for their sum to overflow. */
#define MAX_ALPHA 1e6

static const char *const scheme_ids[] = {
    [TUTTI_SCHEME_SAMME] = "samme",
    [TUTTI_SCHEME_R2] = "adaboost-r2",
    [TUTTI_SCHEME_GRADIENT] = "gradient",
    NULL,
};

static const char *const stop_ids[] = {
    [TUTTI_STOP_NONE] = "none",         [TUTTI_STOP_PERFECT] = "perfect",
    [TUTTI_STOP_TOO_WEAK] = "too-weak", [TUTTI_STOP_NO_SPLIT] = "no-split",
    [TUTTI_STOP_HELD_OUT] = "held-out", NULL,
};

static const char *const link_ids[] = {
    [TUTTI_LINK_NONE] = "none",
    [TUTTI_LINK_LOG] = "log",
    [TUTTI_LINK_LOGIT] = "logit",
    NULL,
};

void
tutti_boosted_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiBoosted *self = (const TuttiBoosted *)model;
    gsize n = self->n_rounds;
    g_autofree double *alphas = g_new(double, 3 * n + 1);
    double *errors = alphas + n, *misses = errors + n;

    for (gsize i = 0; i < n; i++) {
        alphas[i] = self->rounds[i].alpha;
        errors[i] = self->rounds[i].error;
        misses[i] = self->rounds[i].largest_miss;
    }
    tutti_variant_put_string(record, "scheme", scheme_ids[self->scheme]);
    tutti_variant_put_string(record, "stop", stop_ids[self->stop]);
    tutti_variant_put_string(record, "link", link_ids[self->link]);
    tutti_variant_put(record, "adds-floats", g_variant_new_boolean(self->adds_floats));
    tutti_variant_put(record, "rate", g_variant_new_double(self->rate));
    tutti_variant_put(record, "classes-present", g_variant_new_uint32(self->n_present));
    tutti_variant_put_array(record, "start", "d", self->start, self->n_scores);
    tutti_variant_put_array(record, "held-out", "u", self->held_out.index, self->held_out.n);
    tutti_variant_put_array(record, "alpha", "d", alphas, n);
    tutti_variant_put_array(record, "error", "d", errors, n);
    tutti_variant_put_array(record, "largest-miss", "d", misses, n);
    tutti_ensemble_store(&self->ensemble, record);
}

int
tutti_boosted_read_scheme(GVariant *record, const TuttiSchema *schema)
{
    int scheme = tutti_variant_read_id(record, "scheme", scheme_ids);

    return scheme == (schema->n_classes > 0 ? TUTTI_SCHEME_R2 : TUTTI_SCHEME_SAMME) ? -1 : scheme;
}

static gboolean
read_start(TuttiBoosted *self, GVariant *record)
{
    g_autofree double *start =
        tutti_variant_dup_bounded(record, "start", self->n_scores, TUTTI_MAX_TREE_SUM);
    double total = 0;

    if (start == NULL)
        return FALSE;
    memcpy(self->start, start, self->n_scores * sizeof *start);
    if (self->scheme != TUTTI_SCHEME_SAMME)
        return TRUE;
    for (guint c = 0; c < self->n_classes; c++)
        total += start[c] >= 0 ? start[c] : NAN;
    return fabs(total - 1) < SHARE_TOLERANCE;
}

static gboolean
read_held_out(TuttiBoosted *self, GVariant *record)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "held-out", "au");
    guint n_rows = 0;

    self->held_out.index = tutti_variant_dup_indices(record, "held-out", G_MAXUINT32, &n_rows);
    self->held_out.n = n_rows;
    return stored == NULL || self->held_out.index != NULL;
}

static gboolean
read_rounds(TuttiBoosted *self, GVariant *record)
{
    gsize n = self->ensemble.n_trees / self->n_trees;
    g_autofree double *alphas = tutti_variant_dup_bounded(record, "alpha", n, MAX_ALPHA);
    g_autofree double *errors = tutti_variant_dup_array(record, "error", "d", n);
    g_autofree double *misses = tutti_variant_dup_array(record, "largest-miss", "d", n);

    if (self->ensemble.n_trees % self->n_trees != 0 || alphas == NULL || errors == NULL ||
        misses == NULL)
        return FALSE;
    self->rounds = g_new(TuttiRound, n);
    self->n_rounds = n;
    for (gsize i = 0; i < n; i++) {
        gboolean has_error = errors[i] >= 0 && errors[i] <= 1;

        if (!(alphas[i] > 0 && misses[i] >= 0) ||
            (self->scheme != TUTTI_SCHEME_GRADIENT && !has_error))
            return FALSE;
        self->rounds[i] =
            (TuttiRound){self->ensemble.trees + i * self->n_trees, alphas[i], errors[i], misses[i]};
    }
    return TRUE;
}

gboolean
tutti_boosted_read(TuttiBoosted *self, GVariant *record, const TuttiSchema *schema)
{
    guint n_classes = self->scheme == TUTTI_SCHEME_SAMME ? self->n_classes : 0;
    int stop = tutti_variant_read_id(record, "stop", stop_ids);

    self->stop = MAX(stop, 0);
    if (self->scheme == TUTTI_SCHEME_GRADIENT) {
        self->link = MAX(tutti_variant_read_id(record, "link", link_ids), 0);
        tutti_variant_read(record, "adds-floats", "b", &self->adds_floats);
    }
    return stop >= 0 && tutti_variant_read(record, "rate", "d", &self->rate) &&
           isfinite(self->rate) &&
           tutti_variant_read(record, "classes-present", "u", &self->n_present) &&
           self->n_present <= self->n_classes && read_start(self, record) &&
           read_held_out(self, record) &&
           tutti_ensemble_restore(&self->ensemble, record, schema, n_classes) &&
           read_rounds(self, record);
}
