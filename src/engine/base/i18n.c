#include "config.h"

#include "engine/base/i18n.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

void
tutti_i18n_init(void)
{
    /* Found from the program, so that a moved installation and the build tree both translate. */
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program != NULL ? program : ".");
    g_autofree char *installed = g_build_filename(folder, "..", TUTTI_LOCALEDIR_FROM_PREFIX, NULL);
    g_autofree char *built = g_build_filename(folder, "..", "..", "po", NULL);

    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : built);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
