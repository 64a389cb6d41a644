#include "app/panels/explain/explain-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-page.h"
#include "app/widgets/choices.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "present/findings-explain.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkDropDown *model, *class;
    GtkSpinButton *row;
    GtkWidget *model_box, *class_box, *row_box;
    GtkBox *controls, *body, *more;

    TuttiChartView *leading;
} TuttiExplainPagePrivate;

static void buildable_init(GtkBuildableIface *iface);
static GtkBuildableIface *parent_buildable;

// clang-format off
G_DEFINE_ABSTRACT_TYPE_WITH_CODE(TuttiExplainPage, tutti_explain_page, TUTTI_TYPE_PANEL,
                                 G_ADD_PRIVATE(TuttiExplainPage)
                                 G_IMPLEMENT_INTERFACE(GTK_TYPE_BUILDABLE, buildable_init))
// clang-format on

/* The members, then the combiners. The one that is shown is among them even if it does not suit. */
static GPtrArray *
list_entries(gpointer page, const TuttiAnalysis *analysis, const TuttiView *view, guint *selected)
{
    const TuttiExplainPageClass *klass = TUTTI_EXPLAIN_PAGE_GET_CLASS(page);
    const TuttiTrained *own =
        klass->suits != NULL ? tutti_view_trained(analysis, view, klass->suits) : NULL;
    const TuttiEntry *shown = own != NULL
                                  ? tutti_comparison_find(analysis->comparison, own->recipe->name)
                                  : tutti_explained_entry(analysis, view);
    GPtrArray *entries = g_ptr_array_new();

    for (guint i = 0; i < analysis->comparison->entries->len; i++) {
        TuttiEntry *entry = analysis->comparison->entries->pdata[i];
        const TuttiTrained *trained = tutti_analysis_find_trained(analysis, entry->member->name);
        gboolean suits = klass->suits != NULL ? trained != NULL && klass->suits(trained)
                                              : entry->member->source != TUTTI_SOURCE_BASELINE;

        *selected = entry == shown ? entries->len : *selected;
        if (suits || entry == shown)
            g_ptr_array_add(entries, entry);
    }
    return entries;
}

static void
on_finding_changed(TuttiPanel *panel, const char *text)
{
    g_auto(GStrv) lines =
        g_strsplit(text != NULL && *text != '\0' ? text : _("Working it out…"), "\n", 2);

    tutti_panel_set_finding(panel, lines[0], lines[1]);
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiExplainPagePrivate *priv =
        tutti_explain_page_get_instance_private(TUTTI_EXPLAIN_PAGE(panel));
    g_autoptr(GPtrArray) charts = tutti_page_list_charts(GTK_WIDGET(panel));

    if (priv->leading == NULL && charts->len > 0) {
        priv->leading = charts->pdata[0];
        g_signal_connect_swapped(priv->leading, "finding-changed", G_CALLBACK(on_finding_changed),
                                 panel);
        on_finding_changed(panel, NULL);
    }
    if (analysis->members->len > 0)
        return TRUE;
    tutti_panel_set_empty(
        panel,
        &(TuttiEmptyState){
            _("No Models Yet"),
            _("Train some models to see why they predict what they do, and where they fail."),
            _("_Train Models"), "win.train"});
    return FALSE;
}

static void
show_choosers(TuttiExplainPage *self, const TuttiAnalysis *analysis, const TuttiView *view,
              gboolean usable)
{
    TuttiExplainPagePrivate *priv = tutti_explain_page_get_instance_private(self);
    const TuttiExplainPageClass *klass = TUTTI_EXPLAIN_PAGE_GET_CLASS(self);
    const TuttiComparison *comparison = analysis->comparison;
    guint selected = 0;
    g_autoptr(GPtrArray) entries = list_entries(self, analysis, view, &selected);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    gboolean has_class = usable && klass->has_class && comparison->target->n_classes > 0;

    for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add(titles, (gpointer)tutti_entry_title(entries->pdata[i]));
    tutti_choices_show(priv->model, (const char *const *)titles->pdata, (int)selected);
    gtk_widget_set_visible(priv->model_box, !klass->shows_all);
    gtk_widget_set_visible(priv->class_box, has_class);
    if (has_class)
        tutti_choices_show(priv->class, (const char *const *)comparison->target->class_names,
                           (int)tutti_explained_class(analysis, view, klass->has_row));
    gtk_widget_set_visible(priv->row_box, usable && klass->has_row);
    gtk_spin_button_set_range(priv->row, klass->may_lack_row ? 0 : 1,
                              (double)analysis->join->table->n_rows);
    gtk_spin_button_set_value(priv->row, 1 + (klass->may_lack_row
                                                  ? (double)view->row
                                                  : (double)tutti_explained_row(analysis, view)));
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiExplainPage *self = TUTTI_EXPLAIN_PAGE(panel);
    TuttiExplainPagePrivate *priv = tutti_explain_page_get_instance_private(self);
    const TuttiExplainPageClass *klass = TUTTI_EXPLAIN_PAGE_GET_CLASS(self);
    const char *why_not = klass->why_not(analysis, view);

    show_choosers(self, analysis, view, why_not == NULL);
    gtk_widget_set_visible(GTK_WIDGET(priv->controls), why_not == NULL);
    if (why_not != NULL)
        tutti_panel_set_finding(panel, why_not,
                                why_not == tutti_why_not_explained(analysis, view)
                                    ? _("Choose a model that was trained here, or open a model "
                                        "file. Where It Fails needs only the predictions.")
                                    : NULL);
    else if (!gtk_widget_get_visible(GTK_WIDGET(priv->body)))
        on_finding_changed(panel, NULL);
    gtk_widget_set_visible(GTK_WIDGET(priv->body), why_not == NULL);
    if (why_not == NULL && klass->show != NULL)
        klass->show(self, analysis, view, tutti_explained_entry(analysis, view));
}

static void
on_model_chosen(TuttiPanel *panel, GParamSpec *spec, GtkDropDown *chooser)
{
    TuttiSession *session = tutti_panel_get_session(panel);
    g_autoptr(GPtrArray) entries = NULL;
    guint chosen = gtk_drop_down_get_selected(chooser), shown = 0;

    if (tutti_panel_is_refreshing(panel))
        return;
    entries = list_entries(panel, tutti_session_get_analysis(session),
                           tutti_session_get_view(session), &shown);
    if (chosen < entries->len)
        tutti_panel_choose(panel, offsetof(TuttiView, member),
                           ((TuttiEntry *)entries->pdata[chosen])->member->name);
}

static void
on_class_chosen(TuttiExplainPage *self, GParamSpec *spec, GtkDropDown *chooser)
{
    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, shown_class),
                       tutti_choices_get_label(chooser));
}

static void
on_row_chosen(TuttiPanel *panel, GtkSpinButton *button)
{
    if (!tutti_panel_is_refreshing(panel))
        tutti_session_choose_row(tutti_panel_get_session(panel),
                                 (gssize)gtk_spin_button_get_value(button) - 1);
}

/* 0 stands for no row. */
static gboolean
on_row_output(GtkSpinButton *button)
{
    if (gtk_spin_button_get_value(button) > 0)
        return FALSE;
    gtk_editable_set_text(GTK_EDITABLE(button), "");
    return TRUE;
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(
        glossary, _("Contribution"),
        _("How far one of a row’s values moves its prediction from the mean. It is a "
          "Shapley value: a row’s contributions add up to the whole difference."));
    tutti_glossary_add(glossary, _("Importance"),
                       _("How much the error on held-out rows rises when a column is shuffled. "
                         "Columns that say the same thing can each look less important."));
    tutti_glossary_add(
        glossary, _("Held-out rows"),
        _("Rows that were kept out of training, so they show how the model does on new data."));
    tutti_glossary_add(glossary, _("Segment"),
                       _("The rows that meet one or two conditions on their columns."));
    tutti_glossary_add(
        glossary, _("Overfitting"),
        _("Learning the noise in the training rows, and so doing worse on new ones."));
    tutti_glossary_add(glossary, _("Underfitting"),
                       _("Being too simple to follow even the training rows."));
    tutti_glossary_add_scores(glossary, comparison);
}

static void
add_child(GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
    TuttiExplainPagePrivate *priv =
        tutti_explain_page_get_instance_private(TUTTI_EXPLAIN_PAGE(buildable));

    /* There is no body yet while this class's own template is being built. */
    if (priv->more == NULL || !GTK_IS_WIDGET(child) || g_strcmp0(type, "top") == 0)
        parent_buildable->add_child(buildable, builder, child, type);
    else if (g_strcmp0(type, "more") == 0)
        gtk_box_append(priv->more, GTK_WIDGET(child));
    else
        gtk_box_append(type != NULL ? priv->controls : priv->body, GTK_WIDGET(child));
}

static void
buildable_init(GtkBuildableIface *iface)
{
    parent_buildable = g_type_interface_peek_parent(iface);
    iface->add_child = add_child;
}

static void
tutti_explain_page_class_init(TuttiExplainPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;
    klass->why_not = tutti_why_not_explained;

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("explain-page.ui"));
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, model);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, model_box);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, class);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, class_box);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, row);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, row_box);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, controls);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, body);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiExplainPage, more);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_class_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_row_output);
}

static void
tutti_explain_page_init(TuttiExplainPage *self)
{
    tutti_widget_init_template(self);
}
