#include "app/panels/data/data-panel.h"

#include "app/panels/data/column-list.h"
#include "app/widgets/amend.h"
#include "app/widgets/table-view.h"
#include "engine/analysis/edits.h"
#include "engine/base/format.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

struct _TuttiDataPanel {
    TuttiPanel parent_instance;

    GtkWidget *warning, *show_all;
    GtkLabel *warning_label, *rows_heading;
    TuttiColumnList *columns;
    TuttiTableView *rows;

    const TuttiTable *table; /* What `rows` shows, and keeps alive. */
    TuttiRowSet *chosen;     /* Likewise. */
};

G_DEFINE_FINAL_TYPE(TuttiDataPanel, tutti_data_panel, TUTTI_TYPE_PANEL)

/* The first column on screen numbers the rows. */
static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    const TuttiTable *table = data;

    if (column == 0)
        g_string_append(out, tutti_format_count(row + 1).text);
    else
        tutti_column_append_text(&table->columns[column - 1], row, out);
}

static double
number(gpointer data, gsize row, guint column)
{
    const TuttiTable *table = data;

    return column == 0 ? (double)row : table->columns[column - 1].numbers[row];
}

static TuttiTableSource *
rows_source_new(TuttiTable *table)
{
    static const TuttiTableCells cells = {cell, number, NULL, (GDestroyNotify)tutti_table_unref};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, tutti_table_ref(table), table->n_rows);

    tutti_table_source_add_column(source, "#", _("Row number"), TRUE);
    for (guint i = 0; i < table->n_columns; i++)
        tutti_table_source_add_column(source, table->columns[i].name, NULL,
                                      table->columns[i].numbers != NULL);
    return source;
}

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
    TuttiTable *table = analysis->join->table;
    g_autofree char *finding = tutti_finding_data(analysis->comparison);

    tutti_panel_set_finding(panel, finding, NULL);
    show_giveaway(self, find_giveaway(analysis));
    tutti_column_list_show(self->columns, tutti_panel_get_session(panel));
    if (table != self->table)
        tutti_table_view_set_source(self->rows, rows_source_new(table));
    self->table = table;
    return TRUE;
}

/* The rows are last on the page, and have no place on it until it has been laid out. */
static gboolean
scroll_to_rows(GtkWidget *rows, GdkFrameClock *clock, gpointer data)
{
    GtkAdjustment *page = gtk_scrolled_window_get_vadjustment(
        GTK_SCROLLED_WINDOW(gtk_widget_get_ancestor(rows, GTK_TYPE_SCROLLED_WINDOW)));

    if (gtk_widget_get_height(rows) == 0)
        return G_SOURCE_CONTINUE;
    gtk_adjustment_set_value(page, gtk_adjustment_get_upper(page));
    return G_SOURCE_REMOVE;
}

static char *
dup_heading(const TuttiTable *table, const TuttiRowSet *chosen)
{
    if (chosen == NULL)
        return g_strdup_printf(_("Rows of %s"), table->name);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%1$s row: %2$s", "%1$s rows: %2$s", chosen->rows->len),
        tutti_format_count(chosen->rows->len).text, chosen->description);
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiDataPanel *self = TUTTI_DATA_PANEL(panel);
    TuttiRowSet *chosen = tutti_session_get_chosen_rows(tutti_panel_get_session(panel));
    g_autofree char *heading = dup_heading(self->table, chosen);

    tutti_column_list_show_view(self->columns, view);
    gtk_label_set_text(self->rows_heading, heading);
    gtk_widget_set_visible(self->show_all, chosen != NULL);
    if ((chosen != NULL && chosen != self->chosen) ||
        (view->row >= 0 && view->row != tutti_table_view_get_selected(self->rows)))
        gtk_widget_add_tick_callback(GTK_WIDGET(self->rows), scroll_to_rows, NULL, NULL);
    self->chosen = chosen;
    tutti_table_view_show_only(self->rows, chosen);
    tutti_table_view_select(self->rows, view->row);
}

static void
on_show_all_clicked(TuttiDataPanel *self)
{
    tutti_session_choose_rows(tutti_panel_get_session(TUTTI_PANEL(self)), NULL);
}

static void
on_row_chosen(TuttiDataPanel *self)
{
    tutti_session_choose_row(tutti_panel_get_session(TUTTI_PANEL(self)),
                             tutti_table_view_get_selected(self->rows));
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
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("data-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, warning);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, warning_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, columns);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, rows_heading);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_leave_out_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_show_all_clicked);
    gtk_widget_class_bind_template_child(widget_class, TuttiDataPanel, show_all);
}

static void
tutti_data_panel_init(TuttiDataPanel *self)
{
    tutti_widget_init_template(self);
}
