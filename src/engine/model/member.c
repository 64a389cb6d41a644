#include "engine/model/member.h"

#include "engine/base/memory.h"

#include <math.h>

TuttiMember *
tutti_member_new(const char *name, TuttiSource source, gsize n_rows, guint n_classes,
                 gboolean with_probabilities)
{
    TuttiMember *self = g_atomic_rc_box_new0(TuttiMember);
    TuttiPredictions *predictions = &self->predictions;

    self->name = g_strdup(name);
    self->source = source;
    predictions->n_rows = n_rows;
    predictions->n_classes = n_classes;
    if (n_classes == 0) {
        predictions->values = g_new(double, MAX(n_rows, 1));
        for (gsize row = 0; row < n_rows; row++)
            predictions->values[row] = NAN;
        return self;
    }
    predictions->labels = g_new(gint32, MAX(n_rows, 1));
    memset(predictions->labels, -1, n_rows * sizeof *predictions->labels);
    if (with_probabilities)
        predictions->probabilities = tutti_memory_prefer_large_pages(
            g_new0(double, MAX(n_rows, 1) * n_classes), n_rows * n_classes * sizeof(double));
    return self;
}

TuttiMember *
tutti_member_select(const TuttiMember *self, const guint32 *rows, gsize n_rows)
{
    const TuttiPredictions *from = &self->predictions;
    gsize n_classes = from->n_classes;
    TuttiMember *part =
        tutti_member_new(self->name, self->source, n_rows, n_classes, from->probabilities != NULL);
    TuttiPredictions *to = &part->predictions;

    part->is_in_sample = self->is_in_sample;
    to->shares = g_memdup2(from->shares, n_classes * sizeof *from->shares);
    for (gsize i = 0; i < n_rows; i++) {
        if (n_classes == 0)
            to->values[i] = from->values[rows[i]];
        else
            to->labels[i] = from->labels[rows[i]];
        for (gsize k = 0; from->probabilities != NULL && k < n_classes; k++)
            to->probabilities[i * n_classes + k] = from->probabilities[rows[i] * n_classes + k];
    }
    return part;
}

const char *
tutti_source_id(TuttiSource source)
{
    static const char *const ids[] = {"baseline", "imported", "trained", "combined"};

    return ids[source];
}

TuttiMember *
tutti_member_ref(TuttiMember *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_member(gpointer data)
{
    TuttiMember *self = data;

    g_free(self->name);
    g_free(self->predictions.values);
    g_free(self->predictions.labels);
    g_free(self->predictions.probabilities);
    g_free(self->predictions.shares);
}

void
tutti_member_unref(TuttiMember *self)
{
    g_atomic_rc_box_release_full(self, clear_member);
}
