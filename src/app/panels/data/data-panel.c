#include "app/panels/data/data-panel.h"

#include "app/panels/data/change-list.h"
#include "app/panels/data/column-list.h"
#include "app/panels/data/rows-card.h"
#include "app/widgets/amend.h"
#include "engine/analysis/edits.h"
#include "present/changes.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

struct _TuttiDataPanel {
    TuttiPanel parent_instance;

    GtkWidget *warning;
    GtkLabel *warning_label;
    TuttiColumnList *columns;
    TuttiRowsCard *rows;
    GtkListBox *changes;
};

G_DEFINE_FINAL_TYPE(TuttiDataPanel, tutti_data_panel, TUTTI_TYPE_PANEL)

/* The first feature that nearly tells the target, or NULL. */
static const char *
find_giveaway(const TuttiAnalysis *analysis)
{
    for (guint i = 0; analysis->plan != NULL && i < analysis->plan->n_columns; i++)
        if (analysis->plan->uses[i] == TUTTI_USE_GIVES_AWAY)
            return analysis->training_join->table->columns[i].name;
    return NULL;
}

static void
show_giveaway(TuttiDataPanel *self, const char *column)
{
    gtk_widget_set_visible(self->warning, column != NULL);
    if (column == NULL)
        return;

    g_autofree char *text =
        g_strdup_printf(_("“%s” by itself nearly gives away the target. If it will not be known "
                          "when you predict, the scores are too good to be true."),
                        column);

    gtk_label_set_text(self->warning_label, text);
}

static void
on_leave_out_clicked(TuttiDataPanel *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiSettings *settings = tutti_session_edit(session);

    tutti_edit_feature(settings, find_giveaway(tutti_session_get_analysis(session)), FALSE);
    tutti_session_submit(session, settings);
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiDataPanel *self = TUTTI_DATA_PANEL(panel);
    g_autofree char *finding = tutti_finding_data(analysis->comparison);
    g_autofree char *changes = tutti_finding_changes(analysis);

    tutti_panel_set_finding(panel, finding, changes);
    show_giveaway(self, find_giveaway(analysis));
    tutti_column_list_show(self->columns, tutti_panel_get_session(panel));
    tutti_change_list_show(self->changes, tutti_panel_get_session(panel));
    gtk_widget_set_visible(GTK_WIDGET(self->changes), analysis->settings->changes->len > 0);
    return TRUE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiDataPanel *self = TUTTI_DATA_PANEL(panel);

    tutti_column_list_show_view(self->columns, view);
    tutti_rows_card_show(self->rows, tutti_panel_get_session(panel));
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(glossary, _("Target"), _("The column that the models predict."));
    tutti_glossary_add(glossary, _("Feature"), _("A column that the models learn from."));
    tutti_glossary_add(glossary, _("Task"),
                       _("Regression predicts a number, and classification a class."));
    tutti_glossary_add(
        glossary, _("Validation"),
        _("Every row is scored by models that never saw it. Group rows that belong together, such "
          "as one patient’s visits, and use time order to predict the future from the past."));
    tutti_glossary_add(glossary, _("Folds"),
                       _("The rows are split into this many parts, and each part is predicted by "
                         "models trained on the others."));
    tutti_glossary_add(glossary, _("Seed"),
                       _("The same seed gives the same folds and the same models."));
}

static void
tutti_data_panel_class_init(TuttiDataPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;
    TUTTI_PANEL_CLASS(klass)->has_no_scores = TRUE;

    g_type_ensure(TUTTI_TYPE_COLUMN_LIST);
    g_type_ensure(TUTTI_TYPE_ROWS_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("data-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, warning);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, warning_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, columns);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, changes);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_leave_out_clicked);
}

static void
tutti_data_panel_init(TuttiDataPanel *self)
{
    tutti_widget_init_template(self);
}
