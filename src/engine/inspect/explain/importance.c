#include "engine/inspect/explain/importance.h"

#include "engine/base/random.h"
#include "engine/inspect/explain/splice.h"
#include "engine/metrics/loss.h"
#include "engine/metrics/quantile.h"

#define NORMAL_95 1.959964

/* Every row is predicted once for each column, from all the columns. */
#define CELLS_PER_ROW_ASKED 40000
#define LEAST_ROWS_SHARE 25

gsize
tutti_importance_count_rows(guint n_columns, gsize most)
{
    double cells = (double)n_columns * n_columns;

    return (gsize)((double)most * CLAMP(CELLS_PER_ROW_ASKED / cells, 1.0 / LEAST_ROWS_SHARE, 1));
}

TuttiImportance *
tutti_importance_begin(const TuttiSchema *schema, const TuttiTarget *target, TuttiRows donors,
                       gsize n_rows, guint n_repeats, guint64 seed)
{
    TuttiImportance *self = g_new0(TuttiImportance, 1);

    *self = (TuttiImportance){tutti_players_make(schema), n_rows,
                              .target = target,           .donors = donors,
                              .n_repeats = n_repeats,     .seed = seed};
    self->by_row = g_new0(double, (self->players.n + 1) * n_rows);
    self->rises = g_new0(double, self->players.n + 1);
    self->margins = g_new0(double, self->players.n + 1);
    return self;
}

/* With two classes each would count the same miss. */
static double
loss_of(const TuttiTarget *target, gsize row, const double *answer)
{
    double sum = 0;

    if (target->n_classes == 0)
        return tutti_squared_error(*answer, target->values[row]);
    for (guint k = target->n_classes == 2; k < target->n_classes; k++)
        sum += tutti_squared_error(answer[k], target->classes[row] == (gint32)k);
    return sum;
}

static guint32
draw_other(TuttiRandom *random, TuttiRows donors, guint32 own)
{
    gsize drawn = donors.n > 1 ? tutti_random_below(random, donors.n - 1) : 0;

    return tutti_rows_at(donors, tutti_rows_at(donors, drawn) == own ? donors.n - 1 : drawn);
}

/* The losses of each row with each player shuffled, and last with none, go to `by_row`. */
gboolean
tutti_importance_add(TuttiImportance *self, const TuttiPredictor *predictor,
                     const TuttiDataset *dataset, TuttiRows rows, const TuttiRun *run,
                     GError **error)
{
    TuttiSplicer splicer = {predictor, dataset, dataset, self->players.of_feature};
    gsize p = self->players.n, n_repeats = self->n_repeats, per_row = (p + 1) * n_repeats;
    gsize batch = MIN(tutti_splicer_batch(&splicer, per_row), rows.n);
    gsize width = tutti_schema_n_outputs(predictor->schema);
    g_autofree TuttiSplice *splices = g_new(TuttiSplice, batch * per_row);

    g_return_val_if_fail(self->n_added + rows.n <= self->n_rows, FALSE);
    for (gsize first = 0; first < rows.n; first += batch) {
        gsize n = MIN(batch, rows.n - first);
        TuttiRun part = tutti_run_part(run, (double)first / (double)rows.n,
                                       (double)(first + n) / (double)rows.n, NULL);
        g_autofree double *answers = NULL;

        for (gsize i = 0; i < n * n_repeats; i++) {
            guint32 row = tutti_rows_at(rows, first + i / n_repeats);
            TuttiRandom random = {
                tutti_seed_derive(self->seed, (guint64)row * n_repeats + i % n_repeats)};
            guint32 donor = draw_other(&random, self->donors, row);

            for (gsize j = 0; j <= p; j++)
                splices[i * (p + 1) + j] = (TuttiSplice){row, donor, j, j + 1};
        }
        answers = tutti_splicer_predict(&splicer, splices, n * per_row, &part, error);
        if (answers == NULL)
            return FALSE;
        for (gsize i = 0; i < n * per_row; i++)
            self->by_row[splices[i].from * self->n_rows + self->n_added + i / per_row] +=
                loss_of(self->target, splices[i].own, answers + i * width) / (double)n_repeats;
        self->n_added += n;
    }
    return TRUE;
}

void
tutti_importance_finish(TuttiImportance *self, const gint32 *groups, gsize n_groups)
{
    gsize n = self->n_rows, n_units = groups != NULL ? n_groups : n, n_filled = 0;
    const double *own = self->by_row + self->players.n * n;
    g_autofree double *sums = g_new0(double, n_units + 1);

    for (gsize i = 0; i < n; i++) {
        self->error += own[i] / (double)n;
        n_filled += sums[groups != NULL ? (gsize)groups[i] : i]++ == 0;
    }
    for (gsize player = 0; player < self->players.n; player++) {
        const double *shuffled = self->by_row + player * n;
        double rise = 0, spread = 0, df = (double)n_filled - 1;

        memset(sums, 0, n_units * sizeof *sums);
        for (gsize i = 0; i < n; i++)
            rise += (shuffled[i] - own[i]) / (double)n;
        for (gsize i = 0; i < n; i++)
            sums[groups != NULL ? (gsize)groups[i] : i] +=
                (shuffled[i] - own[i] - rise) / (double)n;
        for (gsize unit = 0; unit < n_units; unit++)
            spread = hypot(spread, sums[unit]);
        self->rises[player] = rise;
        self->margins[player] =
            df > 0 ? tutti_student_quantile(NORMAL_95, df) * spread * sqrt((df + 1) / df) : NAN;
    }
    self->order = tutti_players_rank(&self->players, self->rises);
    g_clear_pointer(&self->by_row, g_free);
}

void
tutti_importance_free(TuttiImportance *self)
{
    tutti_players_clear(&self->players);
    g_free(self->rises);
    g_free(self->margins);
    g_free(self->order);
    g_free(self->by_row);
    g_free(self);
}
