#include "app/application.h"
#include "app/core/job.h"
#include "engine/base/draft.h"
#include "engine/base/i18n.h"

/* Charts are drawn with cairo anyway, and loading OpenGL costs start-up time and memory. */
static void
prefer_cairo(void)
{
    if (g_getenv("GSK_RENDERER") != NULL)
        return;
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    if (gtk_check_version(4, 16, 0) == NULL)
        g_setenv("GDK_DISABLE", "gl,vulkan", FALSE);
    else
        g_setenv("GDK_DEBUG", "gl-disable", FALSE);
}

int
main(int argc, char **argv)
{
    tutti_i18n_init();
    tutti_drafts_remove_on_signals();
    prefer_cairo();

    g_autoptr(TuttiApplication) application = tutti_application_new();
    int status = g_application_run(G_APPLICATION(application), argc, argv);

    tutti_jobs_drain();
    return status;
}
