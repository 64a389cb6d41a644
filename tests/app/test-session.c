#include "app/core/session.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"

typedef struct {
    TuttiSession *session;
    guint n_shown, n_failures;
} Fixture;

static void
count(guint *counter)
{
    (*counter)++;
}

static TuttiSettings *
load(const char *example)
{
    return tutti_example_load(tutti_example_find(example, NULL), NULL, NULL);
}

static TuttiAnalysis *
shown(Fixture *self)
{
    return tutti_session_get_analysis(self->session);
}

static void
set_up(Fixture *self, gconstpointer example)
{
    TuttiSettings *settings = load(example);

    g_ptr_array_set_size(settings->recipes, 0);
    self->session = tutti_session_new();
    tutti_session_replace(self->session, settings, &TUTTI_VIEW_INIT);
    tutti_jobs_drain();
    g_assert_nonnull(shown(self));
    g_assert_false(tutti_session_is_dirty(self->session));
    g_signal_connect_swapped(self->session, "analysis-changed", G_CALLBACK(count), &self->n_shown);
    g_signal_connect_swapped(self->session, "failed", G_CALLBACK(count), &self->n_failures);
}

static void
tear_down(Fixture *self, gconstpointer example)
{
    g_assert_finalize_object(self->session);
    tutti_jobs_drain();
}

static void
test_edits_add_up_and_only_the_last_is_shown(Fixture *self, gconstpointer example)
{
    for (const char *const *name = (const char *[]){"A", "B", NULL}; *name != NULL; name++) {
        TuttiSettings *settings = tutti_session_edit(self->session);

        tutti_edit_voting(settings, *name, FALSE);
        tutti_session_submit(self->session, settings);
    }
    tutti_jobs_drain();
    g_assert_cmpuint(self->n_shown, ==, 1);
    g_assert_cmpuint(shown(self)->comparison->voters->len, ==, 1);
    g_assert_true(tutti_session_is_dirty(self->session));

    tutti_session_mark_saved(self->session, shown(self), "vote.tutti", 0);
    g_assert_false(tutti_session_is_dirty(self->session));
}

static void
test_drag_shows_results_and_ends_on_the_last(Fixture *self, gconstpointer example)
{
    for (int weight = 2; weight <= 9; weight++) {
        TuttiSettings *settings = tutti_session_edit(self->session);

        tutti_edit_weight(settings, "A", weight);
        tutti_session_submit_live(self->session, settings);
    }
    tutti_jobs_drain();
    g_assert_cmpuint(self->n_shown, ==, 2);
    g_assert_cmpfloat(tutti_settings_get_weight(shown(self)->settings, "A"), ==, 9);
}

static void
test_failure_changes_nothing(Fixture *self, gconstpointer example)
{
    const TuttiAnalysis *before = shown(self);
    TuttiSettings *settings = tutti_session_edit(self->session);

    g_free(settings->target);
    settings->target = g_strdup("no such column");
    tutti_session_submit(self->session, settings);
    tutti_jobs_drain();
    tutti_session_replace(self->session, tutti_settings_new(), &TUTTI_VIEW_INIT);
    tutti_jobs_drain();

    g_assert_cmpuint(self->n_failures, ==, 2);
    g_assert_true(shown(self) == before);
    g_assert_cmpstr(tutti_session_get_settings(self->session)->target, ==, "species");
    g_assert_false(tutti_session_is_dirty(self->session));
}

static void
test_cancel_keeps_finished_members(Fixture *self, gconstpointer example)
{
    g_signal_connect(self->session, "analysis-changed", G_CALLBACK(tutti_session_cancel), NULL);

    g_autoptr(TuttiSettings) with_recipes = load(example);
    TuttiSettings *settings = tutti_session_edit(self->session);

    g_ptr_array_extend(settings->recipes, with_recipes->recipes,
                       (GCopyFunc)(GCallback)tutti_recipe_copy, NULL);
    tutti_session_submit(self->session, settings);
    tutti_jobs_drain();

    g_assert_cmpuint(self->n_failures, ==, 0);
    g_assert_cmpuint(shown(self)->members->len, ==, 1);
    g_assert_cmpuint(tutti_session_get_settings(self->session)->recipes->len, ==, 1);
    g_assert_true(tutti_session_is_dirty(self->session));
}

static void
cancel_midway(TuttiSession *session)
{
    if (tutti_session_is_training(session)) {
        g_assert_cmpuint(tutti_session_get_lasting(session)->trained->len, ==, 2);
        tutti_session_cancel(session);
    }
}

static void
test_cancel_takes_back_a_new_target(Fixture *self, gconstpointer example)
{
    TuttiSettings *settings = load(example);

    g_ptr_array_set_size(settings->recipes, 2);
    tutti_session_replace(self->session, settings, &TUTTI_VIEW_INIT);
    tutti_jobs_drain();

    g_signal_connect(self->session, "analysis-changed", G_CALLBACK(cancel_midway), NULL);
    settings = tutti_session_edit(self->session);
    g_free(settings->target);
    settings->target = g_strdup("island");
    tutti_session_submit(self->session, settings);
    tutti_jobs_drain();

    g_assert_cmpuint(shown(self)->members->len, ==, 2);
    g_assert_cmpuint(tutti_session_get_settings(self->session)->recipes->len, ==, 2);
    g_assert_cmpstr(tutti_session_get_settings(self->session)->target, ==, "species");
    g_assert_false(tutti_session_is_dirty(self->session));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/session/edits", Fixture, "soft-vote", set_up,
               test_edits_add_up_and_only_the_last_is_shown, tear_down);
    g_test_add("/session/drag", Fixture, "soft-vote", set_up,
               test_drag_shows_results_and_ends_on_the_last, tear_down);
    g_test_add("/session/failure", Fixture, "penguins", set_up, test_failure_changes_nothing,
               tear_down);
    g_test_add("/session/cancel", Fixture, "penguins", set_up, test_cancel_keeps_finished_members,
               tear_down);
    g_test_add("/session/cancel-new-target", Fixture, "penguins", set_up,
               test_cancel_takes_back_a_new_target, tear_down);
    return g_test_run();
}
