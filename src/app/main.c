#include "app/application.h"
#include "app/job.h"
#include "engine/base/i18n.h"

int
main(int argc, char **argv)
{
    tutti_i18n_init();
    /* Charts are drawn with cairo anyway, and OpenGL would double the start-up time and memory. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);

    g_autoptr(TuttiApplication) application = tutti_application_new();
    int status = g_application_run(G_APPLICATION(application), argc, argv);

    tutti_jobs_drain();
    return status;
}
