#include "app/core/session.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/analysis/footprint.h"
#include "present/score-table.h"
#include "present/step-text.h"
#include "random-edits.h"
#include "support/support.h"

#define PLENTY 1e9

typedef struct {
    TuttiSession *session;
} Fixture;

static TuttiAnalysis *
shown(Fixture *self)
{
    return tutti_session_get_analysis(self->session);
}

static void
set_up(Fixture *self, gconstpointer example)
{
    self->session = tutti_session_new();
    tutti_session_replace(self->session,
                          example != NULL
                              ? tutti_example_load(tutti_example_find(example, NULL), NULL, NULL)
                              : random_edits_first_settings(),
                          &TUTTI_VIEW_INIT);
    tutti_jobs_drain();
}

static void
tear_down(Fixture *self, gconstpointer example)
{
    g_assert_finalize_object(self->session);
    tutti_jobs_drain();
}

static void
assert_steps(Fixture *self, const char *to_undo, const char *to_redo)
{
    g_autofree char *undo = tutti_session_dup_step_name(self->session, TUTTI_UNDO);
    g_autofree char *redo = tutti_session_dup_step_name(self->session, TUTTI_REDO);

    g_assert_cmpstr(undo, ==, to_undo);
    g_assert_cmpstr(redo, ==, to_redo);
}

/* Asks for an edit, and does not wait for it. */
#define ASK(self, edit, ...)                                                                       \
    G_STMT_START                                                                                   \
    {                                                                                              \
        TuttiSettings *edited = tutti_session_edit((self)->session);                               \
                                                                                                   \
        edit(edited, __VA_ARGS__);                                                                 \
        tutti_session_submit((self)->session, edited);                                             \
    }                                                                                              \
    G_STMT_END

static void
step(Fixture *self, TuttiDirection direction)
{
    tutti_session_step(self->session, direction);
    tutti_jobs_drain();
}

static void
slide(Fixture *self, double weight)
{
    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_weight(settings, "A", weight);
    tutti_session_submit_live(self->session, settings);
}

/* Every entry's name, scores and predictions. */
static char *
dup_fingerprint(const TuttiAnalysis *analysis)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    const GPtrArray *entries = analysis->comparison->entries;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        const TuttiPredictions *own = &entry->member->predictions;

        g_checksum_update(sum, (guchar *)entry->member->name, -1);
        g_checksum_update(sum, (guchar *)&entry->scores.of[analysis->comparison->metric],
                          sizeof(double));
        if (own->n_classes == 0)
            g_checksum_update(sum, (guchar *)own->values, (gssize)(own->n_rows * sizeof(double)));
        else
            g_checksum_update(sum, (guchar *)own->labels, (gssize)(own->n_rows * sizeof(gint32)));
    }
    return g_strdup_printf("%s %d", g_checksum_get_string(sum), analysis->bias_variance != NULL);
}

/* Retraces all the steps, and checks each state: both what is shown, and what its settings give
 * when they are computed afresh. */
static void
retrace(Fixture *self, TuttiDirection direction, const GPtrArray *expected)
{
    for (guint i = 1; i < expected->len; i++) {
        const char *wanted = expected->pdata[direction == TUTTI_REDO ? i : expected->len - 1 - i];
        g_autoptr(TuttiAnalysis) afresh = NULL;
        g_autofree char *found = NULL, *computed = NULL;

        step(self, direction);
        found = dup_fingerprint(shown(self));
        g_assert_cmpstr(found, ==, wanted);
        if (direction == TUTTI_REDO)
            continue;
        afresh = tutti_analysis_new(tutti_session_get_settings(self->session), NULL, NULL, NULL,
                                    NULL, NULL);
        computed = dup_fingerprint(afresh);
        g_assert_cmpstr(computed, ==, wanted);
    }
    g_assert_null(tutti_session_dup_step_name(self->session, direction));
}

static void
test_random_edits(Fixture *self, gconstpointer example)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 15);
    guint n_kinds = random_edits_count();
    g_autofree guint *n_steps = g_new0(guint, n_kinds);

    g_ptr_array_add(states, dup_fingerprint(shown(self)));
    for (guint n_untried = n_kinds; n_untried > 0 && states->len < TUTTI_MOST_STEPS;) {
        guint kind = g_rand_int_range(random, 0, (int)n_kinds);
        TuttiSettings *settings = tutti_session_edit(self->session);

        random_edits_make(kind, settings, shown(self), random);
        tutti_session_mark_saved(self->session, shown(self), "shops.tutti", 0);
        tutti_session_submit(self->session, settings);
        tutti_jobs_drain();

        /* An edit that was refused, or that changed nothing, is no step. */
        if (tutti_session_is_dirty(self->session)) {
            g_ptr_array_add(states, dup_fingerprint(shown(self)));
            n_untried -= n_steps[kind]++ == 0;
        }
    }
    for (guint kind = 0; !g_test_thorough() && kind < n_kinds; kind++)
        g_assert_cmpuint(n_steps[kind], >, 0);
    retrace(self, TUTTI_UNDO, states);
    retrace(self, TUTTI_REDO, states);
}

static void
test_kept_analysis_is_shown_at_once(Fixture *self, gconstpointer example)
{
    const TuttiAnalysis *first = shown(self);

    ASK(self, tutti_edit_target, "price", TUTTI_TASK_GUESS, NULL);
    tutti_jobs_drain();
    assert_steps(self, "Change the target", NULL);
    g_assert_true(tutti_session_is_dirty(self->session));

    tutti_session_step(self->session, TUTTI_UNDO);
    g_assert_false(tutti_session_is_busy(self->session));
    g_assert_true(shown(self) == first);
    g_assert_false(tutti_session_is_dirty(self->session));
    assert_steps(self, NULL, "Change the target");
}

static void
test_only_the_saved_state_is_clean(Fixture *self, gconstpointer example)
{
    ASK(self, tutti_edit_voting, "A", FALSE);
    tutti_jobs_drain();
    tutti_session_mark_saved(self->session, shown(self), "vote.tutti", 0);
    step(self, TUTTI_UNDO);
    g_assert_true(tutti_session_is_dirty(self->session));
    step(self, TUTTI_REDO);
    g_assert_false(tutti_session_is_dirty(self->session));

    /* Another step takes the saved one's place. */
    step(self, TUTTI_UNDO);
    ASK(self, tutti_edit_voting, "B", FALSE);
    tutti_jobs_drain();
    g_assert_true(tutti_session_is_dirty(self->session));
    assert_steps(self, "Leave B out of the vote", NULL);
}

static void
test_drag_is_one_step(Fixture *self, gconstpointer example)
{
    for (int weight = 2; weight <= 9; weight++) {
        slide(self, weight);
        if (weight % 3 == 0)
            tutti_jobs_drain();
        if (weight == 6)
            tutti_session_end_drag(self->session);
    }
    step(self, TUTTI_UNDO);
    g_assert_cmpfloat(tutti_settings_get_weight(shown(self)->settings, "A"), ==, 6);
    step(self, TUTTI_UNDO);
    g_assert_false(shown(self)->settings->with_manual);
    assert_steps(self, NULL, "Change the weights");
}

static void
test_no_step_without_a_change(Fixture *self, gconstpointer example)
{
    ASK(self, tutti_edit_seed, 2);
    tutti_jobs_drain();
    step(self, TUTTI_UNDO);

    ASK(self, tutti_edit_target, "absent", TUTTI_TASK_GUESS, NULL);
    tutti_jobs_drain();
    ASK(self, tutti_edit_folds, 3);
    tutti_session_cancel(self->session);
    ASK(self, tutti_edit_seed, TUTTI_DEFAULT_SEED);
    tutti_jobs_drain();

    assert_steps(self, NULL, "Change the seed");
    g_assert_false(tutti_session_is_dirty(self->session));
}

static void
test_overtaken_edits_are_steps(Fixture *self, gconstpointer example)
{
    ASK(self, tutti_edit_feature, "a", FALSE);
    ASK(self, tutti_edit_metric, "mae"); /* Not for classes, but never computed. */
    ASK(self, tutti_edit_metric, "auc");
    ASK(self, tutti_edit_folds, 3);
    step(self, TUTTI_UNDO);
    assert_steps(self, "Change the metric", "Change the number of folds");
    g_assert_cmpint(shown(self)->comparison->metric, ==, TUTTI_METRIC_AUC);

    step(self, TUTTI_UNDO);
    step(self, TUTTI_UNDO);
    assert_steps(self, "Switch off a", "Change the metric");
    g_assert_cmpint(shown(self)->comparison->metric, ==, TUTTI_METRIC_ACCURACY);
}

static void
test_cancelled_training_keeps_what_finished(Fixture *self, gconstpointer example)
{
    g_autoptr(GPtrArray) recipes = tutti_recipes_copy(shown(self)->settings->recipes);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    TuttiSettings *settings = tutti_session_edit(self->session);
    gulong handler;

    tutti_edit_set_recipes(settings, none);
    tutti_session_replace(self->session, settings, &TUTTI_VIEW_INIT);
    tutti_jobs_drain();
    handler =
        g_signal_connect(self->session, "analysis-changed", G_CALLBACK(tutti_session_cancel), NULL);
    ASK(self, tutti_edit_set_recipes, recipes);
    tutti_jobs_drain();
    g_signal_handler_disconnect(self->session, handler);

    assert_steps(self, "Train Naive Bayes", NULL);
    step(self, TUTTI_UNDO);
    g_assert_cmpuint(shown(self)->members->len, ==, 0);
    g_assert_false(tutti_session_is_dirty(self->session));
}

static void
assert_move(Fixture *self, const char *name, const char *expected)
{
    const TuttiComparison *comparison = shown(self)->comparison;
    g_autofree char *text =
        tutti_move_dup_text(tutti_session_get_standings_before(self->session), comparison,
                            tutti_comparison_find(comparison, name), NULL);

    g_assert_cmpstr(text, ==, expected);
}

/* A errs by 2, B by −4 and C by 8 on every row. Their average errs by 2, and without C by −1. */
static void
test_moves(Fixture *self, gconstpointer example)
{
    g_autoptr(TuttiTable) table =
        support_read_text("three.csv", "actual,A,B,C\n10.5,12.5,6.5,18.5\n50.5,52.5,46.5,58.5\n"
                                       "30.5,32.5,26.5,38.5\n90.5,92.5,86.5,98.5\n");
    TuttiSettings *settings = tutti_settings_new();
    g_autoptr(TuttiScoreTable) scores = NULL;
    guint row = 0;

    tutti_edit_add_outputs(settings, table, NULL);
    tutti_edit_target(settings, "actual", TUTTI_TASK_REGRESSION, NULL);
    tutti_session_replace(self->session, settings, &TUTTI_VIEW_INIT);
    tutti_jobs_drain();
    assert_move(self, "average", NULL);

    ASK(self, tutti_edit_voting, "C", FALSE);
    tutti_jobs_drain();
    assert_move(self, "average", "−3 better");
    assert_move(self, "A", NULL);
    step(self, TUTTI_UNDO);
    assert_move(self, "average", "+3 worse");
    scores = tutti_score_table_new(shown(self)->comparison, TUTTI_SCORES_VOTING);
    tutti_score_table_add_moves(scores, tutti_session_get_standings_before(self->session));
    g_assert_cmpstr(scores->columns[1].title, ==, "Moved By");
    while (!g_str_equal(scores->rows[row]->member->name, "average"))
        g_assert_cmpuint(++row, <, scores->n_rows);
    g_assert_cmpfloat_with_epsilon(tutti_score_table_number(scores, row, 1), 3, 1e-9);

    /* A drag is measured from its start. With C at 0, A at 1 errs by −1, and at 5 by 1. */
    ASK(self, tutti_edit_weight, "C", 0);
    for (int weight = 3; weight <= 5; weight++) {
        tutti_jobs_drain();
        slide(self, weight);
    }
    tutti_jobs_drain();
    assert_move(self, "manual", NULL);

    ASK(self, tutti_edit_metric, "mae");
    tutti_jobs_drain();
    assert_move(self, "average", NULL);
}

static TuttiAnalysis *
advance(TuttiHistory *history, const TuttiSettings *settings, double budget)
{
    g_autoptr(TuttiAnalysis) analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, NULL);

    tutti_history_push(history, settings, FALSE);
    tutti_history_settle(history, analysis, budget);
    return analysis;
}

static void
test_memory_is_bounded(void)
{
    g_autoptr(TuttiSettings) settings = random_edits_first_settings();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    TuttiHistory *history = tutti_history_new(settings);
    double each;

    g_ptr_array_set_size(settings->recipes, 0);
    tutti_settings_count_bytes(settings, seen);
    each = tutti_analysis_count_bytes(advance(history, settings, PLENTY), seen);
    for (guint seed = 0; seed < TUTTI_MOST_STEPS + 5; seed++) {
        tutti_edit_seed(settings, seed);
        advance(history, settings, 2.5 * each);
    }
    g_assert_nonnull(tutti_history_peek(history, -TUTTI_MOST_STEPS));
    g_assert_null(tutti_history_peek(history, -TUTTI_MOST_STEPS - 1));
    for (int back = 1; back <= 4; back++)
        g_assert_cmpint(tutti_history_move(history, TUTTI_UNDO) != NULL, ==, back <= 2);

    /* Earlier versions of a file cannot be computed again, so their steps go, but for the last. */
    for (int version = 0; version < 3; version++) {
        g_autoptr(TuttiSettings) other = random_edits_first_settings();

        tutti_edit_data(settings, other->data);
        advance(history, settings, 0);
    }
    g_assert_nonnull(tutti_history_peek(history, -1));
    g_assert_null(tutti_history_peek(history, -2));
    tutti_history_free(history);
    tutti_jobs_drain();
}

static void
add(const char *path, const char *example, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, example, set_up, test, tear_down);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/undo/random-edits", NULL, test_random_edits);
    add("/undo/at-once", NULL, test_kept_analysis_is_shown_at_once);
    add("/undo/saved", "soft-vote", test_only_the_saved_state_is_clean);
    add("/undo/drag", "soft-vote", test_drag_is_one_step);
    add("/undo/no-change", NULL, test_no_step_without_a_change);
    add("/undo/overtaken", NULL, test_overtaken_edits_are_steps);
    add("/undo/cancelled-training", NULL, test_cancelled_training_keeps_what_finished);
    add("/undo/moves", "soft-vote", test_moves);
    g_test_add_func("/undo/memory", test_memory_is_bounded);
    return g_test_run();
}
