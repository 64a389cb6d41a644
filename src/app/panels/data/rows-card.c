#include "app/panels/data/rows-card.h"

#include "app/core/ui.h"
#include "app/dialogs/change-dialog.h"
#include "app/panels/data/row-edits.h"
#include "app/panels/data/rows-preview.h"
#include "app/panels/data/rows-source.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/table-view.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

/* The charts above find their heights in this time. */
#define SETTLING_MICROSECONDS 400000
#define TOP_MARGIN 12

struct _TuttiRowsCard {
    GtkBox parent_instance;

    GtkLabel *heading;
    GtkWidget *show_all, *answers, *by_error;
    GtkButton *leave_out, *leave_out_listed;
    GtkDropDown *model;
    TuttiTableView *table;

    TuttiSession *session; /* Not referenced: the panel holds it. */
    /* The table keeps these alive. */
    TuttiTableSource *source;
    TuttiAnalysis *analysis;
    const TuttiJoin *join;
    const TuttiEntry *entry;
    TuttiRowSet *chosen;

    TuttiJob *previewing;
    gint64 scrolling_until;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiRowsCard, tutti_rows_card, GTK_TYPE_BOX)

/* The baselines come first, and are no models. */
static guint
first_model(const TuttiComparison *comparison)
{
    return comparison->entries->len - comparison->singles->len - comparison->combined->len;
}

static void
show_source(TuttiRowsCard *self, TuttiAnalysis *analysis, TuttiJoin *join, const TuttiEntry *entry)
{
    const GPtrArray *entries = analysis->comparison->entries;
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    guint first = first_model(analysis->comparison), position = first;
    /* While models are trained again their columns stay, and so does the sorting. */
    gboolean with_answers = entry != NULL || tutti_session_is_training(self->session);

    self->analysis = analysis;
    self->join = join;
    self->entry = entry;
    self->refreshing = TRUE;
    self->source = tutti_rows_source_new(analysis, join, entry, with_answers);
    tutti_table_view_set_source(self->table, self->source);

    for (guint i = first; i < entries->len; i++)
        g_ptr_array_add(titles, (gpointer)tutti_entry_title(entries->pdata[i]));
    g_ptr_array_find((GPtrArray *)entries, entry, &position);
    tutti_choices_show(self->model, (const char *const *)titles->pdata, (int)(position - first));
    gtk_widget_set_visible(self->answers, with_answers);
    gtk_widget_set_visible(self->by_error, tutti_rows_source_find_errors(self->source) >= 0);
    self->refreshing = FALSE;
}

static void
on_previewed(gpointer owner, TuttiJoin *join)
{
    TuttiRowsCard *self = owner;

    if (self->analysis == tutti_session_get_analysis(self->session))
        show_source(self, self->analysis, join, self->entry);
    tutti_join_unref(join);
}

static void
on_settings_changed(TuttiRowsCard *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        tutti_rows_preview(self->previewing, self->session, on_previewed);
}

static void
show_heading(TuttiRowsCard *self)
{
    guint n_rows = self->chosen != NULL ? self->chosen->rows->len : 0;
    g_autofree char *heading =
        self->chosen == NULL
            ? g_strdup_printf(_("Rows of %s"), self->analysis->join->table->name)
            : g_strdup_printf(
                  g_dngettext(GETTEXT_PACKAGE, "%1$s row: %2$s", "%1$s rows: %2$s", n_rows),
                  tutti_format_count(n_rows).text, self->chosen->description);

    gtk_label_set_text(self->heading, heading);
    gtk_widget_set_visible(self->show_all, self->chosen != NULL);
}

static void
on_rows_listed(TuttiRowsCard *self)
{
    const GArray *listed = tutti_table_view_get_listed(self->table);
    guint n_rows = listed != NULL ? listed->len : 0;
    gboolean any_kept =
        n_rows > 0 && tutti_rows_any_kept(self->analysis->join, (guint32 *)listed->data, n_rows);
    g_autofree char *label = g_strdup_printf(
        any_kept ? g_dngettext(GETTEXT_PACKAGE, "Leave Out %s Row", "Leave Out %s Rows", n_rows)
                 : g_dngettext(GETTEXT_PACKAGE, "Put Back %s Row", "Put Back %s Rows", n_rows),
        tutti_format_count(n_rows).text);

    gtk_button_set_label(self->leave_out_listed, label);
    gtk_widget_set_visible(GTK_WIDGET(self->leave_out_listed), n_rows > 0);
}

static gboolean
keep_at_top(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    TuttiRowsCard *self = TUTTI_ROWS_CARD(widget);
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    graphene_rect_t box;

    if (gtk_widget_get_height(widget) == 0)
        return G_SOURCE_CONTINUE;
    if (self->scrolling_until == 0)
        self->scrolling_until = g_get_monotonic_time() + SETTLING_MICROSECONDS;
    if (gtk_widget_compute_bounds(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &box))
        gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                                 box.origin.y - TOP_MARGIN);
    return g_get_monotonic_time() < self->scrolling_until;
}

static void
scroll_to_card(TuttiRowsCard *self)
{
    self->scrolling_until = 0;
    gtk_widget_add_tick_callback(GTK_WIDGET(self), keep_at_top, NULL, NULL);
}

void
tutti_rows_card_show(TuttiRowsCard *self, TuttiSession *session)
{
    TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiView *view = tutti_session_get_view(session);
    const TuttiEntry *entry = tutti_comparison_find(analysis->comparison, view->member);
    TuttiRowSet *chosen = tutti_session_get_chosen_rows(session);
    gboolean newly_chosen = chosen != NULL && chosen != self->chosen;

    entry = entry != NULL ? entry : tutti_comparison_leader(analysis->comparison);
    if (self->session == NULL)
        g_signal_connect_object(session, "settings-changed", G_CALLBACK(on_settings_changed), self,
                                G_CONNECT_SWAPPED);
    self->session = session;
    self->chosen = chosen;
    /* A preview outlasts its change where that has failed or been cancelled. */
    if (analysis != self->analysis || entry != self->entry ||
        (self->join != analysis->join && !tutti_session_is_busy(session)))
        show_source(self, analysis, analysis->join, entry);
    show_heading(self);
    if (newly_chosen || (view->row >= 0 && view->row != tutti_table_view_get_selected(self->table)))
        scroll_to_card(self);
    tutti_table_view_show_only(self->table, chosen);
    tutti_table_view_select(self->table, view->row);
    if (newly_chosen)
        gtk_widget_grab_focus(self->show_all);

    gtk_button_set_label(self->leave_out,
                         view->row >= 0 && tutti_join_leaves_out(analysis->join, view->row)
                             ? _("Put Back")
                             : _("Leave Out"));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "rows.leave-out", view->row >= 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "rows.correct", view->row >= 0);
}

static void
on_model_chosen(TuttiRowsCard *self)
{
    if (self->refreshing || self->entry == NULL)
        return;

    const TuttiComparison *comparison = self->analysis->comparison;
    const TuttiEntry *entry =
        comparison->entries
            ->pdata[first_model(comparison) + gtk_drop_down_get_selected(self->model)];
    TuttiView view = *tutti_session_get_view(self->session);

    view.member = g_intern_string(entry->member->name);
    tutti_session_set_view(self->session, &view);
}

static void
on_row_chosen(TuttiRowsCard *self)
{
    tutti_session_choose_row(self->session, tutti_table_view_get_selected(self->table));
}

static void
on_show_all_clicked(TuttiRowsCard *self)
{
    tutti_session_choose_rows(self->session, NULL);
}

static void
on_by_error_clicked(TuttiRowsCard *self)
{
    tutti_table_view_sort(self->table, tutti_rows_source_find_errors(self->source), TRUE);
    scroll_to_card(self);
}

static void
on_leave_out_listed_clicked(TuttiRowsCard *self)
{
    const GArray *listed = tutti_table_view_get_listed(self->table);

    tutti_rows_toggle(GTK_WIDGET(self), self->session, (guint32 *)listed->data, listed->len);
}

static void
on_condition_clicked(TuttiRowsCard *self)
{
    tutti_change_dialog_present(GTK_WIDGET(self), self->session, -1, -1);
}

static void
on_cell_activated(TuttiRowsCard *self, int column)
{
    gssize row = tutti_table_view_get_selected(self->table);

    if (row >= 0)
        tutti_change_dialog_present(GTK_WIDGET(self), self->session, row,
                                    tutti_rows_source_get_column(self->source, column));
}

static void
correct(GtkWidget *widget, const char *action, GVariant *parameter)
{
    on_cell_activated(TUTTI_ROWS_CARD(widget), -1);
}

static void
leave_out(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiRowsCard *self = TUTTI_ROWS_CARD(widget);

    tutti_rows_toggle(widget, self->session, &(guint32){tutti_table_view_get_selected(self->table)},
                      1);
}

static void
tutti_rows_card_dispose(GObject *object)
{
    g_clear_pointer(&TUTTI_ROWS_CARD(object)->previewing, tutti_job_free);
    G_OBJECT_CLASS(tutti_rows_card_parent_class)->dispose(object);
}

static void
tutti_rows_card_class_init(TuttiRowsCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_rows_card_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("rows-card.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, heading);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, show_all);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, answers);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, by_error);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, leave_out);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, leave_out_listed);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowsCard, table);
    gtk_widget_class_bind_template_callback(widget_class, on_rows_listed);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_show_all_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_by_error_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_leave_out_listed_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_condition_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_cell_activated);
    gtk_widget_class_install_action(widget_class, "rows.leave-out", NULL, leave_out);
    gtk_widget_class_install_action(widget_class, "rows.correct", NULL, correct);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "rows.leave-out", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "rows.correct", NULL);
}

static void
tutti_rows_card_init(TuttiRowsCard *self)
{
    self->previewing = tutti_job_new(self);
    tutti_widget_init_template(self);
}
