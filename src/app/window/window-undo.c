/* Undo and Redo: their actions, keys and names. */
#include "app/widgets/feedback.h"
#include "app/window/window-private.h"

#include <glib/gi18n-lib.h>

/* A menu is as wide as its longest item, and a step's name may hold a column's. */
#define MOST_LETTERS 48

static void
take_step(TuttiWindow *self, TuttiDirection direction)
{
    g_autofree char *name = tutti_session_dup_step_name(self->session, direction);
    g_autofree char *text =
        g_strdup_printf(direction == TUTTI_UNDO ? _("Undone: %s") : _("Redone: %s"), name);

    /* The step may concern another panel, and then nothing else would show that it was taken. */
    tutti_toast_replace(GTK_WIDGET(self), "tutti-step", tutti_toast_new(text));
    tutti_session_step(self->session, direction);
}

static void
undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    take_step(self, TUTTI_UNDO);
}

static void
redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    take_step(self, TUTTI_REDO);
}

static char *
dup_label(TuttiDirection direction, const char *name)
{
    g_autofree char *start = NULL;
    g_autoptr(GString) text = NULL;

    if (name == NULL)
        return g_strdup(direction == TUTTI_UNDO ? _("_Undo") : _("Re_do"));
    start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_LETTERS));
    text = g_string_append(g_string_new(start), g_str_equal(start, name) ? "" : "…");
    g_string_replace(text, "_", "__", 0);
    return g_strdup_printf(direction == TUTTI_UNDO ? _("_Undo: %s") : _("Re_do: %s"), text->str);
}

static void
show_step(TuttiWindow *self, TuttiDirection direction, const char *action, const char *keys)
{
    int place = direction == TUTTI_REDO;
    g_autofree char *name = tutti_session_dup_step_name(self->session, direction);
    g_autofree char *label = dup_label(direction, name);
    g_autofree char *shown = NULL;
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    GMenuModel *menu = G_MENU_MODEL(self->undo_menu);

    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), strchr(action, '.') + 1)),
        name != NULL);
    if (place < g_menu_model_get_n_items(menu)) {
        g_menu_model_get_item_attribute(menu, place, G_MENU_ATTRIBUTE_LABEL, "s", &shown);
        if (g_str_equal(shown, label))
            return;
        g_menu_remove(self->undo_menu, place);
    }
    g_menu_item_set_attribute(item, "accel", "s", keys);
    g_menu_insert_item(self->undo_menu, place, item);
}

static void
show_steps(TuttiWindow *self)
{
    show_step(self, TUTTI_UNDO, "win.undo", "<Control>z");
    show_step(self, TUTTI_REDO, "win.redo", "<Control><Shift>z");
}

/* No slider says when it is let go, but the next drag or keystroke is sure to begin with these. */
static gboolean
on_event(TuttiWindow *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_KEY_RELEASE)
        tutti_session_end_drag(self->session);
    return GDK_EVENT_PROPAGATE;
}

void
tutti_window_init_undo(TuttiWindow *self)
{
    static const GActionEntry actions[] = {{"undo", undo}, {"redo", redo}};
    GtkEventController *events = gtk_event_controller_legacy_new();

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), self);
    gtk_widget_add_controller(GTK_WIDGET(self), events);
    g_signal_connect_swapped(self->session, "settings-changed", G_CALLBACK(show_steps), self);
    show_steps(self);
}
