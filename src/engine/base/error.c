#include "engine/base/error.h"

GQuark
tutti_error_quark(void)
{
    return g_quark_from_static_string("tutti-error");
}

gboolean
tutti_fail(GError **error, TuttiError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(TUTTI_ERROR, code, format, arguments));
    va_end(arguments);
    return FALSE;
}
