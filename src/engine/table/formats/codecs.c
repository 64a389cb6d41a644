#include "engine/table/formats/codecs.h"

#include "engine/base/error.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>

GCallback
tutti_codecs_find(const char *name, GError **error)
{
    static const char here;
    Dl_info engine;
    g_autofree char *folder = g_path_get_dirname(dladdr(&here, &engine) ? engine.dli_fname : ".");
    g_autofree char *path = g_build_filename(folder, "libtutti-codecs.so", NULL);
    void *library = dlopen(path, RTLD_LAZY);
    GCallback function = library != NULL ? (GCallback)dlsym(library, name) : NULL;

    if (function == NULL)
        tutti_fail(error, TUTTI_ERROR_INPUT, _("A part of Tutti is not installed: %s"), dlerror());
    return function;
}
