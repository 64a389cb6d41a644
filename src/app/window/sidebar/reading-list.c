#include "app/window/sidebar/reading-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "present/readings.h"

#include <glib/gi18n-lib.h>

struct _TuttiReadingList {
    AdwBin parent_instance;

    AdwExpanderRow *summary;
    GPtrArray *rows; /* One for each file. */
};

G_DEFINE_FINAL_TYPE(TuttiReadingList, tutti_reading_list, ADW_TYPE_BIN)

static void
add_row(TuttiReadingList *self)
{
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title-lines",
                     1, "tooltip-text", _("Change the column roles"), NULL);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "u", self->rows->len);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.map-outputs");
    adw_expander_row_add_row(self->summary, tutti_amend(row));
    g_ptr_array_add(self->rows, row);
}

/* Rows are reused, so that the keyboard focus stays where it is. */
void
tutti_reading_list_show(TuttiReadingList *self, const TuttiAnalysis *analysis)
{
    const GPtrArray *outputs = analysis->settings->outputs;
    g_autofree char *summary = tutti_summarise_readings(analysis);
    g_autofree char *markup = g_markup_escape_text(summary, -1);

    while (self->rows->len > outputs->len)
        adw_expander_row_remove(self->summary,
                                g_ptr_array_steal_index(self->rows, self->rows->len - 1));
    for (guint i = 0; i < outputs->len; i++) {
        g_autofree char *sentences = tutti_describe_reading(analysis, i, "\n");

        if (i == self->rows->len)
            add_row(self);
        g_object_set(self->rows->pdata[i], "title",
                     ((TuttiOutputs *)outputs->pdata[i])->table->name, "subtitle", sentences, NULL);
    }
    adw_expander_row_set_subtitle(self->summary, markup);
    gtk_widget_set_visible(GTK_WIDGET(self), outputs->len > 0);
}

static void
tutti_reading_list_finalize(GObject *object)
{
    g_ptr_array_unref(TUTTI_READING_LIST(object)->rows);
    G_OBJECT_CLASS(tutti_reading_list_parent_class)->finalize(object);
}

static void
tutti_reading_list_class_init(TuttiReadingListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_reading_list_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("reading-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiReadingList, summary);
}

static void
tutti_reading_list_init(TuttiReadingList *self)
{
    self->rows = g_ptr_array_new();
    tutti_widget_init_template(self);
}
