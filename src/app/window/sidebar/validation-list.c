#include "app/window/sidebar/validation-list.h"

#include "app/core/ui.h"
#include "app/widgets/choices.h"
#include "engine/analysis/edits.h"

#include <glib/gi18n-lib.h>

/* The methods are listed in the order of TuttiValidation, then this one. */
#define METHOD_TEST_FILE (TUTTI_VALIDATION_ORDERED + 1)

struct _TuttiValidationList {
    AdwBin parent_instance;

    AdwExpanderRow *expander;
    AdwComboRow *method, *column;
    AdwPreferencesRow *test_file;
    GtkWidget *folds_row;
    GtkAdjustment *folds, *seed;

    TuttiSession *session;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiValidationList, tutti_validation_list, ADW_TYPE_BIN)

static char *
summarise(const TuttiAnalysis *analysis)
{
    const TuttiSettings *settings = analysis->settings;
    const TuttiFolds *folds =
        analysis->plan != NULL ? analysis->plan->folds : analysis->comparison->folds;
    guint n = folds != NULL ? folds->n_folds : settings->n_folds;

    if (settings->test != NULL)
        return g_strdup_printf(_("Tested on %s"), settings->test->name);
    if (settings->validation == TUTTI_VALIDATION_GROUPED)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$u fold, grouped by %2$s",
                                           "%1$u folds, grouped by %2$s", n),
                               n, settings->fold_column);
    if (settings->validation == TUTTI_VALIDATION_ORDERED)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u fold in time order", "%u folds in time order", n), n);
    if (analysis->join->folds != NULL)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u fold from the files", "%u folds from the files", n),
            n);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u shuffled fold", "%u shuffled folds", n),
                           n);
}

static void
show_columns(TuttiValidationList *self, guint method, const char *chosen)
{
    const TuttiTable *table = tutti_session_get_analysis(self->session)->training_join->table;
    gboolean grouped = method == TUTTI_VALIDATION_GROUPED;

    gtk_widget_set_visible(GTK_WIDGET(self->column), grouped || method == TUTTI_VALIDATION_ORDERED);
    if (!gtk_widget_get_visible(GTK_WIDGET(self->column)))
        return;

    g_autofree const char **names = g_new0(const char *, table->n_columns + 2);

    names[0] = grouped ? _("Choose…") : _("Row order");
    for (guint i = 0; i < table->n_columns; i++)
        names[i + 1] = table->columns[i].name;
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->column),
                                  grouped ? _("Group by") : _("Order by"));
    tutti_choices_show(self->column, names,
                       chosen != NULL ? tutti_table_find(table, chosen) + 1 : 0);
}

void
tutti_validation_list_show(TuttiValidationList *self, TuttiSession *session)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiSettings *settings = analysis->settings;
    guint method = settings->test != NULL ? METHOD_TEST_FILE : settings->validation;
    const char *methods[] = {_("Shuffled folds"), _("Grouped folds"), _("Time order"),
                             settings->data != NULL ? _("Test file") : NULL, NULL};
    g_autofree char *summary = summarise(analysis);
    g_autofree char *markup = g_markup_escape_text(summary, -1);

    self->session = session;
    self->refreshing = TRUE;
    gtk_widget_set_visible(GTK_WIDGET(self), analysis->comparison->baseline != NULL);
    adw_expander_row_set_subtitle(self->expander, markup);
    tutti_choices_show(self->method, methods, (int)method);
    show_columns(self, method, settings->fold_column);
    gtk_widget_set_visible(GTK_WIDGET(self->test_file), settings->test != NULL);
    if (settings->test != NULL)
        adw_preferences_row_set_title(self->test_file, settings->test->name);
    gtk_widget_set_visible(self->folds_row,
                           settings->test == NULL &&
                               (method != TUTTI_VALIDATION_SHUFFLED ||
                                (analysis->join->folds == NULL && settings->data != NULL)));
    gtk_adjustment_set_value(self->folds, settings->n_folds);
    gtk_adjustment_set_value(self->seed, (double)settings->seed);
    self->refreshing = FALSE;
}

static void
submit_method(TuttiValidationList *self, TuttiValidation validation, const char *column)
{
    TuttiSettings *settings = tutti_session_edit(self->session);

    tutti_edit_test(settings, NULL);
    tutti_edit_validation(settings, validation, column);
    tutti_session_submit(self->session, settings);
}

static void
on_method_chosen(TuttiValidationList *self)
{
    guint method = adw_combo_row_get_selected(self->method);

    if (self->session == NULL || self->refreshing)
        return;
    if (method == METHOD_TEST_FILE) {
        /* The method changes only once a file has been read. */
        tutti_validation_list_show(self, self->session);
        gtk_widget_activate_action(GTK_WIDGET(self), "win.choose-test-file", NULL);
    } else if (method == TUTTI_VALIDATION_GROUPED) {
        self->refreshing = TRUE;
        show_columns(self, method, NULL);
        self->refreshing = FALSE;
    } else {
        submit_method(self, method, NULL);
    }
}

static void
on_column_chosen(TuttiValidationList *self)
{
    guint method = adw_combo_row_get_selected(self->method);

    if (self->session == NULL || self->refreshing)
        return;
    if (adw_combo_row_get_selected(self->column) > 0)
        submit_method(self, method, tutti_choices_get_label(self->column));
    else if (method == TUTTI_VALIDATION_ORDERED)
        submit_method(self, method, NULL);
}

static void
on_number_changed(GtkAdjustment *adjustment, TuttiValidationList *self)
{
    if (self->session == NULL || self->refreshing)
        return;

    TuttiSettings *settings = tutti_session_edit(self->session);

    if (adjustment == self->folds)
        settings->n_folds = (guint)gtk_adjustment_get_value(adjustment);
    else
        settings->seed = (guint64)gtk_adjustment_get_value(adjustment);
    tutti_session_submit(self->session, settings);
}

static void
tutti_validation_list_class_init(TuttiValidationListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("validation-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, expander);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, method);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, column);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, test_file);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, folds_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, folds);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, seed);
    gtk_widget_class_bind_template_callback(widget_class, on_method_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_number_changed);
}

static void
tutti_validation_list_init(TuttiValidationList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
