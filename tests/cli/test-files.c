#include "run.h"

#include <unistd.h>

#define OUTPUTS "id,y,=A,B\n007,1,2,-1\n8,,3,3\n9,5,6,4\n"

static void
assert_starts(const char *name, const char *start)
{
    g_autofree char *contents = scratch_read(name);

    if (!g_str_has_prefix(contents, start))
        g_error("%s starts with “%.200s”", name, contents);
}

static void
test_tables(void)
{
    g_autofree char *predictions = NULL, *scores = NULL;

    scratch_write("m.csv", OUTPUTS);
    run_free(run_cli(0, "compare --outputs m.csv --predictions p.csv --scores s.csv"));
    predictions = scratch_read("p.csv");
    scores = scratch_read("s.csv");
    assert_starts("p.csv", "id,'=A,B,average,median,");
    support_assert_contains(predictions, "\n007,2,-1,0.5,0.5,");
    support_assert_contains(predictions, "\n8,3,3,,,");
    assert_starts("s.csv", "model,source,mse,rmse,mae,r2,");
    support_assert_contains(scores, "\n'=A,imported,1,1,1,0.75,");
}

static void
test_disagreements(void)
{
    g_autofree char *text = NULL;

    scratch_write("v.csv", "y,a_prob,b_prob,c_prob\n0,0.1,0.1,0.1\n1,0.4,0.4,1\n1,0.9,0.9,0.9\n");
    run_free(run_cli(0, "compare --outputs v.csv --disagreements d.csv"));
    text = scratch_read("d.csv");
    g_assert_true(g_pattern_match_simple(
        "row,y,a_prob,b_prob,c_prob,hard-vote,soft-vote,*\n2,1,0,0,1,0,1,*", text));
    g_assert_null(strstr(text, "\n1,"));
    g_assert_null(strstr(text, "\n3,"));
}

static void
test_charts_and_studies(void)
{
    g_autofree char *png = NULL;

    scratch_write_line_data("d.csv");
    run_free(run_cli(
        0, "compare --data d.csv --train adaboost --set adaboost.trees=4 --size 640x480 --dark "
           "--chart baseline=b.png --chart boosting=b.svg --round 2 --features x --steps steps.csv "
           "--row-weights w.csv --report r.pdf"));
    run_fails(2, "compare --data d.csv --train adaboost --set adaboost.trees=4 --round 5",
              "--round");
    png = scratch_read("b.png");
    g_assert_cmpmem(png + 16, 8, "\0\0\x02\x80\0\0\x01\xe0", 8);
    assert_starts("b.svg", "<?xml");
    assert_starts("r.pdf", "%PDF");
    assert_starts("steps.csv", "round,");
    assert_starts("w.csv", "id,");
    run_fails(2, "compare --data d.csv --chart pie=p.png", "pie");
    run_fails(2, "compare --data d.csv --chart baseline=p.png --size big", "--size");
    run_fails(1, "compare --data d.csv --steps s.csv", "--steps");
}

static void
test_project_reopens_alike(void)
{
    g_autoptr(Run) saved = NULL, opened = NULL, extended = NULL;
    g_autofree char *data = support_scratch_path("gone.csv");

    scratch_write_line_data("gone.csv");
    saved =
        run_cli(0, "compare --data gone.csv --train tree,lgbm --weights 1,2 --save p.tutti --json");
    g_assert_cmpint(unlink(data), ==, 0);
    opened = run_cli(0, "compare --project p.tutti --json");
    g_assert_cmpstr(saved->out, ==, opened->out);
    extended = run_cli(0, "compare --project p.tutti --train linear --save p.tutti --json");
    g_assert_cmpfloat(run_metric(extended, "tree", "mse"), ==, run_metric(saved, "tree", "mse"));
    g_assert_cmpfloat(run_metric(extended, "linear", "r2"), >, 0.9);
    run_fails(2, "compare --project p.tutti --scores p.tutti", "input");
}

static void
test_inputs_are_safe(void)
{
    g_autofree char *link = support_scratch_path("link.csv");

    scratch_write("m.csv", OUTPUTS);
    g_assert_cmpint(symlink("m.csv", link), ==, 0);
    run_fails(2, "compare --outputs m.csv --predictions ./m.csv", "input");
    run_fails(2, "compare m.csv --save link.csv", "input");
    run_fails(2, "compare --outputs m.csv --scores x.csv --predictions x.csv", "both");
    run_fails(1, "compare --outputs m.csv --scores nowhere/x.csv", "nowhere");
    scratch_assert("m.csv", OUTPUTS);
}

static char *
draw(const char *kind, const char *options)
{
    g_autofree char *path = support_scratch_path("c.png"), *png = NULL;
    gsize size;

    run_free(run_cli(0, "compare --project shown.tutti --size 400x300 --chart %s=c.png %s", kind,
                     options));
    g_assert_true(g_file_get_contents(path, &png, &size, NULL));
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)png, size);
}

/* Naming the natural choice changes nothing, and naming another one changes the picture. */
static void
test_what_charts_show(void)
{
    static const char *const cases[][3] = {
        {"residuals", "--member linear", "--member average"},
        {"residuals", "--member linear", "--member all"},
        {"residuals", "--dpi 96", "--dpi 72"},
        {"distribution", "--column Y", "--column shade"},
        {"mse-curve", "", "--constant 20"},
        {"boosting", "--ensemble adaboost", "--ensemble xgb"},
    };

    scratch_write_line_data("d.csv");
    run_free(run_cli(0, "compare --data d.csv --train linear,adaboost,xgb --save shown.tutti"));
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *natural = draw(cases[i][0], ""), *other = draw(cases[i][0], cases[i][2]);
        g_autofree char *named = draw(cases[i][0], cases[i][1]);

        g_assert_cmpstr(natural, !=, other);
        g_assert_cmpstr(natural, ==, named);
    }
    run_fails(2, "compare --project shown.tutti --member hard-vote", "“hard-vote”");
    run_fails(2, "compare --project shown.tutti --chart baseline=c.png --dpi 5", "5 DPI");
    run_fails(1, "compare --project shown.tutti --column nothing", "“nothing”");
    run_fails(1, "compare --project shown.tutti --chart roc=c.png", "--chart roc: ");
}

static void
test_standard_output(void)
{
    g_autofree char *outputs = support_scratch_file("out.csv", OUTPUTS);
    g_autoptr(Run) filed = run_cli(0, "compare --outputs '%s' --scores s.csv", outputs);
    g_autoptr(Run) piped = run_cli(0, "compare --outputs out.csv --scores -");
    g_autofree char *scores = scratch_read("s.csv"), *folder = support_scratch_path("");
    g_autofree char *appended = g_strconcat("earlier\n", scores, NULL);
    char *shell[] = {"/bin/sh", "-c",
                     "\"$0\" compare --outputs out.csv --scores /dev/stdout >>log 2>notes",
                     TUTTI_CLI, NULL};

    support_assert_contains(scores, "model,source");
    g_assert_cmpstr(filed->out, !=, "");
    g_assert_cmpstr(piped->out, ==, scores);
    scratch_write("log", "earlier\n");
    g_assert_true(g_spawn_sync(folder, shell, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
    scratch_assert("log", appended);
    run_fails(2, "compare --outputs out.csv --scores - --json", "Two results");
    run_fails(2, "compare --outputs out.csv --scores - --predictions /dev/stdout", "Two results");
}

static void
test_odd_inputs(void)
{
    g_autofree char *path = support_scratch_file("years.csv", "year,x\n1998,1\n2004,2\n");
    g_autoptr(Run) years = run_cli(0, "inspect '%s'", path);

    support_assert_contains(years->out, "2001     1998     2004");
    scratch_write("odd\xef\xbf\xbf.csv",
                  "actual,predicted\na\xef\xbf\xbf,c\nc,c\nc,a\xef\xbf\xbf\nc,c\n");
    run_free(run_cli(0, "compare --outputs odd\xef\xbf\xbf.csv --report odd.pdf --save unnamed"));
    assert_starts("odd.pdf", "%PDF");
    run_fails(2, "compare unnamed", "is a project");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/tables", test_tables);
    g_test_add_func("/files/disagreements", test_disagreements);
    g_test_add_func("/files/charts-and-studies", test_charts_and_studies);
    g_test_add_func("/files/project-reopens-alike", test_project_reopens_alike);
    g_test_add_func("/files/inputs-are-safe", test_inputs_are_safe);
    g_test_add_func("/files/what-charts-show", test_what_charts_show);
    g_test_add_func("/files/standard-output", test_standard_output);
    g_test_add_func("/files/odd-inputs", test_odd_inputs);
    return g_test_run();
}
