#include "app/widgets/glossary.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

struct _TuttiGlossary {
    GtkPopover parent_instance;

    GtkListBox *list;
    GtkAdjustment *scroll;
};

G_DEFINE_FINAL_TYPE(TuttiGlossary, tutti_glossary, GTK_TYPE_POPOVER)

void
tutti_glossary_clear(TuttiGlossary *self)
{
    tutti_list_box_truncate(self->list, 0);
    gtk_adjustment_set_value(self->scroll, 0);
}

void
tutti_glossary_add(TuttiGlossary *self, const char *term, const char *meaning)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

    g_object_set(row, "title", term, "subtitle", meaning, NULL);
    gtk_list_box_append(self->list, row);
}

void
tutti_glossary_add_rule(TuttiGlossary *self, const TuttiCombiner *rule)
{
    tutti_glossary_add(self, _(rule->title), _(rule->help));
}

static void
add_baselines(TuttiGlossary *self, const TuttiComparison *comparison)
{
    const TuttiEntry *last = tutti_comparison_last_value(comparison);

    tutti_glossary_add(self, tutti_entry_title(comparison->baseline),
                       _("The same guess for every row, made without looking at the features. A "
                         "useful model does better."));
    if (last != NULL)
        tutti_glossary_add(self, tutti_entry_title(last),
                           _("The guess that each row repeats the latest true value before it."));
}

void
tutti_glossary_add_scores(TuttiGlossary *self, const TuttiComparison *comparison)
{
    if (comparison->baseline == NULL)
        return;
    add_baselines(self, comparison);
    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);

        if (tutti_metric_suits(metric, comparison->target))
            tutti_glossary_add(self, _(info->title), _(info->help));
    }
    /* xgettext:no-c-format */
    tutti_glossary_add(self, _("95% interval"),
                       _("The range in which a difference plausibly lies. If it holds 0, there may "
                         "be no difference."));
}

static void
tutti_glossary_class_init(TuttiGlossaryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("glossary.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiGlossary, list);
    gtk_widget_class_bind_template_child(widget_class, TuttiGlossary, scroll);
}

static void
tutti_glossary_init(TuttiGlossary *self)
{
    tutti_widget_init_template(self);
}
