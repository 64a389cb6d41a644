/* Studies are measured when they are asked for, once. */
#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/project/project.h"
#include "support/support.h"

static TuttiAnalysis *
train(void)
{
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find("penguins", NULL), NULL, NULL);

    return support_analyse(settings, NULL);
}

static TuttiTrained *
find(const TuttiAnalysis *analysis, const char *name)
{
    return (TuttiTrained *)tutti_analysis_find_trained(analysis, name);
}

static void
assert_same_study(const TuttiStudy *a, const TuttiStudy *b)
{
    g_autoptr(GVariant) first = g_variant_ref_sink(tutti_study_to_variant(a));
    g_autoptr(GVariant) second = g_variant_ref_sink(tutti_study_to_variant(b));

    g_assert_cmpmem(g_variant_get_data(first), g_variant_get_size(first),
                    g_variant_get_data(second), g_variant_get_size(second));
}

static void
test_stays_with_its_fit(void)
{
    g_autoptr(TuttiAnalysis) analysis = train(), next = NULL;
    g_autoptr(TuttiSettings) settings = tutti_settings_copy(analysis->settings);
    const TuttiStudy *study;

    for (guint i = 0; i < analysis->trained->len; i++)
        g_assert_null(tutti_trained_peek_study(analysis->trained->pdata[i]));
    study = tutti_trained_measure_study(find(analysis, "adaboost"), NULL, NULL);
    g_assert_cmpuint(study->n_steps, ==, 50);

    tutti_edit_voting(settings, "forest", FALSE);
    next = support_analyse(settings, analysis);
    g_assert_true(tutti_trained_peek_study(find(next, "adaboost")) == study);
    g_assert_null(tutti_trained_peek_study(find(next, "forest")));
}

static void
cancel_halfway(double fraction, const char *stage, gpointer cancellable)
{
    if (fraction > 0.5)
        g_cancellable_cancel(cancellable);
}

static void
test_cancelled_is_measured_again(gconstpointer name)
{
    g_autoptr(TuttiAnalysis) analysis = train(), other = train();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    TuttiRun run = {cancellable, .progress = cancel_halfway, .progress_data = cancellable};
    g_autoptr(GError) error = NULL;
    TuttiTrained *trained = find(analysis, name);

    g_assert_null(tutti_trained_measure_study(trained, &run, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_null(tutti_trained_peek_study(trained));

    /* Without its fold's model, too, it comes out the same. */
    tutti_trained_trim(trained, 0);
    assert_same_study(tutti_trained_measure_study(trained, NULL, NULL),
                      tutti_trained_measure_study(find(other, name), NULL, NULL));
}

typedef struct {
    TuttiTrained *trained;
    GThread *second;
    gint second_has_measured;
} Race;

static void
note_measuring(double fraction, const char *stage, gpointer flag)
{
    g_atomic_int_set((gint *)flag, TRUE);
}

static gpointer
ask_too(gpointer data)
{
    Race *race = data;
    TuttiRun run = {.progress = note_measuring, .progress_data = &race->second_has_measured};

    return tutti_trained_measure_study(race->trained, &run, NULL);
}

static void
start_second(double fraction, const char *stage, gpointer data)
{
    Race *race = data;

    if (race->second == NULL)
        race->second = g_thread_new("second", ask_too, race);
    g_thread_yield();
}

static void
test_two_threads_measure_once(void)
{
    g_autoptr(TuttiAnalysis) analysis = train();
    Race race = {find(analysis, "forest")};
    TuttiRun run = {.n_threads = 1, .progress = start_second, .progress_data = &race};
    const TuttiStudy *study = tutti_trained_measure_study(race.trained, &run, NULL);

    g_assert_nonnull(study);
    g_assert_true(g_thread_join(race.second) == study);
    g_assert_false(race.second_has_measured);
}

static void
test_projects_hold_what_was_measured(void)
{
    g_autoptr(TuttiAnalysis) saved = train(), opened = NULL;
    g_autofree char *path = support_scratch_path("studies.tutti");
    const TuttiStudy *study = tutti_trained_measure_study(find(saved, "adaboost"), NULL, NULL);

    g_assert_true(support_save_project(saved, &TUTTI_VIEW_INIT, path, NULL, NULL));
    opened = tutti_project_open(path, NULL, NULL, NULL);
    assert_same_study(tutti_trained_peek_study(find(opened, "adaboost")), study);
    g_assert_null(tutti_trained_peek_study(find(opened, "forest")));
    assert_same_study(tutti_trained_measure_study(find(opened, "forest"), NULL, NULL),
                      tutti_trained_measure_study(find(saved, "forest"), NULL, NULL));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/studies/stays-with-its-fit", test_stays_with_its_fit);
    g_test_add_data_func("/studies/cancelled-boosting", "adaboost",
                         test_cancelled_is_measured_again);
    g_test_add_data_func("/studies/cancelled-bagging", "forest", test_cancelled_is_measured_again);
    g_test_add_func("/studies/two-threads-measure-once", test_two_threads_measure_once);
    g_test_add_func("/studies/projects-hold-what-was-measured",
                    test_projects_hold_what_was_measured);
    return g_test_run();
}
