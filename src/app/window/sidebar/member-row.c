#include "app/window/sidebar/member-row.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/swatch.h"
#include "engine/analysis/edits.h"
#include "engine/import/boosters/question.h"
#include "engine/validation/tuning.h"
#include "present/score-text.h"
#include "present/step-text.h"

#include <glib/gi18n-lib.h>

struct _TuttiMemberRow {
    GtkListBoxRow parent_instance;

    GtkCheckButton *tick;
    TuttiSwatch *swatch;
    GtkLabel *name, *score, *move;
    GtkMenuButton *menu_button;
    GMenuModel *imported_menu, *trained_menu, *file_menu;

    TuttiSession *session;
    const char *id; /* Interned. */
    guint index;
};

G_DEFINE_FINAL_TYPE(TuttiMemberRow, tutti_member_row, GTK_TYPE_LIST_BOX_ROW)

const char *
tutti_member_row_get_name(TuttiMemberRow *self)
{
    return self->id;
}

void
tutti_label_show_title(GtkLabel *label, const TuttiEntry *entry)
{
    const char *title = tutti_entry_title(entry), *id = entry->member->name;
    g_autofree char *tooltip = g_strdup_printf(_("Called “%s” in files"), id);

    gtk_label_set_text(label, title);
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), g_str_equal(title, id) ? NULL : tooltip);
}

static gboolean
is_voting(TuttiMemberRow *self)
{
    return gtk_widget_get_sensitive(GTK_WIDGET(self->tick)) &&
           !g_hash_table_contains(tutti_session_get_settings(self->session)->left_out,
                                  tutti_member_row_get_name(self));
}

static void
show_move(TuttiMemberRow *self, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gboolean is_better = FALSE;
    g_autofree char *text = tutti_move_dup_text(tutti_session_get_standings_before(self->session),
                                                comparison, entry, &is_better);

    gtk_label_set_text(self->move, text != NULL ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(self->move), text != NULL);
    gtk_widget_remove_css_class(GTK_WIDGET(self->move), is_better ? "error" : "success");
    gtk_widget_add_css_class(GTK_WIDGET(self->move), is_better ? "success" : "error");
}

void
tutti_member_row_show(TuttiMemberRow *self, const TuttiEntry *entry)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);
    const char *title = tutti_entry_title(entry);
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, self->id);
    const TuttiModelFile *file = trained != NULL ? trained->file : NULL;
    GMenuModel *menu = trained == NULL ? self->imported_menu
                       : file != NULL  ? self->file_menu
                                       : self->trained_menu;

    self->index = entry->index;
    tutti_label_show_title(self->name, entry);
    tutti_widget_set_spoken_name(self, "%s", title);
    tutti_widget_set_spoken_name(self->tick, _("Include %s in the vote"), title);
    tutti_widget_set_spoken_name(gtk_widget_get_first_child(GTK_WIDGET(self->menu_button)),
                                 _("Options for %s"), title);
    gtk_label_set_text(
        self->score,
        tutti_format_score(analysis->comparison, entry, analysis->comparison->metric).text);
    gtk_widget_set_tooltip_text(
        GTK_WIDGET(self->score),
        entry->member->is_in_sample ? _("No score, since it was trained on these rows") : NULL);
    show_move(self, analysis->comparison, entry);
    tutti_swatch_set_entry(self->swatch, entry);
    gtk_widget_set_sensitive(GTK_WIDGET(self->tick), !entry->member->is_in_sample);
    gtk_check_button_set_active(self->tick, is_voting(self));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.map-classes",
                                  file != NULL && file->classes != NULL &&
                                      entry->member->predictions.n_classes > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.map-features",
                                  file != NULL && file->columns != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.hold-out",
                                  file != NULL && entry->member->is_in_sample);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.check-rows",
                                  file != NULL && file->is_held_out);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.tune",
                                  trained != NULL && file == NULL &&
                                      tutti_recipe_can_be_tuned(trained->recipe));
    if (gtk_menu_button_get_menu_model(self->menu_button) != menu)
        gtk_menu_button_set_menu_model(self->menu_button, menu);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "member.remove",
                                  analysis->settings->data != NULL || analysis->members->len > 1);
}

static void
on_ticked(TuttiMemberRow *self)
{
    gboolean voting = gtk_check_button_get_active(self->tick);

    if (voting == is_voting(self))
        return;

    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_voting(settings, tutti_member_row_get_name(self), voting);
    tutti_session_submit(self->session, settings);
}

/* The Baseline panel has the chart of its trials. */
static void
tune_member(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiMemberRow *self = TUTTI_MEMBER_ROW(widget);
    TuttiSession *session = self->session;
    TuttiSettings *settings = tutti_session_edit(session);
    const char *twin = g_intern_string(tutti_edit_tune(settings, tutti_member_row_get_name(self)));

    tutti_session_submit(session, settings);
    if (twin != NULL)
        tutti_session_choose_member(session, twin);
}

static void
remove_member(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiMemberRow *self = TUTTI_MEMBER_ROW(widget);
    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_remove_member(settings, tutti_session_get_analysis(self->session), self->index);
    tutti_session_submit(self->session, settings);
}

static void
set_held_out(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiMemberRow *self = TUTTI_MEMBER_ROW(widget);
    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_model_held_out(settings, self->id, g_str_equal(action, "member.hold-out"));
    tutti_session_submit(self->session, settings);
}

/* The window has the dialogs, and knows a file by its place among the outputs. */
static void
forward_to_window(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiMemberRow *self = TUTTI_MEMBER_ROW(widget);
    const GArray *origins = tutti_session_get_analysis(self->session)->join->origins;
    g_autofree char *window_action = g_strconcat("win", strchr(action, '.'), NULL);

    if (self->index < origins->len)
        gtk_widget_activate_action(widget, window_action, "u",
                                   g_array_index(origins, guint, self->index));
}

static void
map_model(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_widget_activate_action(
        widget, "win.map-model", "(su)", tutti_member_row_get_name(TUTTI_MEMBER_ROW(widget)),
        g_str_has_suffix(action, "classes") ? TUTTI_ASK_CLASSES : TUTTI_ASK_COLUMNS);
}

static void
tutti_member_row_class_init(TuttiMemberRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_install_action(widget_class, "member.tune", NULL, tune_member);
    gtk_widget_class_install_action(widget_class, "member.remove", NULL, remove_member);
    gtk_widget_class_install_action(widget_class, "member.hold-out", NULL, set_held_out);
    gtk_widget_class_install_action(widget_class, "member.check-rows", NULL, set_held_out);
    gtk_widget_class_install_action(widget_class, "member.map-classes", NULL, map_model);
    gtk_widget_class_install_action(widget_class, "member.map-features", NULL, map_model);
    gtk_widget_class_install_action(widget_class, "member.map-outputs", NULL, forward_to_window);
    gtk_widget_class_install_action(widget_class, "member.reimport-outputs", NULL,
                                    forward_to_window);

    g_type_ensure(TUTTI_TYPE_SWATCH);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("member-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, tick);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, swatch);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, name);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, score);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, move);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, imported_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, trained_menu);
    gtk_widget_class_bind_template_child(widget_class, TuttiMemberRow, file_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_ticked);
}

static void
tutti_member_row_init(TuttiMemberRow *self)
{
    tutti_widget_init_template(self);
}

GtkWidget *
tutti_member_row_new(TuttiSession *session, const char *name)
{
    TuttiMemberRow *self = g_object_new(TUTTI_TYPE_MEMBER_ROW, NULL);

    self->session = session;
    self->id = g_intern_string(name);
    return GTK_WIDGET(self);
}
