/* Under any cap on memory, a command succeeds or is refused. `-m thorough` tries many more caps. */
#include "run.h"

#include "engine/base/memory-limits.h"

#include <sys/resource.h>
#include <sys/wait.h>

#define MIB (G_GUINT64_CONSTANT(1) << 20)

static gboolean
cannot_cap(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    g_test_skip("Sanitizers reserve more address space than the cap allows.");
    return TRUE;
#else
    return FALSE;
#endif
}

static void
set_cap(gpointer mebibytes)
{
    rlim_t cap = GPOINTER_TO_UINT(mebibytes) * MIB;

    setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap});
}

/* Returns the exit status, or −1 for a signal. */
static int
run_capped(guint mebibytes, const char *arguments, Run **run)
{
    g_autofree char *folder = support_scratch_path(""), *program = g_shell_quote(TUTTI_CLI);
    g_autofree char *line = g_strconcat(program, " ", arguments, NULL);
    g_auto(GStrv) argv = NULL;
    int outcome;

    *run = g_new0(Run, 1);
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_assert_true(g_spawn_sync(folder, argv, NULL, 0, set_cap, GUINT_TO_POINTER(mebibytes),
                               &(*run)->out, &(*run)->err, &outcome, NULL));
    return WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
}

/* What the program's libraries alone take, in MiB. */
static guint
find_floor(void)
{
    for (guint cap = 16;; cap += 2) {
        g_autoptr(Run) run = NULL;

        if (run_capped(cap, "--version", &run) == 0)
            return cap + 1;
    }
}

static void
write_inputs(void)
{
    g_autoptr(GString) data = g_string_new("id,a,b,shop,kind,y\n");
    g_autoptr(GString) guesses = g_string_new("id,y,prediction\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(9);

    for (int row = 0; row < (g_test_thorough() ? 100000 : 15000); row++) {
        int a = g_rand_int_range(random, 0, 1000), b = g_rand_int_range(random, 0, 1000);
        int y = a + b + g_rand_int_range(random, 0, 500);

        g_string_append_printf(data, "r%d,%d,%d,s%d,k%d,%d.5\n", row, a, b, b % 7, y / 84, y);
        g_string_append_printf(guesses, "r%d,%d.5,%d\n", row, y, a + b + 250);
    }
    scratch_write("data.csv", data->str);
    for (int i = 0; i < 12; i++) {
        g_autofree char *name = g_strdup_printf("m%d.csv", i);

        scratch_write(name, guesses->str);
    }
}

/* The cap rises until the command succeeds. */
static void
sweep(guint floor, const char *arguments)
{
    int status = 1;

    for (guint room = 0; status != 0; room += g_test_thorough() ? 1 + room / 24 : 4 + room / 2) {
        g_autoptr(Run) run = NULL;

        status = run_capped(floor + room, arguments, &run);
        if (status != 0 && (status != 1 || strstr(run->err, "memory") == NULL ||
                            strstr(run->err, "tutti-cli: ") == NULL))
            g_error("“%s” in %u MiB ended with %d: %s", arguments, floor + room, status, run->err);
        g_assert_true(room > 0 || status != 0);
        g_assert_cmpuint(room, <, 1000);
    }
}

static void
test_sweep(void)
{
    guint floor;

    if (cannot_cap())
        return;
    write_inputs();
    floor = find_floor();
    sweep(floor, "compare --data data.csv --target y --drop-feature kind --folds 2 --train "
                 "linear,tree,lgbm --set lgbm.trees=10 --save saved.tutti");
    sweep(floor, "compare --project saved.tutti --metric mae --predictions out.csv");
    sweep(floor, "compare --outputs m0.csv m1.csv m2.csv m3.csv m4.csv m5.csv m6.csv m7.csv m8.csv "
                 "m9.csv m10.csv m11.csv --save outputs.tutti");
    if (g_test_thorough())
        sweep(floor, "compare --data data.csv --target kind --drop-feature y --folds 2 --train "
                     "bayes,forest,xgb --set forest.trees=3 --set xgb.trees=2 --save kinds.tutti");
}

static void
check_only_one_fails(const char *options, const char *name)
{
    g_autofree char *arguments =
        g_strconcat("compare --data data.csv --folds 2 --save some.tutti ", options, NULL);
    g_autofree char *refusal = g_strdup_printf("“%s” could not be trained. This needs", name);
    g_autoptr(Run) run = NULL, reopened = NULL;

    g_assert_cmpint(run_capped(find_floor() + (g_test_thorough() ? 250 : 70), arguments, &run), ==,
                    1);
    support_assert_contains(run->err, refusal);
    support_assert_contains(run->err, "Fewer or shallower trees");
    support_assert_contains(run->out, "\ntree ");
    reopened = run_cli(0, "compare --project some.tutti --json");
    g_assert_nonnull(run_model(reopened, "tree"));
}

static void
test_growing_models_are_refused(void)
{
    if (cannot_cap())
        return;
    write_inputs();
    check_only_one_fails("--target y --train adaboost,tree --set adaboost.depth=0 "
                         "--set adaboost.trees=5000",
                         "AdaBoost");
    check_only_one_fails("--target kind --drop-feature y --train tree,lgbm --set lgbm.trees=5000",
                         "LightGBM-style");
}

static void
test_unsuited_learner_stops_no_other(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write_line_data("line.csv");
    run = run_cli(2, "compare --data line.csv --target y --train bayes,linear --json");
    support_assert_contains(run->err, "“Naive Bayes” could not be trained");
    g_assert_cmpfloat(run_metric(run, "linear", "r2"), >, 0.99);
}

static void
write_group(const char *folder, const char *limit_file, const char *limit, const char *usage)
{
    g_autofree char *path = support_scratch_path(folder);
    g_autofree char *limit_name = g_build_filename(folder, limit_file, NULL);
    g_autofree char *usage_name = g_build_filename(folder, "memory.stat", NULL);

    g_assert_no_errno(g_mkdir_with_parents(path, 0700));
    scratch_write(limit_name, limit);
    scratch_write(usage_name, usage);
}

/* Of 160 MiB, 50 are used and a sixteenth is the margin. */
static void
test_control_groups(void)
{
    g_autofree char *mount = support_scratch_path("groups");

    write_group("groups/user", "memory.max", "167772160\n", "anon 52428800\nfile 99999999\n");
    write_group("groups/user/app", "memory.max", "max\n", "anon 1\n");
    write_group("groups/memory/job", "memory.limit_in_bytes", "167772160\n",
                "rss 1\ntotal_rss 52428800\n");
    g_assert_cmpuint(tutti_limits_find_group_room("0::/user/app\n", mount), ==, 100 * MIB);
    g_assert_cmpuint(tutti_limits_find_group_room("5:cpu:/\n4:memory:/job\n0::/\n", mount), ==,
                     100 * MIB);
    g_assert_cmpuint(tutti_limits_find_group_room("0::/other\n", mount), ==, G_MAXUINT64);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/growing-models", test_growing_models_are_refused);
    g_test_add_func("/memory/unsuited-learner", test_unsuited_learner_stops_no_other);
    g_test_add_func("/memory/control-groups", test_control_groups);
    g_test_add_func("/memory/sweep", test_sweep);
    return g_test_run();
}
