#include "app/panels/predict/new-rows-page.h"

#include "app/panels/predict/export-bar.h"
#include "app/panels/predict/ranked-list.h"
#include "app/panels/predict/source-bar.h"
#include "app/widgets/activity.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/table-view.h"
#include "charts/kinds/new-row.h"
#include "engine/analysis/predictors.h"
#include "present/findings-applied.h"
#include "present/findings.h"
#include "present/notes.h"

#include <glib/gi18n-lib.h>

struct _TuttiNewRowsPage {
    TuttiPanel parent_instance;

    GtkDropDown *model;
    GtkWidget *retry_button, *own_rows, *results, *caution;
    GtkLabel *caution_label, *files, *row_warning, *notes;
    GtkToggleButton *only_marked;
    TuttiActivity *activity;
    TuttiSourceBar *source_bar;
    TuttiExportBar *export_bar;
    TuttiTableView *table;

    TuttiNewAnswers *asked; /* The latest request. */
    TuttiNewAnswers *shown; /* The same once it is computed; else NULL. */
    gboolean is_computing;
    guint document;
};

G_DEFINE_FINAL_TYPE(TuttiNewRowsPage, tutti_new_rows_page, TUTTI_TYPE_PANEL)

/* Takes `text`. NULL or empty hides the label. */
static void
show_text(GtkLabel *label, char *text)
{
    gtk_label_set_text(label, text != NULL ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL && *text != '\0');
    g_free(text);
}

static void
show_row(TuttiNewRowsPage *self)
{
    const TuttiView *view = tutti_session_get_view(tutti_panel_get_session(TUTTI_PANEL(self)));
    g_autoptr(GString) warning = g_string_new(NULL);
    gsize row;

    if (self->shown == NULL)
        return;
    row = tutti_applied_row(view, self->shown->applied.join->table->n_rows);
    tutti_applied_append_warning(&self->shown->applied, row, warning);
    show_text(self->row_warning,
              warning->len > 0 ? g_strdup_printf(_("Warning: %s"), warning->str) : NULL);
    tutti_table_view_select(self->table, (gssize)row);
}

static void
filter_rows(TuttiNewRowsPage *self)
{
    gboolean only_marked = self->shown != NULL && self->shown->marked->rows->len > 0 &&
                           gtk_toggle_button_get_active(self->only_marked);

    tutti_table_view_show_only(self->table, only_marked ? self->shown->marked : NULL);
}

static char *
dup_file_names(const TuttiApplyRequest *request)
{
    GString *names = g_string_new(request->data != NULL ? request->data->name : "");

    for (guint i = 0; request->outputs != NULL && i < request->outputs->len; i++)
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                               ((TuttiOutputs *)request->outputs->pdata[i])->table->name);
    return g_string_free(names, FALSE);
}

static void
show_answers(TuttiNewRowsPage *self, TuttiNewAnswers *answers)
{
    const TuttiApplied *applied = &answers->applied;
    g_autofree char *detail = tutti_findings_join(
        applied->low != NULL
            ? g_strdup_printf(
                  _("“Low” and “High” are the ends of each row’s %s prediction interval."),
                  tutti_format_percent(applied->level).text)
            : NULL,
        tutti_finding_new_score(answers->analysis->comparison, applied));
    char *caution =
        tutti_findings_join(tutti_finding_marked(applied), tutti_finding_drift(applied));

    self->shown = answers;
    tutti_panel_set_finding(TUTTI_PANEL(self), answers->finding, detail);
    gtk_widget_set_visible(self->caution, caution != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->only_marked), applied->novelty->n_marked > 0);
    show_text(self->caution_label, caution);
    show_text(self->files, dup_file_names(&answers->request));
    show_text(self->notes, tutti_notes_join(answers->notes, "\n"));
    tutti_table_view_show_only(self->table, NULL);
    tutti_table_view_set_source(self->table, tutti_new_answers_list(answers));
    tutti_export_bar_show(self->export_bar, answers);
    gtk_widget_set_visible(self->results, TRUE);
    gtk_widget_set_sensitive(self->results, TRUE);
    filter_rows(self);
    show_row(self);
}

static void
show_nothing(TuttiNewRowsPage *self, const char *finding, const char *detail)
{
    tutti_panel_set_finding(TUTTI_PANEL(self), finding, detail);
    tutti_table_view_set_source(self->table, NULL);
    gtk_widget_set_visible(self->results, FALSE);
}

static gpointer
compute(gpointer input, const TuttiRun *run, GError **error)
{
    tutti_new_answers_compute(input, run, error);
    return NULL;
}

static void
on_computed(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiNewRowsPage *self = owner;

    self->is_computing = FALSE;
    if (error != NULL)
        show_nothing(self, _("These rows could not be predicted."), error->message);
    else
        show_answers(self, input);
}

static const TuttiJobKind predicting = {compute, on_computed, tutti_new_answers_unref};

static void
forget_request(TuttiNewRowsPage *self)
{
    tutti_activity_stop(self->activity, &predicting);
    tutti_free_later(g_steal_pointer(&self->asked), tutti_new_answers_unref);
    self->shown = NULL;
    self->is_computing = FALSE;
    tutti_export_bar_show(self->export_bar, NULL);
    gtk_widget_set_visible(self->retry_button, FALSE);
    /* Answers that are out of date stay in sight until the new ones come, but cannot be exported.
     */
    gtk_widget_set_sensitive(self->results, FALSE);
}

static void
predict(TuttiNewRowsPage *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    const TuttiEntry *entry =
        tutti_applied_entry(analysis->comparison, tutti_session_get_view(session));
    gboolean needs_data = tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_TRAINED);
    gboolean needs_outputs = tutti_entry_draws_on(analysis, entry, TUTTI_SOURCE_IMPORTED);

    forget_request(self);
    self->asked =
        tutti_new_answers_new(analysis, entry, tutti_export_bar_get_level(self->export_bar));
    tutti_source_bar_offer(self->source_bar, needs_data, needs_outputs, self->activity);
    gtk_widget_set_visible(self->own_rows, self->asked->request.data == NULL &&
                                               self->asked->request.outputs == NULL);
    if (needs_data && self->asked->request.data == NULL) {
        show_nothing(self, _("Give the rows whose answers you want."),
                     _("Open, drop or paste a table with the same feature columns, or type a row. "
                       "The models are trained again on all rows first."));
    } else if (needs_outputs && self->asked->request.outputs == NULL) {
        show_nothing(self, _("Give your models’ predictions for the new rows."),
                     _("Open or drop one file for each model that you added."));
    } else {
        if (!gtk_widget_get_visible(self->results))
            show_nothing(self, _("Predicting"), NULL);
        /* Each model that is finished would start the work anew. */
        self->is_computing = !tutti_session_is_training(session);
        if (self->is_computing)
            tutti_activity_start(self->activity, self, _("Predicting"), &predicting,
                                 tutti_new_answers_ref(self->asked));
    }
}

/* The work has ended, and it was cancelled if nothing came of it. */
static void
on_idle(TuttiNewRowsPage *self)
{
    if (!self->is_computing)
        return;
    self->is_computing = FALSE;
    show_nothing(self, _("Predicting was stopped."), NULL);
    gtk_widget_set_visible(self->retry_button, TRUE);
}

/* The combiners, then the members. */
static GPtrArray *
list_entries(const TuttiComparison *comparison)
{
    GPtrArray *entries = g_ptr_array_new();

    g_ptr_array_extend(entries, comparison->combined, NULL, NULL);
    g_ptr_array_extend(entries, comparison->singles, NULL, NULL);
    return entries;
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiNewRowsPage *self = TUTTI_NEW_ROWS_PAGE(panel);
    guint document = tutti_session_get_document(tutti_panel_get_session(panel));

    if (self->asked != NULL && (self->asked->analysis != analysis || self->shown == NULL))
        forget_request(self);
    if (document != self->document) {
        tutti_export_bar_start_over(self->export_bar);
        gtk_widget_set_visible(self->results, FALSE);
    }
    self->document = document;
    if (analysis->comparison->singles->len > 0)
        return TRUE;
    tutti_table_view_set_source(self->table, NULL);
    tutti_panel_set_empty(panel, &(TuttiEmptyState){_("No Models Yet"),
                                                    _("Train some models, or add the predictions "
                                                      "of your own, to predict new rows."),
                                                    _("_Train Models"), "win.train"});
    return FALSE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiNewRowsPage *self = TUTTI_NEW_ROWS_PAGE(panel);
    const TuttiEntry *entry = tutti_applied_entry(analysis->comparison, view);
    g_autoptr(GPtrArray) entries = list_entries(analysis->comparison);
    g_autofree const char **titles = g_new0(const char *, entries->len + 1);
    guint position = 0;

    for (guint i = 0; i < entries->len; i++)
        titles[i] = tutti_entry_title(entries->pdata[i]);
    g_ptr_array_find(entries, entry, &position);
    tutti_choices_show(self->model, titles, (int)position);
    if (self->asked == NULL || self->asked->request.model != entry->member->name)
        predict(self);
    show_row(self);
}

static void
on_model_chosen(TuttiNewRowsPage *self)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    g_autoptr(GPtrArray) entries = list_entries(tutti_session_get_analysis(session)->comparison);
    const TuttiEntry *entry = entries->pdata[gtk_drop_down_get_selected(self->model)];
    TuttiView view = *tutti_session_get_view(session);

    view.applied = g_intern_string(entry->member->name);
    tutti_session_set_view(session, &view);
}

static void
on_row_chosen(TuttiNewRowsPage *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiView view = *tutti_session_get_view(session);

    view.new_row = (guint)(tutti_table_view_get_selected(self->table) + 1);
    tutti_session_set_view(session, &view);
}

static void
paste(GtkWidget *widget, const char *name, GVariant *parameter)
{
    TuttiSourceBar *bar = TUTTI_NEW_ROWS_PAGE(widget)->source_bar;

    if (gtk_widget_get_mapped(GTK_WIDGET(bar)))
        tutti_source_bar_paste(bar);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    if (comparison->target->n_classes == 0)
        tutti_glossary_add(glossary, _("Prediction Interval"),
                           _("From Low to High. At the usual level, nine in ten rows like the "
                             "training data have their true value in it. It is wider where the "
                             "model’s held-out errors were larger."));
    tutti_glossary_add(
        glossary, _("Warning"),
        _("The row has a value out of the training data’s range, a new category or "
          "a gap where there was none, so the model has not learned from its like."));
    tutti_glossary_add(glossary, _("Drift"),
                       _("The new rows as a whole differ from the training rows by more than "
                         "chance explains."));
}

static void
tutti_new_rows_page_finalize(GObject *object)
{
    tutti_free_later(TUTTI_NEW_ROWS_PAGE(object)->asked, tutti_new_answers_unref);
    G_OBJECT_CLASS(tutti_new_rows_page_parent_class)->finalize(object);
}

static void
tutti_new_rows_page_class_init(TuttiNewRowsPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_new_rows_page_finalize;
    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;
    TUTTI_PANEL_CLASS(klass)->has_no_scores = TRUE;

    gtk_widget_class_install_action(widget_class, "panel.paste", NULL, paste);
    g_type_ensure(TUTTI_TYPE_EXPORT_BAR);
    g_type_ensure(TUTTI_TYPE_SOURCE_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("new-rows-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, source_bar);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, retry_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, results);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, caution);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, caution_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, files);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, row_warning);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, notes);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, only_marked);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, activity);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, export_bar);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, table);
    gtk_widget_class_bind_template_child(widget_class, TuttiNewRowsPage, own_rows);
    gtk_widget_class_bind_template_callback(widget_class, tutti_page_export_ranked);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_idle);
    gtk_widget_class_bind_template_callback(widget_class, filter_rows);
    gtk_widget_class_bind_template_callback(widget_class, predict);
}

static void
tutti_new_rows_page_init(TuttiNewRowsPage *self)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    tutti_widget_init_template(self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(tutti_source_bar_take_drop),
                             self->source_bar);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
