#include "app/widgets/text.h"

#include <glib/gi18n-lib.h>

const char *
tutti_column_type_title(TuttiColumnType type)
{
    static const char *const titles[] = {
        [TUTTI_COLUMN_NUMBER] = N_("Number"),
        [TUTTI_COLUMN_CATEGORY] = N_("Category"),
        [TUTTI_COLUMN_DATE] = N_("Date"),
        [TUTTI_COLUMN_TEXT] = N_("Text"),
    };

    return _(titles[type]);
}

void
tutti_menu_append(GMenu *menu, const char *title, const char *action, GVariant *target)
{
    g_autoptr(GString) label = g_string_new(title);

    /* A single underscore would mark a mnemonic. */
    g_string_replace(label, "_", "__", 0);

    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);

    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}
