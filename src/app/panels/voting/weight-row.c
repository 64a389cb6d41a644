#include "app/panels/voting/weight-row.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/swatch.h"
#include "app/widgets/wheel.h"
#include "engine/analysis/edits.h"

#include <glib/gi18n-lib.h>

struct _TuttiWeightRow {
    GtkBox parent_instance;

    TuttiSwatch *swatch;
    GtkLabel *name;
    GtkWidget *slider, *number;
    GtkAdjustment *slid, *typed; /* A typed weight may lie past the end of the slider. */

    TuttiSession *session;
    const char *id; /* The voter's; interned. */
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(TuttiWeightRow, tutti_weight_row, GTK_TYPE_BOX)

static void
show_name(TuttiWeightRow *self, const char *name)
{
    gtk_label_set_text(self->name, name);
    tutti_widget_set_spoken_name(self->slider, _("Weight of %s"), name);
    tutti_widget_set_spoken_name(self->number, _("Weight of %s"), name);
}

void
tutti_weight_row_show(TuttiWeightRow *self, const TuttiEntry *voter, double largest)
{
    const char *name = voter->member->name;
    double weight = tutti_settings_get_weight(tutti_session_get_settings(self->session), name);
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));

    /* The scale must not shrink under a slider that is being dragged down. */
    gboolean sliding = root != NULL && GTK_IS_SCALE(gtk_root_get_focus(root));

    self->id = g_intern_string(name);
    if (!g_str_equal(tutti_entry_title(voter), gtk_label_get_text(self->name)))
        show_name(self, tutti_entry_title(voter));
    tutti_swatch_set_entry(self->swatch, voter);
    self->showing = TRUE;
    gtk_adjustment_set_upper(self->slid,
                             MAX(largest, sliding ? gtk_adjustment_get_upper(self->slid) : 1));
    gtk_adjustment_set_upper(self->typed, MAX(largest, gtk_adjustment_get_upper(self->typed)));
    gtk_adjustment_set_value(self->slid, weight);
    gtk_adjustment_set_value(self->typed, weight);
    self->showing = FALSE;
}

void
tutti_weights_show_arithmetic(TuttiSession *session)
{
    TuttiView view = *tutti_session_get_view(session);

    view.rule = g_intern_static_string("manual");
    tutti_session_set_view(session, &view);
}

static void
on_weight_changed(GtkAdjustment *changed, TuttiWeightRow *self)
{
    double weight = gtk_adjustment_get_value(changed);

    if (self->showing || self->session == NULL)
        return;
    self->showing = TRUE;
    gtk_adjustment_set_value(changed == self->slid ? self->typed : self->slid, weight);
    self->showing = FALSE;

    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_weight(settings, self->id, weight);
    tutti_session_submit_live(self->session, settings);
    tutti_weights_show_arithmetic(self->session);
}

static void
tutti_weight_row_class_init(TuttiWeightRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(TUTTI_TYPE_SWATCH);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("weight-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, swatch);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, name);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, slider);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, number);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, slid);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightRow, typed);
    gtk_widget_class_bind_template_callback(widget_class, on_weight_changed);
}

static void
tutti_weight_row_init(TuttiWeightRow *self)
{
    tutti_widget_init_template(self);
    tutti_ignore_wheel(self->slider);
    tutti_ignore_wheel(self->number);

    /* The slider does what + and − would, and needs their room. */
    for (GtkWidget *part = gtk_widget_get_first_child(self->number); part != NULL;
         part = gtk_widget_get_next_sibling(part))
        gtk_widget_set_visible(part, !GTK_IS_BUTTON(part));
}

GtkWidget *
tutti_weight_row_new(TuttiSession *session)
{
    TuttiWeightRow *self = g_object_new(TUTTI_TYPE_WEIGHT_ROW, NULL);

    self->session = session;
    return GTK_WIDGET(self);
}
