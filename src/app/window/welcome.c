#include "app/window/welcome.h"

#include "app/core/preferences.h"
#include "app/core/ui.h"
#include "app/lessons/lessons.h"
#include "app/widgets/amend.h"
#include "app/widgets/card-grid.h"
#include "app/widgets/stock.h"
#include "app/widgets/text.h"
#include "engine/analysis/examples.h"

#include <glib/gi18n-lib.h>

struct _TuttiWelcome {
    AdwBin parent_instance;

    GtkMenuButton *menu_button;
    GtkWidget *recent_group;
    GtkListBox *recent, *examples;
    GtkBox *lessons;
};

G_DEFINE_FINAL_TYPE(TuttiWelcome, tutti_welcome, ADW_TYPE_BIN)

static char *
recent_title(GStrv paths)
{
    g_autofree char *name = g_filename_display_basename(paths[0]);
    guint n_more = g_strv_length(paths) - 1;

    if (n_more == 0)
        return g_steal_pointer(&name);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%1$s and %2$u more file", "%1$s and %2$u more files", n_more),
        name, n_more);
}

static GVariant *
recent_target(GStrv paths)
{
    return g_variant_new_bytestring_array((const char *const *)paths, -1);
}

void
tutti_examples_fill_menu(GMenu *menu)
{
    for (const TuttiExample *example = tutti_examples(); example->id != NULL; example++)
        if (!example->worked)
            tutti_menu_append(menu, _(example->title), "win.open-example",
                              g_variant_new_string(example->id));
}

void
tutti_lessons_fill_menu(GMenu *menu)
{
    for (const TuttiLessonKind *lesson = tutti_lesson_kinds(); lesson->id != NULL; lesson++)
        tutti_menu_append(menu, Q_(lesson->title), "win.open-lesson",
                          g_variant_new_string(lesson->id));
}

void
tutti_recent_fill_menu(GMenu *menu)
{
    g_autoptr(GPtrArray) recent = tutti_recent_list();

    g_menu_remove_all(menu);
    for (guint i = 0; i < recent->len; i++) {
        g_autofree char *title = recent_title(recent->pdata[i]);

        tutti_menu_append(menu, title, "win.open-recent", recent_target(recent->pdata[i]));
    }
}

static AdwActionRow *
add_row(GtkListBox *list, const char *title, const char *subtitle, const char *action,
        GVariant *target)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                  "title-lines", 1, "subtitle-lines", 2, NULL);

    g_object_set(row, "title", title, "subtitle", subtitle, "action-target", target, "action-name",
                 action, NULL);
    gtk_list_box_append(list, tutti_amend(row));
    return ADW_ACTION_ROW(row);
}

static GtkWidget *
label_new(const char *text, const char *style)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes",
                        (const char *[]){style, NULL}, NULL);
}

static void
add_lesson(TuttiWelcome *self, const TuttiLessonKind *lesson)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, NULL);
    GtkWidget *icon = g_object_new(GTK_TYPE_IMAGE, "icon-name", lesson->icon, "pixel-size", 24,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkWidget *title = label_new(Q_(lesson->title), "heading");
    GtkWidget *summary = label_new(Q_(lesson->summary), "dim-label");
    GtkWidget *tile =
        g_object_new(GTK_TYPE_BUTTON, "child", grid, "action-target",
                     g_variant_new_string(lesson->id), "action-name", "win.open-lesson",
                     "css-classes", (const char *[]){"card", "tile", NULL}, NULL);

    gtk_widget_add_css_class(icon, "accent");
    g_object_set(title, "wrap", TRUE, "hexpand", TRUE, NULL);
    g_object_set(summary, "wrap", TRUE, NULL);
    gtk_grid_attach(grid, icon, 0, 0, 1, 1);
    gtk_grid_attach(grid, title, 1, 0, 1, 1);
    gtk_grid_attach(grid, summary, 0, 1, 2, 1);
    tutti_widget_set_spoken_name(tile, "%s", Q_(lesson->title));
    tutti_widget_set_description(tile, Q_(lesson->summary));
    gtk_box_append(self->lessons, tutti_amend(tile));
}

static void
show_recent(TuttiWelcome *self)
{
    g_autoptr(GPtrArray) recent = tutti_recent_list();

    tutti_list_box_truncate(self->recent, 0);
    for (guint i = 0; i < recent->len; i++) {
        GStrv paths = recent->pdata[i];
        g_autofree char *title = recent_title(paths);
        g_autofree char *folder = g_path_get_dirname(paths[0]);
        g_autofree char *place = g_filename_display_name(folder);
        GtkWidget *label = label_new(place, "dim-label");
        AdwActionRow *row =
            add_row(self->recent, title, "", "win.open-recent", recent_target(paths));

        g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", 22, NULL);
        adw_action_row_add_suffix(row, label);
        tutti_widget_set_description(row, place);
    }
    gtk_widget_set_visible(self->recent_group, recent->len > 0);
}

static void
tutti_welcome_class_init(TuttiWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(TUTTI_TYPE_CARD_GRID);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("welcome.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWelcome, menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiWelcome, recent_group);
    gtk_widget_class_bind_template_child(widget_class, TuttiWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, TuttiWelcome, examples);
    gtk_widget_class_bind_template_child(widget_class, TuttiWelcome, lessons);
}

static void
tutti_welcome_init(TuttiWelcome *self)
{
    tutti_widget_init_template(self);
    for (const TuttiExample *example = tutti_examples(); example->id != NULL; example++)
        if (!example->worked)
            add_row(self->examples, _(example->title), _(example->summary), "win.open-example",
                    g_variant_new_string(example->id));
    for (const TuttiLessonKind *lesson = tutti_lesson_kinds(); lesson->id != NULL; lesson++)
        add_lesson(self, lesson);
    g_signal_connect_object(tutti_preferences(), "changed::recent-files", G_CALLBACK(show_recent),
                            self, G_CONNECT_SWAPPED);
    show_recent(self);
}

GtkWidget *
tutti_welcome_new(GMenuModel *main_menu)
{
    TuttiWelcome *self = g_object_new(TUTTI_TYPE_WELCOME, NULL);

    gtk_menu_button_set_menu_model(self->menu_button, main_menu);
    return GTK_WIDGET(self);
}
