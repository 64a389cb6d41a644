#include "charts/report/report.h"
#include "charts/scene.h"
#include "engine/base/error.h"
#include "support/support.h"

#define SCRIPT "<script>alert(1)</script>&\"'"

static char *
export_report(TuttiAnalysis *analysis, const char *name, const char *list)
{
    char *path = support_scratch_path(name);
    g_autoptr(GError) error = NULL;
    TuttiSectionSet sections;

    g_assert_true(tutti_sections_parse(list, &sections, NULL));
    tutti_report_export(analysis, &TUTTI_VIEW_INIT, sections, path, NULL, &error);
    g_assert_no_error(error);
    return path;
}

static char *
read_html(TuttiAnalysis *analysis, const char *sections)
{
    g_autofree char *path = export_report(analysis, "report.HTML", sections);
    char *page = NULL;

    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    return page;
}

static char *
read_pdf(const char *path, const char *first_page, const char *last_page)
{
    const char *command[] = {"pdftotext", "-f", first_page, "-l", last_page, path, "-", NULL};
    char *text = NULL;

    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text,
                               NULL, NULL, NULL));
    return text;
}

static void
test_first_page_stands_alone(void)
{
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(&scenes[1]);
    g_autofree char *path = export_report(analysis, "report.pdf", "all");
    g_autofree char *first = read_pdf(path, "1", "1"), *second = read_pdf(path, "2", "2");

    support_assert_contains(first, "The question");
    support_assert_contains(first, "The data");
    support_assert_contains(first, "made elsewhere");
    support_assert_contains(first, "The recommendation");
    g_assert_null(strstr(first, "Every model"));
    g_assert_true(g_str_has_prefix(second, "Every model"));
}

static void
test_sections_are_chosen(void)
{
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(&scenes[0]);
    g_autofree char *none = read_html(analysis, "none");
    g_autofree char *two = read_html(analysis, "Voting, scores,boosting");
    g_autoptr(GError) error = NULL;

    g_assert_null(strstr(none, "<h2>"));
    support_assert_contains(two, "<h2>Every model’s scores</h2>\n<table>");
    support_assert_contains(two, "<h2>Whether combining helps</h2>");
    g_assert_null(strstr(two, "How close"));
    /* There is no boosted model. */
    g_assert_null(strstr(two, "<h2>Boosting"));
    g_assert_false(tutti_sections_parse("scores,vote", &(TuttiSectionSet){0}, &error));
    support_assert_contains(error->message, "“vote”");
}

static void
test_text_stays_text(void)
{
    const char *files[] = {
        "<b>.csv",
        "actual,pred_<i>,pred_</title>\n"
        "\"<script>alert(1)</script>&\"\"'\",no,no\nno,no,no\nno,no,\"<script>alert(1)</"
        "script>&\"\"'\"\n"
        "\"<script>alert(1)</script>&\"\"'\",\"<script>alert(1)</script>&\"\"'\",no\n",
        NULL};
    g_autoptr(TuttiAnalysis) analysis = scene_analyse_files(files);
    g_autofree char *page = read_html(analysis, "all");

    g_assert_true(
        g_strv_contains((const char *const *)analysis->comparison->target->class_names, SCRIPT));
    support_assert_contains(page, "&lt;script&gt;alert(1)&lt;/script&gt;&amp;&quot;");
    support_assert_contains(page, "&lt;b&gt;.csv");
    g_assert_false(g_regex_match_simple("<script|<i>|</title>.*</title>", page, G_REGEX_DOTALL, 0));
    support_assert_contains(page, "src=\"data:image/svg+xml;base64,");
    g_assert_false(g_regex_match_simple("(src|href)=\"(?!data:)", page, 0, 0));
}

static void
test_every_scene(void)
{
    for (const Scene *scene = scenes; scene->id != NULL; scene++) {
        g_autoptr(TuttiAnalysis) analysis = scene->n_rows <= 1000 ? scene_analyse(scene) : NULL;
        g_autofree char *page = analysis != NULL ? read_html(analysis, "scores,notes") : NULL;

        g_assert_true(analysis == NULL || g_str_has_suffix(page, "</html>\n"));
    }
}

static void
test_cancel_keeps_the_earlier_file(void)
{
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(&scenes[1]);
    g_autofree char *path = support_scratch_file("kept.pdf", "earlier"), *contents = NULL;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_false(tutti_report_export(analysis, &TUTTI_VIEW_INIT, tutti_sections_default(), path,
                                       &(TuttiRun){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "earlier");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/report/first-page", test_first_page_stands_alone);
    g_test_add_func("/report/sections", test_sections_are_chosen);
    g_test_add_func("/report/text-stays-text", test_text_stays_text);
    g_test_add_func("/report/every-scene", test_every_scene);
    g_test_add_func("/report/cancel", test_cancel_keeps_the_earlier_file);
    return g_test_run();
}
