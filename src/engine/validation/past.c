#include "engine/validation/past.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/sum.h"
#include "engine/table/patch.h"
#include "engine/validation/restate.h"

#define N_LATEST 3
#define N_AVERAGED 7

/* A season is worth looking back to only where the rows span it this many times. */
#define LEAST_SEASONS 3

/* Half a step of slack lets months differ in length, and a sensor be a little late. */
double
tutti_past_look_back(const TuttiPast *self, double time, guint n_steps)
{
    return n_steps > 1 ? time - (n_steps - 0.5) * self->step : time;
}

static double
even_out_months(double step)
{
    static const double months[] = {1, 3, 6, 12};

    for (guint i = 0; i < G_N_ELEMENTS(months); i++)
        if (fabs(step - months[i] * TUTTI_SECONDS_IN_YEAR / 12) < 2.5 * TUTTI_SECONDS_IN_DAY)
            return months[i] * TUTTI_SECONDS_IN_YEAR / 12;
    return step;
}

/* The latest few, and the same time of an earlier day, week or year. */
static void
choose_lags(TuttiPast *self)
{
    static const double seasons[] = {TUTTI_SECONDS_IN_DAY, 7 * TUTTI_SECONDS_IN_DAY,
                                     TUTTI_SECONDS_IN_YEAR};
    TuttiMoments times = tutti_moments(self->known[0].times, self->known[0].table->n_rows);
    guint lag = self->horizon + N_LATEST - 1;

    for (guint i = self->horizon; i <= lag; i++)
        g_array_append_val(self->lags, i);
    for (guint i = 0; tutti_clock_is_calendar(&self->clock) && i < G_N_ELEMENTS(seasons); i++) {
        double steps = round(seasons[i] / self->step);
        double back = steps * ceil(self->horizon / steps);

        if (steps > 1 && back > lag && back < G_MAXINT &&
            LEAST_SEASONS * back * self->step < times.max - times.min) {
            lag = (guint)back;
            g_array_append_val(self->lags, lag);
        }
    }
}

/* Stored models know it by this name, so it is never translated. */
static char *
dup_column_name(const TuttiPast *self, guint index)
{
    const char *target = self->known[0].target->name;
    GString *name = g_string_new(NULL);

    if (index < self->lags->len)
        g_string_printf(name, "%s[t-%u]", target, g_array_index(self->lags, guint, index));
    else
        g_string_printf(name, "%s[mean of %u to t-%u]", target, N_AVERAGED, self->horizon);
    while (tutti_table_find(self->known[0].table, name->str) >= 0)
        g_string_append_c(name, '\'');
    return g_string_free(name, FALSE);
}

static double
average_back(const GArray *record, const TuttiMoment *latest)
{
    gsize n = 0, most = MIN(N_AVERAGED, latest - (const TuttiMoment *)record->data + 1);
    double sum = 0;

    for (; n < most && (latest - n)->series == latest->series; n++)
        sum += (latest - n)->value / N_AVERAGED;
    return sum * ((double)N_AVERAGED / n);
}

static const TuttiMoment *
find_earlier(const TuttiPast *self, const GArray *record, const TuttiTimedRows *rows, gsize row,
             guint n_steps, gsize *hint)
{
    if (isnan(rows->times[row]))
        return NULL;
    return tutti_record_look_back(record, rows->series != NULL ? rows->series[row] : 0,
                                  tutti_past_look_back(self, rows->times[row], n_steps), hint);
}

static TuttiTable *
add_columns(const TuttiPast *self, const GArray *record, TuttiTable *table,
            const TuttiTimedRows *rows, GError **error)
{
    const TuttiTarget *target = self->known[0].target;
    guint n_columns = self->lags->len + (target->n_classes == 0);
    TuttiTable *derived;

    if (!tutti_memory_check((double)n_columns * table->n_rows * sizeof(double), error))
        return NULL;
    derived = tutti_patch_new(table);
    for (guint i = 0; i < n_columns; i++) {
        g_autofree char *name = dup_column_name(self, i);
        TuttiColumn *column =
            tutti_patch_add_column(derived, name, (const char *const *)target->class_names);
        gboolean is_mean = i == self->lags->len;
        gsize hint = 0;

        for (gsize row = 0; row < table->n_rows; row++) {
            const TuttiMoment *earlier = find_earlier(
                self, record, rows, row, g_array_index(self->lags, guint, is_mean ? 0 : i), &hint);

            column->n_missing += earlier == NULL;
            if (column->codes != NULL)
                column->codes[row] = earlier != NULL ? (gint32)earlier->value : -1;
            else if (earlier == NULL)
                column->numbers[row] = NAN;
            else
                column->numbers[row] = is_mean ? average_back(record, earlier) : earlier->value;
        }
    }
    return derived;
}

/* A row within the known times may lie after a gap, as training rows do, and is not flagged. */
static guint8 *
flag_beyond(const TuttiPast *self, const GArray *known, const GArray *record,
            const TuttiTimedRows *rows)
{
    guint8 *flags = g_new0(guint8, rows->n_rows + 1);
    gsize hint = 0, end_hint = 0;

    for (gsize row = 0; row < rows->n_rows; row++) {
        const TuttiMoment *latest = find_earlier(self, record, rows, row, self->horizon, &hint);
        const TuttiMoment *end = tutti_record_look_back(
            known, rows->series != NULL ? rows->series[row] : 0, INFINITY, &end_hint);

        flags[row] = (end == NULL || !(rows->times[row] <= end->time)) &&
                     (latest == NULL || latest->time < tutti_past_look_back(self, rows->times[row],
                                                                            self->horizon + 1));
    }
    return flags;
}

static void
note_beyond(const TuttiPast *self, const guint8 *flags, const TuttiTable *table, GPtrArray *notes)
{
    gsize count = 0, first = 0;

    for (gsize row = 0; row < table->n_rows; row++)
        if (flags[row] && count++ == 0)
            first = row;
    if (count > 0)
        tutti_note(notes, "beyond-horizon", tutti_arg_count(count), tutti_arg_text(table->name),
                   tutti_arg_count(self->horizon), tutti_arg_count(first + 1), NULL);
}

/* New rows look back to the known targets, and to those in their own file that come after them.
 * `derived` may be NULL. */
static guint8 *
look_up_new_rows(const TuttiPast *self, TuttiTable *table, TuttiTable **derived, GError **error)
{
    g_autoptr(TuttiTarget) target = tutti_past_read_target(self, table);
    g_autofree double *times = NULL, *series = NULL;
    g_autoptr(GArray) record = NULL;
    TuttiTimedRows rows;

    if (!tutti_past_place_rows(self, table, &times, &series, error))
        return NULL;
    rows = (TuttiTimedRows){table->n_rows, times, series, target};
    record = target != NULL ? tutti_record_new(self->record, &rows) : g_array_ref(self->record);
    if (derived != NULL)
        *derived = add_columns(self, record, table, &rows, error);
    return flag_beyond(self, self->record, record, &rows);
}

guint8 *
tutti_past_flag_beyond(const TuttiPast *self, TuttiTable *table)
{
    return look_up_new_rows(self, table, NULL, NULL);
}

static TuttiTable *
derive(const TuttiDeriver *deriver, TuttiTable *table, GPtrArray *notes, GError **error)
{
    const TuttiPast *self = (const TuttiPast *)deriver;
    g_autofree char *name = dup_column_name(self, 0);
    g_autofree guint8 *beyond = NULL;
    TuttiTable *derived = NULL;

    for (guint i = 0; i < 2; i++)
        if (table == self->known[i].table)
            return tutti_table_ref(self->known[i].derived);

    /* Its rows were taken from a table that had the columns already. */
    if (tutti_table_find(table, name) >= 0)
        return tutti_table_ref(table);
    beyond = look_up_new_rows(self, table, &derived, error);
    if (beyond != NULL)
        note_beyond(self, beyond, table, notes);
    return derived;
}

static void
clear(TuttiDeriver *deriver)
{
    TuttiPast *self = (TuttiPast *)deriver;

    for (guint i = 0; i < 2; i++) {
        g_clear_pointer(&self->known[i].table, tutti_table_unref);
        g_clear_pointer(&self->known[i].derived, tutti_table_unref);
        g_clear_pointer(&self->known[i].target, tutti_target_unref);
        g_free(self->known[i].times);
        g_free(self->known[i].series);
    }
    g_clear_pointer(&self->record, g_array_unref);
    g_array_unref(self->lags);
}

static gboolean
add_known(TuttiPast *self, guint index, TuttiTable *table, TuttiTarget *target, GPtrArray *notes,
          GError **error)
{
    g_autoptr(GArray) before = g_steal_pointer(&self->record);
    g_autofree guint8 *beyond = NULL;
    TuttiTimedRows rows;

    self->known[index].table = tutti_table_ref(table);
    self->known[index].target = tutti_target_ref(target);
    if (!tutti_past_place_rows(self, table, &self->known[index].times, &self->known[index].series,
                               error))
        return FALSE;
    rows = (TuttiTimedRows){table->n_rows, self->known[index].times, self->known[index].series,
                            target};
    self->record = tutti_record_new(before, &rows);
    if (before == NULL) {
        self->step = tutti_record_find_step(self->record);
        if (tutti_clock_is_calendar(&self->clock))
            self->step = even_out_months(self->step);
        choose_lags(self);
    } else {
        beyond = flag_beyond(self, before, self->record, &rows);
        note_beyond(self, beyond, table, notes);
    }
    self->known[index].derived = add_columns(self, self->record, table, &rows, error);
    return self->known[index].derived != NULL;
}

TuttiPast *
tutti_past_new(const TuttiPlan *plan, GPtrArray *notes, GError **error)
{
    const TuttiPlanRequest *request = &plan->request;
    TuttiPast *self = g_atomic_rc_box_new(TuttiPast);
    int column = request->test != NULL ? plan->choice.time_column : plan->choice.column;

    *self = (TuttiPast){{derive, clear},
                        request->horizon,
                        tutti_clock_find(request->table, column, request->target_column),
                        .target_column = request->target_column,
                        .series = plan->choice.series,
                        .lags = g_array_new(FALSE, FALSE, sizeof(guint))};
    if (add_known(self, 0, request->table, request->target, notes, error) &&
        (request->test == NULL ||
         add_known(self, 1, request->test, request->test_target, notes, error)))
        return self;
    tutti_deriver_unref(&self->deriver);
    return NULL;
}
