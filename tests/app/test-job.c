#include "app/core/job.h"

/* Each request waits for its own go-ahead, so the tests decide what finishes when. */
typedef struct {
    char name;
    int may_finish, was_cancelled, was_freed;
} Request;

static gpointer
work(gpointer input, const TuttiRun *run, GError **error)
{
    Request *request = input;

    tutti_job_post(run, g_strdup_printf("%c", g_ascii_tolower(request->name)));
    while (!g_atomic_int_get(&request->may_finish))
        g_usleep(100);
    request->was_cancelled = tutti_run_is_cancelled(run);
    return g_strdup_printf("%c", request->name);
}

static void
note_interim(gpointer log, gpointer input, gpointer result)
{
    g_string_append(log, result);
    g_free(result);
}

static void
note_result(gpointer log, gpointer input, gpointer result, const GError *error)
{
    note_interim(log, input, result);
}

static void
mark_freed(gpointer input)
{
    ((Request *)input)->was_freed++;
}

static const TuttiJobKind kind = {work, note_result, mark_freed, g_free, note_interim};

static void
test_replaced_request_is_never_delivered(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    TuttiJob *job = tutti_job_new(log);
    Request first = {'A'}, second = {'B', TRUE};

    tutti_job_start(job, &kind, &first);
    tutti_job_start(job, &kind, &second);
    while (tutti_job_is_busy(job))
        g_main_context_iteration(NULL, TRUE);
    g_atomic_int_set(&first.may_finish, TRUE);
    tutti_jobs_drain();

    g_assert_cmpstr(log->str, ==, "bB");
    g_assert_true(first.was_cancelled);
    g_assert_cmpint(first.was_freed, ==, 1);
    g_assert_cmpint(second.was_freed, ==, 1);
    tutti_job_free(job);
}

static void
test_queue_keeps_the_running_and_the_latest(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    TuttiJob *job = tutti_job_new(log);
    Request requests[] = {{'A', TRUE}, {'B', TRUE}, {'C', TRUE}};

    for (guint i = 0; i < G_N_ELEMENTS(requests); i++)
        tutti_job_queue(job, &kind, &requests[i]);
    tutti_jobs_drain();

    g_assert_cmpstr(log->str, ==, "aAcC");
    g_assert_false(requests[0].was_cancelled);
    g_assert_cmpint(requests[1].was_freed, ==, 1);
    tutti_job_free(job);
}

static void
test_freed_job_stays_silent(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    TuttiJob *job = tutti_job_new(log);
    Request request = {'A', TRUE};

    tutti_job_start(job, &kind, &request);
    tutti_job_free(job);
    tutti_jobs_drain();

    g_assert_cmpstr(log->str, ==, "");
    g_assert_cmpint(request.was_freed, ==, 1);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/job/replace", test_replaced_request_is_never_delivered);
    g_test_add_func("/job/queue", test_queue_keeps_the_running_and_the_latest);
    g_test_add_func("/job/free", test_freed_job_stays_silent);
    return g_test_run();
}
