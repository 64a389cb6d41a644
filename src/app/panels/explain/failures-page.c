#include "app/panels/explain/failures-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "charts/kinds/diagnosis/kinds.h"

struct _TuttiFailuresPage {
    TuttiExplainPage parent_instance;

    GtkDropDown *column;
};

G_DEFINE_FINAL_TYPE(TuttiFailuresPage, tutti_failures_page, TUTTI_TYPE_EXPLAIN_PAGE)

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    const TuttiTable *table = analysis->join->table;
    g_autofree const char **names = g_new0(const char *, table->n_columns + 2);

    names[0] = _("Automatic");
    for (guint i = 0; i < table->n_columns; i++)
        names[i + 1] = table->columns[i].name;
    tutti_choices_show(TUTTI_FAILURES_PAGE(page)->column, names,
                       view->column != NULL ? tutti_table_find(table, view->column) + 1 : 0);
}

static void
on_column_chosen(TuttiFailuresPage *self)
{
    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, column),
                       gtk_drop_down_get_selected(self->column) > 0
                           ? tutti_choices_get_label(self->column)
                           : NULL);
}

static void
tutti_failures_page_class_init(TuttiFailuresPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->why_not = tutti_segments_chart.why_not;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("failures-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiFailuresPage, column);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
}

static void
tutti_failures_page_init(TuttiFailuresPage *self)
{
    tutti_widget_init_template(self);
}
