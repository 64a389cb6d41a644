#include "engine/analysis/changes/changed-join.h"

static TuttiJoin *
ref_whole(TuttiJoin *join)
{
    return tutti_join_ref(join->whole != NULL ? join->whole : join);
}

TuttiJoin *
tutti_analysis_preview_changes(const TuttiAnalysis *self, TuttiSettings *settings)
{
    if (settings->test != self->settings->test ||
        tutti_settings_get_rows(settings, FALSE) != tutti_settings_get_rows(self->settings, FALSE))
        return NULL;
    for (guint i = 0; i < settings->changes->len; i++) {
        const TuttiChange *change = settings->changes->pdata[i];

        if (change->table != NULL &&
            change->table != tutti_settings_get_rows(settings, change->in_test))
            return NULL;
    }

    TuttiAnalysis draft = {.settings = settings,
                           .join = ref_whole(self->join),
                           .training_join = ref_whole(self->training_join)};

    if (!tutti_analysis_apply_changes(&draft, NULL))
        g_clear_pointer(&draft.join, tutti_join_unref);
    tutti_join_unref(draft.training_join);
    return draft.join;
}
