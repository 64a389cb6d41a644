#include "app/window/sidebar/validation-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "engine/analysis/edits.h"
#include "present/notes.h"
#include "present/scope.h"

#include <glib/gi18n-lib.h>

/* The methods are listed in the order of TuttiValidation, then this one. */
#define METHOD_TEST_FILE (TUTTI_VALIDATION_ORDERED + 1)

struct _TuttiValidationList {
    AdwBin parent_instance;

    AdwExpanderRow *expander;
    AdwComboRow *method, *column;
    AdwPreferencesRow *test_file;
    GtkWidget *folds_row, *reason_row;
    GtkLabel *reason;
    GtkButton *shuffle, *group, *order, *automatic;
    GtkAdjustment *folds, *seed;

    TuttiSession *session;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiValidationList, tutti_validation_list, ADW_TYPE_BIN)

static char *
summarise(const TuttiAnalysis *analysis, TuttiValidation kind)
{
    const TuttiSettings *settings = analysis->settings;
    const TuttiFolds *folds =
        analysis->plan != NULL ? analysis->plan->folds : analysis->comparison->folds;
    const char *column = tutti_validation_column_name(analysis);
    guint n = folds != NULL ? folds->n_folds : settings->n_folds;

    if (kind == TUTTI_VALIDATION_TEST)
        return g_strdup_printf(_("Tested on %s"), settings->test->name);
    if (kind == TUTTI_VALIDATION_GROUPED)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$u fold, grouped by %2$s",
                                           "%1$u folds, grouped by %2$s", n),
                               n, column);
    if (kind == TUTTI_VALIDATION_ORDERED)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u fold in time order", "%u folds in time order", n), n);
    if (analysis->join->folds != NULL)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u fold from the files", "%u folds from the files", n),
            n);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u shuffled fold", "%u shuffled folds", n),
                           n);
}

/* The column that `method` would go by, or NULL. */
static const char *
get_likely_column(TuttiValidationList *self, guint method)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);
    TuttiValidationChoice choice = tutti_analysis_validation(analysis);
    int column = method == TUTTI_VALIDATION_GROUPED   ? choice.group_column
                 : method == TUTTI_VALIDATION_ORDERED ? choice.time_column
                                                      : -1;

    return column >= 0 ? analysis->training_join->table->columns[column].name : NULL;
}

/* No times are looked for beside a test file, and a project may have been saved without them. */
static const char *
get_first_date(TuttiValidationList *self)
{
    const TuttiTable *table = tutti_session_get_analysis(self->session)->training_join->table;

    for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i].type == TUTTI_COLUMN_DATE)
            return table->columns[i].name;
    return NULL;
}

/* `label` has a %s for the column. */
G_GNUC_PRINTF(3, 0) static void offer(GtkButton *button, const char *column, const char *label)
{
    g_autofree char *text = g_strdup_printf(label, column != NULL ? column : "");

    gtk_widget_set_visible(GTK_WIDGET(button), column != NULL);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(button)), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static void
show_reason(TuttiValidationList *self, const TuttiValidationChoice *choice, guint method,
            gboolean automatic)
{
    g_autofree char *reason = choice->evidence != NULL ? tutti_note_dup_text(choice->evidence)
                                                       : g_strdup(_("You chose this."));
    gboolean grouped = method == TUTTI_VALIDATION_GROUPED;
    gboolean ordered = method == TUTTI_VALIDATION_ORDERED;

    gtk_widget_set_visible(self->reason_row, method != METHOD_TEST_FILE);
    gtk_label_set_text(self->reason, reason);
    gtk_widget_set_visible(GTK_WIDGET(self->automatic), !automatic);
    gtk_widget_set_visible(GTK_WIDGET(self->shuffle), automatic && (grouped || ordered));
    offer(self->group,
          automatic && !grouped ? get_likely_column(self, TUTTI_VALIDATION_GROUPED) : NULL,
          _("Group by %s"));
    offer(self->order,
          automatic && !ordered ? get_likely_column(self, TUTTI_VALIDATION_ORDERED) : NULL,
          _("Order by %s"));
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
    TuttiValidationChoice choice = tutti_analysis_validation(analysis);
    guint method = choice.kind == TUTTI_VALIDATION_TEST       ? METHOD_TEST_FILE
                   : choice.kind == TUTTI_VALIDATION_IMPORTED ? TUTTI_VALIDATION_SHUFFLED
                                                              : choice.kind;
    const char *methods[] = {_("Shuffled folds"), _("Grouped folds"), _("Time order"),
                             settings->data != NULL ? _("Test file") : NULL, NULL};
    g_autofree char *summary = summarise(analysis, choice.kind);
    g_autofree char *markup = g_markup_escape_text(summary, -1);

    self->session = session;
    self->refreshing = TRUE;
    gtk_widget_set_visible(GTK_WIDGET(self), analysis->comparison->baseline != NULL);
    adw_expander_row_set_subtitle(self->expander, markup);
    tutti_choices_show(self->method, methods, (int)method);
    show_columns(self, method, tutti_validation_column_name(analysis));
    show_reason(self, &choice, method, settings->validation == TUTTI_VALIDATION_AUTO);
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
    } else if (method == TUTTI_VALIDATION_GROUPED && get_likely_column(self, method) == NULL) {
        self->refreshing = TRUE;
        show_columns(self, method, NULL);
        self->refreshing = FALSE;
    } else if (method == TUTTI_VALIDATION_ORDERED && get_likely_column(self, method) == NULL) {
        submit_method(self, method, get_first_date(self));
    } else {
        submit_method(self, method, get_likely_column(self, method));
    }
}

static void
on_runner_up_clicked(GtkButton *button, TuttiValidationList *self)
{
    TuttiValidation method = button == self->shuffle ? TUTTI_VALIDATION_SHUFFLED
                             : button == self->group ? TUTTI_VALIDATION_GROUPED
                             : button == self->order ? TUTTI_VALIDATION_ORDERED
                                                     : TUTTI_VALIDATION_AUTO;

    /* The button is about to be hidden, and the keyboard must not lose its place. */
    gtk_widget_child_focus(GTK_WIDGET(self->expander), GTK_DIR_TAB_FORWARD);
    submit_method(self, method, get_likely_column(self, method));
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
        tutti_edit_folds(settings, (guint)gtk_adjustment_get_value(adjustment));
    else
        tutti_edit_seed(settings, (guint64)gtk_adjustment_get_value(adjustment));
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
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, reason_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, reason);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, shuffle);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, group);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, order);
    gtk_widget_class_bind_template_child(widget_class, TuttiValidationList, automatic);
    gtk_widget_class_bind_template_callback(widget_class, on_runner_up_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_method_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_number_changed);
}

static void
tutti_validation_list_init(TuttiValidationList *self)
{
    tutti_widget_init_template(self);
}
