#include "app/widgets/typed-number.h"

#include "engine/table/label.h"

#include <glib.h>

double
tutti_typed_number(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    g_autoptr(GString) plain = g_string_new(stripped);

    g_string_replace(plain, "−", "-", 0);
    if (g_regex_match_simple("^-?[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]*)?$", plain->str, 0, 0))
        g_string_replace(plain, ",", "", 0);
    return tutti_label_number(plain->str);
}
