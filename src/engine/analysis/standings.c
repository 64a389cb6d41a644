#include "engine/analysis/standings.h"

struct TuttiStandings {
    char *question;
    TuttiMetric metric;
    GHashTable *scores; /* An entry's name to double. */
};

/* All that decides what a score measures, as text. */
static char *
dup_question(const TuttiAnalysis *analysis)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = comparison->target;
    TuttiCosts costs = comparison->metric == TUTTI_METRIC_COST ? target->costs : (TuttiCosts){0};

    return g_strdup_printf("%d %u %d %a %a %s", comparison->metric, target->n_classes,
                           target->first_is_positive, costs.miss, costs.false_alarm, target->name);
}

TuttiStandings *
tutti_standings_new(const TuttiAnalysis *analysis)
{
    const TuttiComparison *comparison = analysis->comparison;
    TuttiStandings *self = g_atomic_rc_box_new(TuttiStandings);

    *self = (TuttiStandings){dup_question(analysis), comparison->metric,
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    for (guint i = 0; comparison->baseline != NULL && i < comparison->entries->len; i++) {
        const TuttiEntry *entry = comparison->entries->pdata[i];

        g_hash_table_insert(self->scores, g_strdup(entry->member->name),
                            g_memdup2(&entry->scores.of[self->metric], sizeof(double)));
    }
    return self;
}

gboolean
tutti_standings_compare_with(const TuttiStandings *self, const TuttiAnalysis *analysis)
{
    g_autofree char *question = dup_question(analysis);

    return self != NULL && analysis->comparison->baseline != NULL &&
           g_str_equal(self->question, question);
}

double
tutti_standings_get_move(const TuttiStandings *self, const TuttiEntry *entry)
{
    const double *before = g_hash_table_lookup(self->scores, entry->member->name);

    return before != NULL ? entry->scores.of[self->metric] - *before : NAN;
}

TuttiStandings *
tutti_standings_ref(TuttiStandings *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
standings_clear(gpointer data)
{
    TuttiStandings *self = data;

    g_free(self->question);
    g_hash_table_unref(self->scores);
}

void
tutti_standings_unref(TuttiStandings *self)
{
    g_atomic_rc_box_release_full(self, standings_clear);
}
