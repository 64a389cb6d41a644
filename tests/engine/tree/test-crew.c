#include "engine/tree/crew.h"

#define MAX_TASKS 50
#define N_STEPS 2000

static void
count_task(gpointer data, guint task)
{
    ((guint *)data)[task]++;
}

static void
take_steps(gpointer data)
{
    for (guint step = 0; step < N_STEPS; step++) {
        guint n_tasks = step % MAX_TASKS, counts[MAX_TASKS] = {0};

        tutti_tasks_run(1 + step % 41, n_tasks, count_task, counts);
        for (guint task = 0; task < MAX_TASKS; task++)
            g_assert_cmpuint(counts[task], ==, task < n_tasks);
    }
}

static void
test_each_task_runs_once(void)
{
    take_steps(NULL);
    tutti_crew_lead(2, take_steps, NULL);
    tutti_crew_lead(40, take_steps, NULL);
}

/* Neither task can end before the other has begun. */
static void
meet(gpointer data, guint task)
{
    int *n_arrived = data;

    g_atomic_int_inc(n_arrived);
    for (guint naps = 0; g_atomic_int_get(n_arrived) < 2; naps++) {
        g_assert_cmpuint(naps, <, 60000);
        g_usleep(1000);
    }
    take_steps(NULL);
}

static void
hold_meeting(gpointer data)
{
    tutti_tasks_run(2, 2, meet, data);
}

static void
test_tasks_overlap_and_may_nest(void)
{
    int n_arrived = 0;

    tutti_crew_lead(2, hold_meeting, &n_arrived);
    g_assert_cmpint(n_arrived, ==, 2);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/crew/each-task-runs-once", test_each_task_runs_once);
    g_test_add_func("/crew/tasks-overlap-and-may-nest", test_tasks_overlap_and_may_nest);
    return g_test_run();
}
