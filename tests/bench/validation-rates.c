/* How often the default validation is the wrong one. Nothing is trained.
 *
 * validation-rates LIST [SHUFFLES]: each line of LIST holds a file, its target and the right answer
 * ("shuffled", "time:COLUMN" or "grouped:COLUMN"), parted by tabs. Without LIST, tables of known
 * likeness are generated. */
#include "engine/base/random.h"
#include "engine/import/roles/table-part.h"
#include "engine/table/read.h"
#include "engine/validation/plan.h"

#include <time.h>

#define TRIALS 200

typedef struct {
    guint n_tried, n_wrong;
} Rate;

static TuttiPlan *
plan_for(TuttiTable *table, TuttiTarget *target, int column)
{
    return tutti_plan_new(&(TuttiPlanRequest){table, target, column,
                                              .validation = TUTTI_VALIDATION_AUTO, .n_folds = 5},
                          &(TuttiRun){.n_threads = 1}, NULL);
}

static char *
describe(const TuttiPlan *plan)
{
    const char *kind = tutti_validation_id(plan->choice.kind);

    if (plan->choice.column < 0)
        return g_strdup(kind);
    return g_strconcat(kind, ":", plan->request.table->columns[plan->choice.column].name, NULL);
}

static guint
count_parts(const TuttiPlan *plan)
{
    guint n_parts = 0;

    for (guint i = 0; i < plan->n_columns; i++)
        n_parts +=
            plan->uses[i] == TUTTI_USE_PART_OF_TARGET || plan->uses[i] == TUTTI_USE_KEPT_PART;
    return n_parts;
}

static void
tally(Rate *rate, TuttiTable *table, TuttiTarget *target, int column, const char *right,
      guint n_parts)
{
    g_autoptr(TuttiPlan) plan = plan_for(table, target, column);
    g_autofree char *found = describe(plan);

    rate->n_tried++;
    if (g_str_equal(found, right) && count_parts(plan) == n_parts)
        return;
    rate->n_wrong++;
    g_print("  %s with %u parts of the target, for %s with %u\n", found, count_parts(plan), right,
            n_parts);
}

static void
try_table(const char *path, const char *name, const char *right, guint n_shuffles, Rate rates[3])
{
    g_autoptr(TuttiTable) table = tutti_table_read(path, NULL, NULL, NULL);
    int column = table != NULL ? tutti_table_find(table, name) : -1;
    g_autoptr(TuttiTarget) target = NULL;
    g_autoptr(TuttiPlan) plan = NULL;
    g_autofree guint32 *rows = NULL;
    g_autofree char *found = NULL;
    TuttiRandom random = {1};
    clock_t start;

    if (column < 0)
        g_error("%s cannot be read, or has no column %s", path, name);
    target = tutti_target_from_column(&table->columns[column],
                                      tutti_task_guess(&table->columns[column]), NULL);
    if (target == NULL)
        return;
    start = clock();
    plan = plan_for(table, target, column);
    found = describe(plan);
    g_print("%-28s %-20s %u parts%s, %.1f ms\n", table->name, found, count_parts(plan),
            plan->choice.column < 0 && plan->folds->groups != NULL ? ", copies" : "",
            1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    rates[0].n_tried++;
    rates[0].n_wrong += !g_str_equal(found, right);

    rows = g_new(guint32, table->n_rows);
    for (gsize row = 0; row < table->n_rows; row++)
        rows[row] = row;
    for (guint i = 0; i < n_shuffles; i++) {
        g_autoptr(TuttiTarget) shuffled = NULL;
        g_autoptr(TuttiTable) reordered = NULL;

        tutti_random_shuffle(&random, rows, table->n_rows);
        shuffled = tutti_target_select(target, rows, table->n_rows);
        reordered = tutti_table_part_new(table, rows, table->n_rows);
        tally(&rates[1], reordered, shuffled, column, right, count_parts(plan));
        tally(&rates[2], table, shuffled, column, "shuffled", 0);
    }
}

static void
try_list(const char *path, guint n_shuffles)
{
    static const char *const titles[] = {"As they are", "Rows shuffled", "Target shuffled"};
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = NULL;
    Rate rates[3] = {{0}};

    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("%s cannot be read", path);
    lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);

        if (g_strv_length(fields) == 3)
            try_table(fields[0], fields[1], fields[2], n_shuffles, rates);
    }
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++)
        g_print("%s: %u wrong of %u\n", titles[i], rates[i].n_wrong, rates[i].n_tried);
}

/* Five rows for each patient, or a series in which each day keeps `likeness` of the last. */
static gboolean
is_found(gboolean timed, guint n_rows, double likeness, TuttiRandom *random)
{
    g_autoptr(GString) text = g_string_new(timed ? "day,x,y\n" : "patient,x,y\n");
    g_autoptr(GBytes) bytes = NULL;
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(TuttiTarget) target = NULL;
    g_autoptr(TuttiPlan) plan = NULL;
    double shared = 0, y = tutti_random_normal(random);

    for (guint row = 0; row < n_rows; row++) {
        if (row % 5 == 0)
            shared = tutti_random_normal(random);
        y = timed ? likeness * y + sqrt(1 - likeness * likeness) * tutti_random_normal(random)
                  : sqrt(likeness) * shared + sqrt(1 - likeness) * tutti_random_normal(random);
        g_string_append_printf(text, "%u,%.3f,%.3f\n", timed ? row : row / 5,
                               tutti_random_normal(random), y);
    }
    bytes = g_bytes_new_static(text->str, text->len);
    table = tutti_table_read_bytes("generated.csv", bytes, NULL, &(TuttiRun){.n_threads = 1}, NULL);
    target = tutti_target_from_column(&table->columns[2], TUTTI_TASK_REGRESSION, NULL);
    plan = plan_for(table, target, 2);
    return plan->choice.kind != TUTTI_VALIDATION_SHUFFLED;
}

static void
try_generated(void)
{
    static const guint sizes[] = {50, 200, 1000};
    static const double strengths[] = {0, 0.1, 0.2, 0.4, 0.8};
    TuttiRandom random = {1};

    for (guint timed = 0; timed <= 1; timed++) {
        for (guint s = 0; s < G_N_ELEMENTS(sizes); s++) {
            g_print("| %s, %u rows |", timed ? "Days" : "Patients", sizes[s]);
            for (guint k = 0; k < G_N_ELEMENTS(strengths); k++) {
                guint n_found = 0;

                for (guint trial = 0; trial < TRIALS; trial++)
                    n_found += is_found(timed, sizes[s], strengths[k], &random);
                g_print(" %g%% |", 100.0 * n_found / TRIALS);
            }
            g_print("\n");
        }
    }
}

int
main(int argc, char **argv)
{
    if (argc > 1)
        try_list(argv[1], argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 0);
    else
        try_generated();
    return 0;
}
