#include "engine/inspect/explain/importance.h"

#include "engine/base/random.h"
#include "engine/data/rows.h"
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

/* The row as it is, then with each player shuffled. A donor with the row's own value changes
 * nothing and is left out, which saves most of the work on columns of few values. */
static void
list_splices(const TuttiImportance *self, const TuttiDataset *dataset, guint32 row, GArray *splices)
{
    guint p = self->players.n;
    g_autofree gboolean *differs = g_new(gboolean, p + 1);

    g_array_append_vals(splices, &(TuttiSplice){row, row, p, p + 1}, 1);
    for (guint repeat = 0; repeat < self->n_repeats; repeat++) {
        TuttiRandom random = {
            tutti_seed_derive(self->seed, (guint64)row * self->n_repeats + repeat)};
        guint32 donor = draw_other(&random, self->donors, row);

        memset(differs, 0, (p + 1) * sizeof *differs);
        for (guint f = 0; f < dataset->n_features; f++)
            differs[self->players.of_feature[f]] |= tutti_feature_at(&dataset->features[f], row) !=
                                                    tutti_feature_at(&dataset->features[f], donor);
        for (guint j = 0; j < p; j++)
            if (differs[j])
                g_array_append_vals(splices, &(TuttiSplice){row, donor, j, j + 1}, 1);
    }
}

/* `by_row` gets the rise in each row's loss with each player shuffled, and last its own loss. */
static void
add_losses(TuttiImportance *self, const GArray *splices, const double *answers, gsize width)
{
    double own = 0;

    for (guint i = 0; i < splices->len; i++) {
        const TuttiSplice *splice = &g_array_index(splices, TuttiSplice, i);
        double loss = loss_of(self->target, splice->own, answers + i * width);
        double *losses = self->by_row + splice->from * self->n_rows;

        if (splice->from == self->players.n)
            losses[self->n_added++] = own = loss;
        else
            losses[self->n_added - 1] += (loss - own) / self->n_repeats;
    }
}

gboolean
tutti_importance_add(TuttiImportance *self, const TuttiPredictor *predictor,
                     const TuttiDataset *dataset, TuttiRows rows, const TuttiRun *run,
                     GError **error)
{
    TuttiSplicer splicer = {predictor, dataset, dataset, self->players.of_feature};
    gsize per_row = ((gsize)self->players.n + 1) * self->n_repeats;
    gsize batch = MIN(tutti_splicer_batch(&splicer, per_row), rows.n);

    g_return_val_if_fail(self->n_added + rows.n <= self->n_rows, FALSE);
    for (gsize first = 0; first < rows.n; first += batch) {
        gsize n = MIN(batch, rows.n - first);
        TuttiRun part = tutti_run_part(run, (double)first / (double)rows.n,
                                       (double)(first + n) / (double)rows.n, NULL);
        g_autoptr(GArray) splices = g_array_new(FALSE, FALSE, sizeof(TuttiSplice));
        g_autofree double *answers = NULL;

        for (gsize i = 0; i < n; i++)
            list_splices(self, dataset, tutti_rows_at(rows, first + i), splices);
        answers = tutti_splicer_predict(&splicer, (TuttiSplice *)splices->data, splices->len, &part,
                                        error);
        if (answers == NULL)
            return FALSE;
        add_losses(self, splices, answers, tutti_schema_n_outputs(predictor->schema));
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
        const double *rises = self->by_row + player * n;
        double rise = 0, spread = 0, df = (double)n_filled - 1;

        memset(sums, 0, n_units * sizeof *sums);
        for (gsize i = 0; i < n; i++)
            rise += rises[i] / (double)n;
        for (gsize i = 0; i < n; i++)
            sums[groups != NULL ? (gsize)groups[i] : i] += (rises[i] - rise) / (double)n;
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
