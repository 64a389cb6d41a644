#include "engine/inference/internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TuttiEntry *
tutti_entry_new(TuttiMember *member, int index)
{
    TuttiEntry *self = g_new0(TuttiEntry, 1);

    self->member = member;
    self->index = index;
    self->against_baseline[0] = self->against_baseline[1] = NAN;
    for (int metric = 0; metric < TUTTI_N_METRICS; metric++)
        self->scores.of[metric] = NAN;
    return self;
}

void
tutti_entry_free(TuttiEntry *self)
{
    tutti_member_unref(self->member);
    g_clear_pointer(&self->combination, tutti_combination_unref);
    g_clear_pointer(&self->rule, tutti_answer_rule_unref);
    g_clear_pointer(&self->held_out, tutti_member_unref);
    g_clear_pointer(&self->influence, tutti_influence_unref);
    g_free(self);
}

const char *
tutti_entry_title(const TuttiEntry *self)
{
    gboolean numbers = self->member->predictions.n_classes == 0;

    if (self->combiner != NULL)
        return _(self->combiner->title);
    if (self->member->source != TUTTI_SOURCE_BASELINE)
        return self->title != NULL ? self->title : self->member->name;
    if (self->index == 0)
        return numbers ? _("Mean baseline") : _("Class-share baseline");
    if (self->index == 2)
        return _("Last value");
    return numbers ? _("Training mean") : _("Training class shares");
}

gboolean
tutti_entry_is_train_mean(const TuttiEntry *self)
{
    return self->member->source == TUTTI_SOURCE_BASELINE && self->index == 1;
}

gboolean
tutti_entry_overflows(const TuttiEntry *self)
{
    return self->member->predictions.n_classes == 0 && !self->member->is_in_sample &&
           !isfinite(self->scores.of[TUTTI_METRIC_MSE]);
}
