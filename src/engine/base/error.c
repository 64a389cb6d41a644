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

void
tutti_note(GPtrArray *notes, const char *format, ...)
{
    g_autofree char *note = NULL;
    va_list arguments;

    va_start(arguments, format);
    note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (notes != NULL && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_ptr_array_add(notes, g_steal_pointer(&note));
}

void
tutti_notes_extend(GPtrArray *notes, const GPtrArray *more)
{
    for (guint i = 0; more != NULL && i < more->len; i++)
        tutti_note(notes, "%s", (const char *)more->pdata[i]);
}
