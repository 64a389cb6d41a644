#include "charts/lessons/playground.h"

#include "engine/base/memo.h"
#include "present/findings-ensembles.h"

typedef struct {
    TuttiSketch sketch;
    TuttiMemo *memo;
} State;

static void
state_free(gpointer self)
{
    tutti_memo_free(((State *)self)->memo);
    g_free(self);
}

GBytes *
tutti_playground_state_new(const TuttiSketch *sketch)
{
    State *self = g_new(State, 1);

    *self = (State){*sketch, tutti_memo_new()};
    return g_bytes_new_with_free_func(self, sizeof *self, state_free, self);
}

static gpointer
train(gconstpointer sketch, const TuttiRun *run, GError **error)
{
    return tutti_playground_new(sketch, run, error);
}

const TuttiPlayground *
tutti_playground_state_get(gconstpointer state, const TuttiRun *run, GError **error)
{
    const State *self = state;

    return tutti_memo_get(self->memo, "playground", train, &self->sketch,
                          (GDestroyNotify)tutti_playground_free, run, error);
}

TuttiInk
tutti_player_ink(const TuttiPlayground *playground, TuttiPlayer player)
{
    const TuttiCombiner *combiner = playground->players[player].combiner;

    return combiner != NULL ? tutti_combiner_ink(combiner) : tutti_series_ink(player);
}

const char *
tutti_playground_print_error(TuttiChart *chart, const TuttiPlayground *playground, double error)
{
    TuttiMeasure measure = playground->is_curve ? TUTTI_MEASURE_MSE : TUTTI_MEASURE_SHARE_WRONG;

    return tutti_chart_print(chart, "%s", tutti_measure_format(measure, error).text);
}
