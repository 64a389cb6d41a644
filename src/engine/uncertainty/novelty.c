#include "engine/uncertainty/novelty.h"

#include "engine/base/random.h"
#include "engine/table/twins.h"
#include "engine/uncertainty/conformal.h"
#include "engine/uncertainty/drift.h"
#include "engine/validation/past.h"

/* The share of ordinary rows that may be out of range by chance, over all columns. */
#define CHANCE_MARKS 0.01
#define SAMPLED_ROWS 5000
#define SECONDS_PER_DAY 86400

/* A column that the models learn from. */
typedef struct {
    const TuttiFeature *trained; /* Borrowed only while the rows are being marked. */
    const TuttiFeature *feature; /* Of the new rows. */
    const TuttiColumn *column;
    gboolean is_time;
    TuttiProfile profile;
    double distance;
} Watched;

static void
watched_clear(gpointer data)
{
    tutti_profile_clear(&((Watched *)data)->profile);
}

/* A TuttiReasonKind, or -1. */
static inline int
find_fault(const Watched *self, gsize row)
{
    const TuttiProfile *profile = &self->profile;

    if (self->feature->numbers != NULL) {
        double value = self->feature->numbers[row];

        if (value < profile->limits[0] || value > profile->limits[1])
            return TUTTI_REASON_OUT_OF_RANGE;
        return isnan(value) && !profile->has_gaps ? TUTTI_REASON_GAP : -1;
    }

    gint32 code = self->feature->codes[row];

    if (code >= 0 && profile->counts[code] > 0)
        return -1;
    if (code < 0 && tutti_column_is_missing(self->column, row))
        return profile->has_gaps ? -1 : TUTTI_REASON_GAP;
    return profile->is_open ? -1 : TUTTI_REASON_NEW_CATEGORY;
}

/* New rows are expected to be later. Only a time that is further off than training was long, as a
 * mistyped year is, counts as out of range. */
static void
allow_for_time(TuttiProfile *profile, TuttiDatePart part)
{
    double span = part <= TUTTI_DATE_DAYS ? profile->max - profile->min : INFINITY;

    profile->is_open = TRUE;
    profile->limits[0] = fmin(profile->limits[0], profile->min - span);
    profile->limits[1] = fmax(profile->limits[1], profile->max + span);
}

static int
compare_distances(gconstpointer a, gconstpointer b)
{
    double first = (*(Watched *const *)a)->distance, second = (*(Watched *const *)b)->distance;

    return (first < second) - (first > second);
}

static void
list_drifted(TuttiNovelty *self, double limit)
{
    for (guint i = 0; i < self->watched->len; i++)
        if (g_array_index(self->watched, Watched, i).distance > limit)
            g_ptr_array_add(self->drifted, &g_array_index(self->watched, Watched, i));
    g_ptr_array_sort(self->drifted, compare_distances);
    for (guint i = 0; i < self->drifted->len; i++)
        self->drifted->pdata[i] = ((Watched *)self->drifted->pdata[i])->column->name;
}

static void
mark_rows(Watched watched, gsize n_rows, guint8 *marked)
{
    for (gsize row = 0; row < n_rows; row++) {
        if (find_fault(&watched, row) >= 0) {
#pragma omp atomic write
            marked[row] = TRUE;
        }
    }
}

static void
list_columns(TuttiNovelty *self, const TuttiPlan *plan)
{
    const TuttiSchema *schema = plan->schema;
    const TuttiTable *table = self->fresh->table;
    g_autofree int *twins = tutti_find_named_twins((const char *const *)schema->columns, table);
    int order = plan->choice.kind == TUTTI_VALIDATION_ORDERED ? plan->choice.column : -1;

    for (guint i = 0; i < schema->n_features; i++) {
        guint column = schema->features[i].column;
        Watched each = {&plan->train->features[i], &self->fresh->features[i],
                        &table->columns[twins[column]],
                        schema->features[i].date_part != TUTTI_DATE_NONE || (int)column == order};

        /* The first part of a date stands for its column. Earlier targets are not the user's. */
        if ((i == 0 || schema->features[i - 1].column != column) &&
            (plan->past == NULL || column < plan->n_columns))
            g_array_append_val(self->watched, each);
    }
}

static gboolean
watch_columns(TuttiNovelty *self, const TuttiPlan *plan, const TuttiRun *run, GError **error)
{
    gsize n_rows = self->fresh->n_rows;
    guint n_columns = self->watched->len;
    g_auto(TuttiSplit) whole = tutti_plan_whole(plan);
    g_auto(TuttiSample) trained = tutti_sample_rows(whole.train, SAMPLED_ROWS, plan->seed);
    g_auto(TuttiSample) fresh =
        tutti_sample_rows((TuttiRows){.n = n_rows}, SAMPLED_ROWS, tutti_seed_derive(plan->seed, 1));
    double limit =
        tutti_drift_limit(plan, trained.rows.n, self->fresh->table, fresh.rows.n, n_columns);

    /* One day always differs from a whole year. */
    if (plan->folds != NULL && plan->folds->ordered &&
        n_rows * plan->folds->n_folds < whole.train.n)
        limit = 1;

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads_for(run, (n_rows + whole.train.n) * n_columns))
    for (guint i = 0; i < n_columns; i++) {
        Watched *each = &g_array_index(self->watched, Watched, i);

        if (tutti_run_is_cancelled(run))
            continue;
        each->profile = tutti_profile_measure(each->trained, whole.train, trained.rows,
                                              CHANCE_MARKS / n_columns);
        if (each->is_time)
            allow_for_time(&each->profile, each->trained->date_part);
        else if (limit < 1)
            each->distance = tutti_drift_distance(&each->profile, each->trained, trained.rows,
                                                  each->feature, fresh.rows);
        mark_rows(*each, n_rows, self->marked);
    }
    list_drifted(self, limit);
    return tutti_run_check(run, error);
}

static gboolean
is_negative(const TuttiNovelty *self, gsize row)
{
    return self->answers != NULL && self->answers->predictions.values[row] < 0;
}

TuttiNovelty *
tutti_novelty_new(const TuttiPlan *plan, TuttiDataset *fresh, const TuttiTarget *target,
                  TuttiMember *answers, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiNovelty) self = g_new0(TuttiNovelty, 1);
    gsize n_rows = answers->predictions.n_rows;

    self->marked = g_new0(guint8, n_rows);
    self->drifted = g_ptr_array_new();
    self->watched = g_array_new(FALSE, FALSE, sizeof(Watched));
    g_array_set_clear_func(self->watched, watched_clear);
    self->fresh = fresh != NULL ? tutti_dataset_ref(fresh) : NULL;
    self->answers = tutti_target_least(target) == 0 ? tutti_member_ref(answers) : NULL;
    if (fresh != NULL)
        list_columns(self, plan);
    if (self->watched->len > 0 && !watch_columns(self, plan, run, error))
        return NULL;
    if (fresh != NULL && plan->past != NULL)
        self->beyond = tutti_past_flag_beyond(plan->past, fresh->table);
    for (gsize row = 0; row < n_rows; row++) {
        self->marked[row] |= is_negative(self, row) || (self->beyond != NULL && self->beyond[row]);
        self->n_negative += is_negative(self, row);
        self->n_marked += self->marked[row];
    }
    return g_steal_pointer(&self);
}

guint
tutti_novelty_list_reasons(const TuttiNovelty *self, gsize row, TuttiReason *reasons, guint most)
{
    guint n = 0;

    if (is_negative(self, row) && n++ < most)
        reasons[0] = (TuttiReason){TUTTI_REASON_NEGATIVE};
    if (self->beyond != NULL && self->beyond[row] && n++ < most)
        reasons[n - 1] = (TuttiReason){TUTTI_REASON_BEYOND_HORIZON};
    for (guint i = 0; self->marked[row] && i < self->watched->len; i++) {
        const Watched *each = &g_array_index(self->watched, Watched, i);
        gboolean is_date = each->feature->date_part != TUTTI_DATE_NONE;
        double unit = is_date ? SECONDS_PER_DAY : 1;
        int kind = find_fault(each, row);

        if (kind >= 0 && n++ < most)
            reasons[n - 1] = (TuttiReason){kind, is_date, each->column, unit * each->profile.min,
                                           unit * each->profile.max};
    }
    return n;
}

void
tutti_novelty_free(TuttiNovelty *self)
{
    g_free(self->marked);
    g_free(self->beyond);
    g_ptr_array_unref(self->drifted);
    g_array_unref(self->watched);
    g_clear_pointer(&self->fresh, tutti_dataset_unref);
    g_clear_pointer(&self->answers, tutti_member_unref);
    g_free(self);
}
