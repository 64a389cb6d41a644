#include "trial.h"

#include "present/findings-applied.h"

typedef struct {
    guint n_rows, n_columns;
    guint group_size; /* Rows that are nearly alike. */
    double shift;     /* Of the second column, in standard deviations. */
} Shape;

/* Normal and log-normal columns by turns, and a category whose rare levels never end. */
static TuttiTable *
generate(Shape shape, guint64 seed)
{
    GString *text = g_string_new("site,town");
    g_autofree double *centre = g_new(double, shape.n_columns);
    TuttiRandom random = {seed};

    for (guint i = 0; i < shape.n_columns; i++)
        g_string_append_printf(text, ",x%u", i);
    g_string_append(text, ",y\n");
    for (guint row = 0; row < shape.n_rows; row++) {
        g_string_append_printf(text, "s%u,t%.0f", shape.group_size > 1 ? row / shape.group_size : 0,
                               pow(tutti_random_uniform(&random) + 1e-9, -2));
        for (guint i = 0; i < shape.n_columns; i++) {
            double value;

            if (row % shape.group_size == 0)
                centre[i] = tutti_random_normal(&random) + (i == 1 ? shape.shift : 0);
            value = centre[i] + 0.05 * tutti_random_normal(&random);
            g_string_append_printf(text, ",%d", (int)(1000 * (i % 2 == 0 ? value : exp(value))));
        }
        g_string_append_printf(text, ",%.4f\n", centre[0] + tutti_random_normal(&random));
    }
    return trial_read(text);
}

static void
assert_quiet(Shape old_shape, Shape new_shape, guint n_files, double most_marked)
{
    g_autoptr(TuttiTable) old = generate(old_shape, 1);
    g_autoptr(TuttiAnalysis) analysis =
        trial_train(old, "y", "tree", old_shape.group_size > 1 ? "site" : NULL);
    double marked = 0, drifted = 0;

    for (guint seed = 0; seed < n_files; seed++) {
        g_autoptr(TuttiTable) fresh = generate(new_shape, 2 + seed);
        g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0);

        marked += (double)applied.novelty->n_marked / new_shape.n_rows / n_files;
        drifted += applied.novelty->drifted->len > 0;
    }
    g_test_message("%.3f of the rows marked, %.0f of %u files drifted", marked, drifted, n_files);
    g_assert_cmpfloat(marked, <=, most_marked);
    g_assert_cmpfloat(drifted, <=, 0.05 * n_files);
}

static void
test_same_source(void)
{
    assert_quiet((Shape){1000, 4, 1}, (Shape){200, 4, 1}, 100, 0.02);
    assert_quiet((Shape){300, 100, 1}, (Shape){60, 100, 1}, 40, 0.05);
    assert_quiet((Shape){1000, 4, 10}, (Shape){200, 4, 10}, 60, 0.06);
}

static void
test_drift(void)
{
    g_autoptr(TuttiTable) old = generate((Shape){1000, 20, 1}, 1);
    g_autoptr(TuttiTable) fresh = generate((Shape){300, 20, 1, 0.6}, 2);
    g_autoptr(TuttiAnalysis) analysis = trial_train(old, "y", "tree", NULL);
    g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0);
    g_autofree char *finding = tutti_finding_drift(&applied);

    support_assert_contains(finding, "(in x1)");
}

static void
assert_warning(const TuttiApplied *applied, gsize row, const char *expected)
{
    g_autoptr(GString) warning = g_string_new(NULL);

    tutti_applied_append_warning(applied, row, warning);
    g_assert_cmpstr(warning->str, ==, expected);
    g_assert_cmpint(applied->novelty->marked[row], ==, *expected != '\0');
}

static void
test_reasons(void)
{
    GString *text = g_string_new("km,fuel,doors,sold,price\n");

    for (int i = 0; i < 60; i++)
        g_string_append_printf(text, "%d,%s,%s,2020-%02d-10,%d\n", 1000 * (i * 7 % 60 + 1),
                               i % 2 ? "petrol" : "diesel", (const char *[]){"3", "5", ""}[i % 3],
                               i % 12 + 1, 9000 - 100 * (i * 7 % 60) + i * i % 901);

    g_autoptr(TuttiTable) old = trial_read(text);
    g_autoptr(TuttiTable) fresh = support_read_text("new.csv", "km,fuel,doors,sold\n"
                                                               "61000,Petrol,,2021-03-01\n"
                                                               "4500000,diesel,3,2020-05-01\n"
                                                               "5000,steam,5,2020-05-01\n"
                                                               ",,5,2020-05-01\n"
                                                               "5000,diesel,5,2002-05-01\n");
    g_autoptr(TuttiAnalysis) analysis = trial_train(old, "price", "linear", NULL);
    g_auto(TuttiApplied) applied = trial_apply(analysis, fresh, 0);

    assert_warning(&applied, 0, "");
    assert_warning(
        &applied, 1,
        "negative answer, though price never was; km 4500000 is outside 1,000 to 60,000");
    assert_warning(&applied, 2, "fuel “steam” is a new category");
    assert_warning(&applied, 3,
                   "km is missing, though it never was; fuel is missing, though it never was");
    g_assert_true(applied.novelty->marked[4]);
    g_assert_cmpuint(applied.novelty->n_marked, ==, 4);
    g_assert_cmpuint(applied.novelty->drifted->len, ==, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/novelty/reasons", test_reasons);
    g_test_add_func("/novelty/same-source", test_same_source);
    g_test_add_func("/novelty/drift", test_drift);
    return g_test_run();
}
