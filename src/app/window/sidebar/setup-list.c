#include "app/window/sidebar/setup-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "engine/analysis/edits.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

struct _TuttiSetupList {
    AdwBin parent_instance;

    AdwActionRow *dataset;
    GtkWidget *no_dataset;
    AdwComboRow *target, *task, *positive_class, *metric;

    TuttiSession *session;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiSetupList, tutti_setup_list, ADW_TYPE_BIN)

static void
show_dataset(TuttiSetupList *self, const TuttiTable *data)
{
    gtk_widget_set_visible(GTK_WIDGET(self->dataset), data != NULL);
    gtk_widget_set_visible(self->no_dataset, data == NULL);
    if (data == NULL)
        return;

    g_autofree char *rows =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", data->n_rows),
                        tutti_format_count(data->n_rows).text);
    g_autofree char *columns =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s column", "%s columns", data->n_columns),
                        tutti_format_count(data->n_columns).text);
    g_autofree char *size = g_strconcat(rows, " × ", columns, NULL);

    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->dataset), data->name);
    adw_action_row_set_subtitle(self->dataset, size);
}

/* A truth that is not among the table's columns is listed after them. */
static void
show_target(TuttiSetupList *self, const TuttiJoin *join)
{
    const TuttiTable *table = join->table;
    g_autofree const char **names = g_new0(const char *, table->n_columns + 2);

    for (guint i = 0; i < table->n_columns; i++)
        names[i] = table->columns[i].name;
    if (join->target_column < 0)
        names[table->n_columns] = join->target->n_known > 0 ? join->target->name : _("None");
    tutti_choices_show(self->target, names,
                       join->target_column >= 0 ? join->target_column : (int)table->n_columns);
    adw_combo_row_set_selected(self->task, join->target->task == TUTTI_TASK_CLASSIFICATION);
}

/* Fills `metrics` with those that suit the target, and returns how many there are. */
static guint
list_metrics(const TuttiTarget *target, TuttiMetric metrics[TUTTI_N_METRICS])
{
    guint n_metrics = 0;

    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++)
        if (tutti_metric_suits(metric, target))
            metrics[n_metrics++] = metric;
    return n_metrics;
}

static void
show_metric(TuttiSetupList *self, const TuttiComparison *comparison)
{
    TuttiMetric metrics[TUTTI_N_METRICS];
    const char *titles[TUTTI_N_METRICS + 1] = {NULL};
    guint n_metrics = list_metrics(comparison->target, metrics);
    int selected = 0;

    for (guint i = 0; i < n_metrics; i++) {
        titles[i] = _(tutti_metric_info(metrics[i])->title);
        if (metrics[i] == comparison->metric)
            selected = (int)i;
    }
    tutti_choices_show(self->metric, titles, selected);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->metric),
                                _(tutti_metric_info(comparison->metric)->help));
    gtk_widget_set_visible(GTK_WIDGET(self->metric), comparison->baseline != NULL);
}

void
tutti_setup_list_show(TuttiSetupList *self, TuttiSession *session)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiJoin *join = analysis->join;

    self->session = session;
    self->refreshing = TRUE;
    show_dataset(self, analysis->settings->data);
    show_target(self, analysis->training_join);
    show_metric(self, analysis->comparison);
    gtk_widget_set_visible(GTK_WIDGET(self->positive_class), join->positive_class >= 0);
    if (join->positive_class >= 0)
        tutti_choices_show(self->positive_class, (const char *const *)join->target->class_names,
                           join->positive_class);
    self->refreshing = FALSE;
}

static void
edit_metric(TuttiSettings *settings, const TuttiTarget *target, guint index)
{
    TuttiMetric metrics[TUTTI_N_METRICS];

    if (index >= list_metrics(target, metrics) ||
        (settings->task != TUTTI_TASK_GUESS && settings->task != target->task))
        return;
    tutti_edit_metric(settings, tutti_metric_info(metrics[index])->id);
}

static void
on_chosen(AdwComboRow *row, GParamSpec *spec, TuttiSetupList *self)
{
    if (self->session == NULL || self->refreshing)
        return;

    const TuttiJoin *join = tutti_session_get_analysis(self->session)->training_join;
    TuttiSettings *settings = tutti_session_edit(self->session);
    guint index = adw_combo_row_get_selected(row);

    if (row == self->target && index < join->table->n_columns) {
        const TuttiColumn *column = &join->table->columns[index];

        tutti_edit_target(settings, column->name, tutti_task_decide(column, NULL), NULL);
    } else if (row == self->task) {
        tutti_edit_task(settings, index == 0 ? TUTTI_TASK_REGRESSION : TUTTI_TASK_CLASSIFICATION,
                        NULL);
    } else if (row == self->positive_class) {
        tutti_edit_positive_class(settings, tutti_choices_get_label(row));
    } else if (row == self->metric) {
        edit_metric(settings, tutti_session_get_analysis(self->session)->comparison->target, index);
    }
    tutti_session_submit(self->session, settings);
}

static void
tutti_setup_list_class_init(TuttiSetupListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("setup-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, dataset);
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, no_dataset);
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, target);
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, task);
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, positive_class);
    gtk_widget_class_bind_template_child(widget_class, TuttiSetupList, metric);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void
tutti_setup_list_init(TuttiSetupList *self)
{
    tutti_widget_init_template(self);
}
