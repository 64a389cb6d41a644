#include "engine/validation/request.h"

#include "engine/base/random.h"
#include "engine/validation/last-value.h"
#include "present/notes.h"
#include "support/support.h"

/* Each cell is made from the row's number and these draws. */
typedef struct {
    int row, member, step; /* `member` goes round, and `step` counts the rounds. */
    double noise, trait, drift;
} Cell;

typedef void (*WriteFunc)(GString *out, const Cell *cell);

static TuttiPlanRequest
request_generated(const char *header, int n_members, int n_steps, WriteFunc write, guint64 seed)
{
    g_autoptr(GString) text = g_string_new(header);
    g_autofree double *traits = g_new(double, n_members), *drifts = g_new0(double, n_members);
    TuttiRandom random = {seed};
    TuttiPlanRequest request;

    for (int i = 0; i < n_members; i++)
        traits[i] = tutti_random_normal(&random);
    for (int row = 0; row < n_members * n_steps; row++) {
        int member = row % n_members;

        drifts[member] += tutti_random_normal(&random);
        write(g_string_append_c(text, '\n'),
              &(Cell){row, member, row / n_members, tutti_random_normal(&random), traits[member],
                      drifts[member]});
    }
    request = request_new(text->str, TUTTI_TASK_REGRESSION);
    request.validation = TUTTI_VALIDATION_AUTO;
    return request;
}

static void
write_date(GString *out, int day)
{
    g_string_append_printf(out, "%d-%02d-%02d,", 2001 + day / 336, 1 + day / 28 % 12, 1 + day % 28);
}

static void
dated_walk(GString *out, const Cell *cell)
{
    write_date(out, cell->step);
    g_string_append_printf(out, "%.2f", cell->drift);
}

static void
dated_noise(GString *out, const Cell *cell)
{
    write_date(out, cell->step);
    g_string_append_printf(out, "%.2f", cell->noise);
}

static void
monthly_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%d,%.2f", 1 + cell->step % 12, 2001 + cell->step / 12,
                           cell->drift);
}

static void
quarterly_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%dQ%d,%.2f", 1990 + cell->step / 4, 1 + cell->step % 4,
                           cell->drift);
}

static void
cars(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%d,%.2f", 2001 + cell->step, 1 + cell->member % 12,
                           cell->step + cell->noise);
}

static void
durations(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%.4f,%.2f", 60 + 9 * cell->trait, cell->trait + cell->noise / 3);
}

static void
traits(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "p%d,%.2f", cell->member, cell->trait + cell->noise);
}

static void
no_traits(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "p%d,%.2f", cell->member, cell->noise);
}

static void
measured_traits(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%.3f,%.3f,%.2f", cell->member, cell->trait + cell->noise / 20,
                           sin(cell->member * 7) + cell->noise / 30, sin(cell->member * 11));
}

/* The measurements are half noise, and the target follows neither. */
static void
write_loosely(GString *out, const char *format, int code, const Cell *cell)
{
    g_autofree char *name = g_strdup_printf("%s%d", format, code);

    /* Letters alone make a word, and no code. */
    for (char *at = name; *format == 'w' && *at != '\0'; at++)
        *at = (char)(*at == 'w' ? 'w' : *at - '0' + 'a');
    g_string_append_printf(out, "%s,%.3f,%.3f,%.2f", name, cell->trait + cell->noise / 2,
                           sin(cell->member * cell->member * 7) + sin(cell->row * cell->row) / 2,
                           sin(cell->member * cell->member));
}

static void
loose_codes(GString *out, const Cell *cell)
{
    write_loosely(out, "K", cell->member, cell);
}

static void
loose_long_numbers(GString *out, const Cell *cell)
{
    write_loosely(out, "", 700001 + 1318 * cell->member, cell);
}

static void
loose_numbers(GString *out, const Cell *cell)
{
    write_loosely(out, "", cell->member, cell);
}

static void
loose_words(GString *out, const Cell *cell)
{
    write_loosely(out, "w", cell->member, cell);
}

static void
unix_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%.2f", 1600000000 + cell->step * (900 + cell->step),
                           cell->drift);
}

static void
compact_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "2024%02d%02d,%.2f", 1 + cell->step / 28, 1 + cell->step % 28,
                           cell->drift);
}

static void
serial_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%.2f", 45000 + cell->step, cell->drift);
}

static void
clock_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d:%02d:00,%.2f", 9 + cell->step / 60, cell->step % 60,
                           cell->drift);
}

static void
hourly_walk(GString *out, const Cell *cell)
{
    write_date(out, cell->step / 24);
    g_string_append_printf(out, "%d,%.2f", cell->step % 24, cell->drift);
}

static void
quarter_first_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "Q%d %d,%.2f", 1 + cell->step % 4, 1990 + cell->step / 4,
                           cell->drift);
}

static void
named_month_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%.3s-%02d,%.2f",
                           &"JanFebMarAprMayJunJulAugSepOctNovDec"[cell->step % 12 * 3],
                           (95 + cell->step / 12) % 100, cell->drift);
}

static void
worded_walk(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "Day %d,%.2f", cell->step, cell->drift);
}

static void
growth(GString *out, const Cell *cell)
{
    g_string_append_printf(out, "%d,%d,%.2f", 100 + cell->member, cell->step,
                           9 * cell->step + cell->trait + cell->noise / 2);
}

static void
panel(GString *out, const Cell *cell)
{
    write_date(out, cell->step);
    g_string_append_printf(out, "s%d,%.2f", cell->member, 100 * cell->trait + cell->drift);
}

static void
steady_panel(GString *out, const Cell *cell)
{
    write_date(out, cell->step);
    g_string_append_printf(out, "s%d,%.2f", cell->member, cell->trait + cell->noise / 9);
}

static void
test_kinds(void)
{
    static const struct {
        const char *header;
        int n_members, n_steps;
        WriteFunc write;
        const char *kind, *evidence;
        int column;
    } cases[] = {
        {"when,y", 1, 100, dated_walk, "time", "close in “when” have alike", 0},
        {"when,y", 1, 100, dated_noise, "shuffled", "close in “when” are no more", -1},
        {"date_of_birth,y", 1, 100, dated_walk, "shuffled", "No dates", -1},
        {"month,year,y", 1, 100, monthly_walk, "time", "“year + month”", 1},
        {"계약월,계약년도,y", 1, 100, monthly_walk, "time", "“계약년도 + 계약월”", 1},
        {"quarter,y", 1, 100, quarterly_walk, "time", "“quarter”", 0},
        {"Mfg_Year,Mfg_Month,y", 30, 10, cars, "shuffled", "No dates", -1},
        {"year,doors,y", 30, 10, cars, "shuffled", "No dates", -1},
        {"time,y", 200, 1, durations, "shuffled", "No dates", -1},
        {"PatientID,y", 30, 6, traits, "grouped", "same “PatientID” have alike", 0},
        {"subject,y", 8, 30, traits, "grouped", "“subject”", 0},
        {"환자번호,y", 30, 6, traits, "grouped", "“환자번호”", 0},
        {"patient_id,y", 30, 6, no_traits, "shuffled", "same “patient_id” are no more", -1},
        {"store_id,y", 5, 40, traits, "shuffled", "No dates", -1},
        {"region_id,y", 30, 6, traits, "shuffled", "No dates", -1},
        {"colour,y", 100, 6, traits, "shuffled", "No dates", -1},
        {"tree,a,b,y", 30, 6, measured_traits, "grouped", "“tree”", 0},
        {"V1,a,b,y", 60, 6, loose_codes, "grouped", "“V1”", 0},
        {"V1,a,b,y", 60, 6, loose_long_numbers, "grouped", "“V1”", 0},
        {"name,a,b,y", 60, 6, loose_words, "grouped", "“name”", 0},
        {"colour,a,b,y", 60, 6, loose_words, "shuffled", "No dates", -1},
        {"USUBJID,y", 30, 6, traits, "grouped", "“USUBJID”", 0},
        {"store,y", 12, 40, traits, "grouped", "“store”", 0},
        {"payment_method_id,y", 12, 40, traits, "shuffled", "No dates", -1},
        {"created_utc,y", 1, 100, unix_walk, "time", "“created_utc”", 0},
        {"open_time,y", 1, 100, unix_walk, "time", "“open_time”", 0},
        {"revenue,y", 1, 100, unix_walk, "shuffled", "No dates", -1},
        {"x,y", 1, 100, compact_walk, "time", "“x”", 0},
        {"birthday,y", 1, 100, compact_walk, "shuffled", "No dates", -1},
        {"ship_date,y", 1, 100, serial_walk, "time", "“ship_date”", 0},
        {"time,y", 1, 100, clock_walk, "time", "“time”", 0},
        {"일자,시간,y", 1, 200, hourly_walk, "time", "“일자 + 시간”", 0},
        {"quarter,y", 1, 100, quarter_first_walk, "time", "“quarter”", 0},
        {"writer,a,b,y", 60, 6, loose_numbers, "grouped", "“writer”", 0},
        {"town_code,a,b,y", 25, 40, loose_codes, "shuffled", "No dates", -1},
        {"month,y", 1, 100, named_month_walk, "time", "“month”", 0},
        {"day,y", 1, 100, worded_walk, "time", "“day”", 0},
        {"chick,week,y", 40, 8, growth, "grouped", "“chick”", 0},
        {"date,shop,y", 20, 30, panel, "time", "“date”", 0},
        {"date,patient,y", 20, 30, steady_panel, "grouped", "“patient”", 1},
        {"patient,y", 30000, 3, traits, "grouped", "“patient”", 0},
        {"date,shop,y", 100, 300, panel, "time", "“date”", 0},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TuttiPlanRequest) request = request_generated(cases[i].header, cases[i].n_members,
                                                             cases[i].n_steps, cases[i].write, 1);
        g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);
        g_autofree char *evidence = tutti_note_dup_english(plan->choice.evidence);

        g_test_message("%s", cases[i].header);
        support_assert_contains(evidence, cases[i].evidence);
        g_assert_cmpstr(tutti_validation_id(plan->choice.kind), ==, cases[i].kind);
        g_assert_cmpint(plan->choice.column, ==, cases[i].column);
        if (plan->choice.kind == TUTTI_VALIDATION_GROUPED)
            g_assert_cmpint(plan->uses[cases[i].column], ==, TUTTI_USE_GROUPS);
    }
}

/* At one in 500, more than two of 200 would happen once in 130 times. */
static void
test_chance_is_seldom_taken_for_likeness(void)
{
    guint n_wrong = 0;

    for (guint seed = 0; seed < 200; seed++) {
        g_auto(TuttiPlanRequest) request =
            seed % 2 == 0 ? request_generated("date,y", 1, 60, dated_noise, seed)
                          : request_generated("patient,y", 15, 4, no_traits, seed);
        g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);

        n_wrong += plan->choice.kind != TUTTI_VALIDATION_SHUFFLED;
    }
    g_assert_cmpuint(n_wrong, <=, 2);
}

static void
test_imported_folds_must_keep_groups(void)
{
    g_auto(TuttiPlanRequest) request = request_generated("patient,y", 30, 6, traits, 1);
    g_autoptr(TuttiPlan) whole = NULL, parted = NULL;
    gint32 folds[180];

    request.given_folds = folds;
    request.n_given_folds = 3;
    for (int row = 0; row < 180; row++)
        folds[row] = row % 3;
    whole = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(whole->choice.kind, ==, TUTTI_VALIDATION_IMPORTED);
    g_assert_cmpmem(whole->folds->of_row, sizeof folds, folds, sizeof folds);
    g_assert_cmpuint(whole->folds->n_groups, ==, 30);

    for (int row = 0; row < 180; row++)
        folds[row] = row / 60;
    parted = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(parted->choice.kind, ==, TUTTI_VALIDATION_GROUPED);
    support_assert_note(parted->notes, 0, "take no account of “patient”");
}

static void
repeated_noise(GString *out, const Cell *cell)
{
    write_date(out, cell->member);
    g_string_append_printf(out, "%.2f", cell->trait);
}

/* Rows of one date are alike here, but only because they are one row. */
static void
test_repeats_are_one_unit(void)
{
    g_auto(TuttiPlanRequest) request = request_generated("date,y", 40, 3, repeated_noise, 2);
    g_autoptr(TuttiPlan) plan = NULL;
    g_auto(TuttiSplit) split = {0};
    gint32 originals[120];

    for (int row = 0; row < 120; row++)
        originals[row] = row % 40;
    request.originals = originals;
    plan = tutti_plan_new(&request, NULL, NULL);
    split = tutti_plan_split(plan, 0);
    g_assert_cmpint(plan->choice.kind, ==, TUTTI_VALIDATION_SHUFFLED);
    g_assert_cmpuint(plan->folds->n_groups, ==, 40);
    g_assert_cmpmem(plan->folds->groups, sizeof originals, originals, sizeof originals);
    g_assert_cmpuint(split.train.n, ==, 32);
    g_assert_cmpuint(split.held_out.n, ==, 24);
}

static TuttiMember *
last_value_of(const char *text, TuttiTask task)
{
    g_auto(TuttiPlanRequest) request = request_new(text, task);
    g_autoptr(TuttiPlan) plan = NULL, restored = NULL;
    g_autoptr(GVariant) stored = NULL;

    request.validation = TUTTI_VALIDATION_ORDERED;
    request.fold_column = "date";
    plan = tutti_plan_new(&request, NULL, NULL);
    stored = g_variant_ref_sink(tutti_plan_to_variant(plan));
    restored = tutti_plan_from_variant(stored, &request, NULL);
    return tutti_last_value(restored);
}

static void
test_last_value(void)
{
    g_autoptr(TuttiMember) hourly = last_value_of("date,hour,y\n2024-01-02,0,8\n2024-01-01,23,4\n"
                                                  "2024-01-01,5,1\n2024-01-02,1,\n"
                                                  "2024-01-01,5,2\n2024-01-02,2,5\n",
                                                  TUTTI_TASK_REGRESSION);
    g_autoptr(TuttiMember) labels = last_value_of(
        "date,y\n2024-01-03,sun\n2024-01-01,sun\n2024-01-02,rain\n", TUTTI_TASK_CLASSIFICATION);
    /* The earliest two rows get the mean of all. */
    const double expected[] = {4, 1.5, 4, NAN, 4, 8};

    for (gsize row = 0; row < G_N_ELEMENTS(expected); row++)
        if (!isnan(expected[row]))
            g_assert_cmpfloat_with_epsilon(hourly->predictions.values[row], expected[row], 1e-12);
    g_assert_cmpmem(labels->predictions.labels, 12, ((gint32[]){0, 1, 1}), 12);
}

static void
test_last_value_of_each_series(void)
{
    g_autoptr(GString) text = g_string_new("date,매장구분,item,y\n");
    g_autoptr(TuttiMember) member = NULL;

    for (int row = 0; row < 120; row++) {
        write_date(text, row / 12);
        g_string_append_printf(text, "s%d,%d,%d\n", row % 3, row % 4, 1000 * (row % 12) + row / 12);
    }
    member = last_value_of(text->str, TUTTI_TASK_REGRESSION);
    for (int row = 12; row < 120; row++)
        g_assert_cmpint((int)member->predictions.values[row], ==, 1000 * (row % 12) + row / 12 - 1);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/choose/kinds", test_kinds);
    g_test_add_func("/choose/chance", test_chance_is_seldom_taken_for_likeness);
    g_test_add_func("/choose/imported-folds", test_imported_folds_must_keep_groups);
    g_test_add_func("/choose/repeats", test_repeats_are_one_unit);
    g_test_add_func("/choose/last-value", test_last_value);
    g_test_add_func("/choose/last-value-of-series", test_last_value_of_each_series);
    return g_test_run();
}
