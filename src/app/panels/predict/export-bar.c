#include "app/panels/predict/export-bar.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "engine/analysis/edits-new-rows.h"
#include "present/export/applied.h"

#include <glib/gi18n-lib.h>

struct _TuttiExportBar {
    GtkBox parent_instance;

    GtkMenuButton *options_button;
    GMenuModel *for_numbers, *for_classes;

    GActionGroup *options;
    GHashTable *chosen; /* The set of the options that the user has changed. */
    TuttiNewAnswers *answers;
    gboolean ranked; /* What the open file dialog is for. */
};

G_DEFINE_FINAL_TYPE(TuttiExportBar, tutti_export_bar, GTK_TYPE_BOX)

static guint level_signal;

typedef struct {
    TuttiNewAnswers *answers;
    TuttiApplyOutput output;
} Writing;

static GSimpleAction *
find_option(TuttiExportBar *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->options), name));
}

/* A switch, or the number of a choice. */
static int
read_option(TuttiExportBar *self, const char *name)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(self->options, name);

    return g_variant_is_of_type(state, G_VARIANT_TYPE_BOOLEAN) ? g_variant_get_boolean(state)
                                                               : g_variant_get_int32(state);
}

static void
suggest(TuttiExportBar *self, const char *name, GVariant *state)
{
    g_autoptr(GVariant) own = g_variant_ref_sink(state);

    if (!g_hash_table_contains(self->chosen, find_option(self, name)))
        g_simple_action_set_state(find_option(self, name), own);
}

static void
on_chosen(GSimpleAction *action, GVariant *state, gpointer data)
{
    TuttiExportBar *self = data;

    g_simple_action_set_state(action, state);
    g_hash_table_add(self->chosen, action);
    if (action == find_option(self, "level"))
        g_signal_emit(self, level_signal, 0);
}

void
tutti_export_bar_show(TuttiExportBar *self, TuttiNewAnswers *answers)
{
    tutti_free_later(self->answers, tutti_new_answers_unref);
    self->answers = answers != NULL ? tutti_new_answers_ref(answers) : NULL;
    if (answers == NULL)
        return;

    const TuttiAnalysis *analysis = answers->analysis;
    GMenuModel *menu =
        analysis->join->target->n_classes > 0 ? self->for_classes : self->for_numbers;
    /* A competition takes no column but the id and the answer. */
    gboolean is_submission =
        answers->request.data == NULL || tutti_new_rows_were_found(analysis->settings);

    if (gtk_menu_button_get_menu_model(self->options_button) != menu)
        gtk_menu_button_set_menu_model(self->options_button, menu);
    suggest(self, "layout",
            g_variant_new_int32(tutti_apply_layout_for_metric(analysis->comparison->metric)));
    suggest(self, "inputs", g_variant_new_boolean(FALSE));
    suggest(self, "intervals", g_variant_new_boolean(!is_submission));
    suggest(self, "warnings",
            g_variant_new_boolean(!is_submission && answers->applied.novelty->n_marked > 0));
}

void
tutti_export_bar_start_over(TuttiExportBar *self)
{
    g_hash_table_remove_all(self->chosen);
}

double
tutti_export_bar_get_level(TuttiExportBar *self)
{
    return read_option(self, "level") / 100.0;
}

static gboolean
write_file(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    const Writing *self = input;

    return tutti_export_applied(self->answers->analysis, &self->answers->applied, &self->output,
                                path, run, error);
}

static void
writing_free(gpointer data)
{
    g_autofree Writing *self = data;

    tutti_new_answers_unref(self->answers);
}

static void
start_writing(GtkWidget *widget, const char *path)
{
    static const TuttiSaver saver = {write_file, writing_free};
    TuttiExportBar *self = TUTTI_EXPORT_BAR(widget);
    Writing writing = {self->answers,
                       {.layout = read_option(self, "layout"),
                        .with_inputs = read_option(self, "inputs"),
                        .with_warnings = read_option(self, "warnings"),
                        .without_intervals = !read_option(self, "intervals"),
                        .ranked = self->ranked}};

    if (self->answers == NULL)
        return;
    /* A ranked list is read by people, who need both the answer and what it is ranked by. */
    if (self->ranked && self->answers->applied.join->target->n_classes > 0 &&
        !g_hash_table_contains(self->chosen, find_option(self, "layout")))
        writing.output.layout = TUTTI_APPLY_LAYOUT_FULL;
    tutti_new_answers_ref(self->answers);
    tutti_save(widget, &saver, g_memdup2(&writing, sizeof writing), path);
}

static void
export_all(TuttiExportBar *self)
{
    self->ranked = FALSE;
    tutti_choose_to_save(GTK_WIDGET(self), _("Export Predictions"), "predictions.csv",
                         start_writing);
}

static void
export_ranked(TuttiExportBar *self)
{
    self->ranked = TRUE;
    tutti_choose_to_save(GTK_WIDGET(self), _("Export Predictions"), "ranked.csv", start_writing);
}

static void
tutti_export_bar_finalize(GObject *object)
{
    TuttiExportBar *self = TUTTI_EXPORT_BAR(object);

    g_object_unref(self->options);
    g_hash_table_unref(self->chosen);
    tutti_free_later(self->answers, tutti_new_answers_unref);
    G_OBJECT_CLASS(tutti_export_bar_parent_class)->finalize(object);
}

static void
tutti_export_bar_class_init(TuttiExportBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_export_bar_finalize;
    level_signal = g_signal_new("level-changed", TUTTI_TYPE_EXPORT_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("export-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiExportBar, options_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportBar, for_numbers);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportBar, for_classes);
    gtk_widget_class_bind_template_callback(widget_class, export_all);
    gtk_widget_class_bind_template_callback(widget_class, export_ranked);
}

static void
tutti_export_bar_init(TuttiExportBar *self)
{
    /* The layouts are numbered as TuttiApplyLayout is. */
    static const GActionEntry options[] = {
        {"layout", NULL, "i", "1", on_chosen},       {"level", NULL, "i", "90", on_chosen},
        {"inputs", NULL, NULL, "false", on_chosen},  {"intervals", NULL, NULL, "true", on_chosen},
        {"warnings", NULL, NULL, "true", on_chosen},
    };

    tutti_widget_init_template(self);
    self->chosen = g_hash_table_new(NULL, NULL);
    self->options = G_ACTION_GROUP(g_simple_action_group_new());
    g_action_map_add_action_entries(G_ACTION_MAP(self->options), options, G_N_ELEMENTS(options),
                                    self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "export", self->options);
}
