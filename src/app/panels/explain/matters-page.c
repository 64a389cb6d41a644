#include "app/panels/explain/matters-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "charts/kinds/explain/kinds.h"

struct _TuttiMattersPage {
    TuttiExplainPage parent_instance;

    GtkDropDown *column;
};

G_DEFINE_FINAL_TYPE(TuttiMattersPage, tutti_matters_page, TUTTI_TYPE_EXPLAIN_PAGE)

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    g_auto(GStrv) columns = tutti_entry_dup_columns(analysis, entry);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    int selected = 0;

    g_ptr_array_add(labels, _("The most important"));
    for (char **column = columns; *column != NULL; column++) {
        selected = g_strcmp0(*column, view->column) == 0 ? (int)labels->len : selected;
        g_ptr_array_add(labels, *column);
    }
    tutti_choices_show(TUTTI_MATTERS_PAGE(page)->column, (const char *const *)labels->pdata,
                       selected);
}

static void
on_column_chosen(TuttiMattersPage *self)
{
    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, column),
                       gtk_drop_down_get_selected(self->column) > 0
                           ? tutti_choices_get_label(self->column)
                           : NULL);
}

static void
tutti_matters_page_class_init(TuttiMattersPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->why_not = tutti_importance_chart.why_not;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_class = TRUE;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("matters-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMattersPage, column);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
}

static void
tutti_matters_page_init(TuttiMattersPage *self)
{
    tutti_widget_init_template(self);
}
