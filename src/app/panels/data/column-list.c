#include "app/panels/data/column-list.h"

#include "app/core/ui.h"
#include "app/panels/data/column-summary.h"
#include "app/widgets/amend.h"
#include "app/widgets/row-model.h"
#include "app/widgets/stock.h"
#include "app/widgets/text.h"
#include "app/widgets/wheel.h"
#include "engine/analysis/edits.h"
#include "engine/base/format.h"
#include "engine/table/patch.h"

#include <glib/gi18n-lib.h>

/* A list view builds widgets for about 200 rows, on screen or not, which is too slow for one frame.
 */
#define ROWS_PER_FRAME 24
#define MOST_BUILT_ROWS 216

struct _TuttiColumnList {
    AdwBin parent_instance;

    GtkLabel *hint;
    GtkListView *list;
    TuttiRowModel *model;

    TuttiSession *session; /* Not referenced: the panel holds it. */
    TuttiAnalysis *analysis;
    GHashTable *bound_rows; /* The set of GtkListItem that show a column. */
    TuttiJob *job;
    GPtrArray *summaries; /* NULL until they have been computed. */
    guint grower_id;
    gboolean refreshing;
};

G_DEFINE_FINAL_TYPE(TuttiColumnList, tutti_column_list, ADW_TYPE_BIN)

static TuttiTable *
table_of(const TuttiAnalysis *analysis)
{
    return analysis != NULL ? analysis->training_join->table : NULL;
}

static gpointer
part(GtkListItem *item, const char *id)
{
    return gtk_builder_get_object(g_object_get_data(G_OBJECT(item), "builder"), id);
}

static void
show_use(TuttiColumnList *self, GtkListItem *item, guint index, const char *name)
{
    const TuttiPlan *plan = self->analysis->plan;
    TuttiUse use = plan != NULL ? plan->uses[index] : TUTTI_USE_FEATURE;
    GtkWidget *tick = part(item, "tick");
    GtkWidget *reason = part(item, "reason");

    gtk_widget_set_visible(tick, plan != NULL);
    gtk_widget_set_sensitive(tick, use != TUTTI_USE_TARGET && use != TUTTI_USE_GROUPS);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(tick), tutti_use_is_feature(use));
    tutti_widget_set_spoken_name(tick, _("Use %s as a feature"), name);
    gtk_widget_set_visible(reason, use != TUTTI_USE_FEATURE);
    gtk_label_set_text(GTK_LABEL(reason), tutti_use_describe(use));
    gtk_widget_set_css_classes(
        reason,
        (const char *[]){"caption", tutti_use_is_feature(use) ? "warning" : "accent", NULL});
}

static void
fill_row(TuttiColumnList *self, GtkListItem *item)
{
    const TuttiTable *table = table_of(self->analysis);
    guint index = gtk_list_item_get_position(item);
    gboolean was_refreshing = self->refreshing;

    if (index >= table->n_columns)
        return;

    const TuttiColumn *column = &table->columns[index];

    self->refreshing = TRUE;
    gtk_label_set_text(part(item, "name"), column->name);
    gtk_label_set_text(part(item, "type"), tutti_column_type_title(column->type));
    gtk_label_set_text(part(item, "summary"),
                       self->summaries != NULL ? self->summaries->pdata[index] : "");
    show_use(self, item, index, column->name);
    self->refreshing = was_refreshing;
}

static void
fill_rows(TuttiColumnList *self)
{
    GHashTableIter iter;
    gpointer item;

    g_hash_table_iter_init(&iter, self->bound_rows);
    while (g_hash_table_iter_next(&iter, &item, NULL))
        fill_row(self, item);
}

static void
on_ticked(GtkCheckButton *tick, GtkListItem *item)
{
    TuttiColumnList *self = g_object_get_data(G_OBJECT(item), "list");

    if (self->refreshing)
        return;

    TuttiSettings *settings = tutti_session_edit(self->session);
    const char *name = table_of(self->analysis)->columns[gtk_list_item_get_position(item)].name;

    tutti_edit_feature(settings, name, gtk_check_button_get_active(tick));
    tutti_session_submit(self->session, settings);
}

static void
on_setup(TuttiColumnList *self, GtkListItem *item)
{
    g_object_set_data(G_OBJECT(item), "list", self);
    g_object_set_data_full(G_OBJECT(item), "builder",
                           gtk_builder_new_from_resource(TUTTI_UI("column-row.ui")),
                           g_object_unref);
    g_signal_connect(part(item, "tick"), "toggled", G_CALLBACK(on_ticked), item);
    gtk_list_item_set_child(item, tutti_amend(part(item, "row")));
}

static void
on_bind(TuttiColumnList *self, GtkListItem *item)
{
    g_hash_table_add(self->bound_rows, item);
    fill_row(self, item);
}

static void
on_unbind(TuttiColumnList *self, GtkListItem *item)
{
    g_hash_table_remove(self->bound_rows, item);
}

static gpointer
summarise(gpointer join, const TuttiRun *run, GError **error)
{
    return tutti_column_summaries(join, run);
}

static void
on_summarised(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiColumnList *self = owner;

    g_clear_pointer(&self->summaries, g_ptr_array_unref);
    self->summaries = result;
    fill_rows(self);
}

static void
show_hint(TuttiColumnList *self)
{
    const TuttiPlan *plan = self->analysis->plan;
    guint n_features = 0;

    gtk_widget_set_visible(GTK_WIDGET(self->hint), plan != NULL);
    for (guint i = 0; plan != NULL && i < plan->n_columns; i++)
        n_features += tutti_use_is_feature(plan->uses[i]);

    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Models learn from the %s ticked column",
                                    "Models learn from the %s ticked columns", n_features),
                        tutti_format_count(n_features).text);

    gtk_label_set_text(self->hint, text);
}

static gboolean
add_some_rows(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    TuttiColumnList *self = TUTTI_COLUMN_LIST(widget);
    guint n_columns = table_of(self->analysis)->n_columns;
    guint n_rows = g_list_model_get_n_items(G_LIST_MODEL(self->model)) + ROWS_PER_FRAME;

    if (n_rows >= MIN(n_columns, MOST_BUILT_ROWS))
        n_rows = n_columns;
    tutti_row_model_resize(self->model, n_rows);
    if (n_rows < n_columns)
        return G_SOURCE_CONTINUE;
    if (clock != NULL) {
        self->grower_id = 0;
        tutti_column_list_show_view(self, tutti_session_get_view(self->session));
    }
    return G_SOURCE_REMOVE;
}

void
tutti_column_list_show(TuttiColumnList *self, TuttiSession *session)
{
    static const TuttiJobKind summarising = {summarise, on_summarised,
                                             (GDestroyNotify)tutti_join_unref,
                                             (GDestroyNotify)g_ptr_array_unref};
    TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    TuttiJoin *join = analysis->training_join;
    const TuttiJoin *before = self->analysis != NULL ? self->analysis->training_join : NULL;

    if (before != NULL &&
        tutti_table_get_unpatched(join->table) != tutti_table_get_unpatched(before->table))
        g_clear_pointer(&self->summaries, g_ptr_array_unref);
    if (before == NULL || join->table != before->table || join->left_out != before->left_out)
        tutti_job_start(self->job, &summarising, tutti_join_ref(join));
    tutti_free_later(self->analysis, (GDestroyNotify)tutti_analysis_unref);
    self->analysis = tutti_analysis_ref(analysis);
    self->session = session;
    if (add_some_rows(GTK_WIDGET(self), NULL, NULL) && self->grower_id == 0)
        self->grower_id = gtk_widget_add_tick_callback(GTK_WIDGET(self), add_some_rows, NULL, NULL);
    fill_rows(self);
    show_hint(self);
}

void
tutti_column_list_show_view(TuttiColumnList *self, const TuttiView *view)
{
    int index =
        view->column != NULL ? tutti_table_find(table_of(self->analysis), view->column) : -1;

    if (index < 0)
        index = self->analysis->training_join->target_column;
    if (self->grower_id != 0 || (guint)index == tutti_row_model_get_selected(self->model))
        return;
    self->refreshing = TRUE;
    tutti_row_model_select(self->model, index >= 0 ? (guint)index : GTK_INVALID_LIST_POSITION);
    self->refreshing = FALSE;
    if (view->column != NULL)
        tutti_row_model_reveal(self->model, self->list);
}

static void
on_selection_changed(TuttiColumnList *self)
{
    guint index = tutti_row_model_get_selected(self->model);

    if (self->refreshing || index == GTK_INVALID_LIST_POSITION)
        return;

    TuttiView view = *tutti_session_get_view(self->session);

    view.column = g_intern_string(table_of(self->analysis)->columns[index].name);
    tutti_session_set_view(self->session, &view);
}

/* The arrow keys go through the columns. Tab goes to the row's tick and then leaves them, however
 * many there are. */
static gboolean
tutti_column_list_focus(GtkWidget *widget, GtkDirectionType direction)
{
    GtkWidget *row = gtk_widget_get_focus_child(GTK_WIDGET(TUTTI_COLUMN_LIST(widget)->list));

    if (row != NULL && direction == GTK_DIR_TAB_FORWARD)
        return gtk_widget_is_focus(row) &&
               gtk_widget_grab_focus(tutti_widget_find(row, GTK_TYPE_CHECK_BUTTON));
    if (row != NULL && direction == GTK_DIR_TAB_BACKWARD)
        return !gtk_widget_is_focus(row) && gtk_widget_grab_focus(row);
    return GTK_WIDGET_CLASS(tutti_column_list_parent_class)->focus(widget, direction);
}

static void
tutti_column_list_dispose(GObject *object)
{
    g_clear_pointer(&TUTTI_COLUMN_LIST(object)->job, tutti_job_free);
    G_OBJECT_CLASS(tutti_column_list_parent_class)->dispose(object);
}

static void
tutti_column_list_finalize(GObject *object)
{
    TuttiColumnList *self = TUTTI_COLUMN_LIST(object);

    tutti_free_later(self->analysis, (GDestroyNotify)tutti_analysis_unref);
    g_clear_pointer(&self->summaries, g_ptr_array_unref);
    g_hash_table_unref(self->bound_rows);
    G_OBJECT_CLASS(tutti_column_list_parent_class)->finalize(object);
}

static void
tutti_column_list_class_init(TuttiColumnListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_column_list_dispose;
    G_OBJECT_CLASS(klass)->finalize = tutti_column_list_finalize;

    widget_class->focus = tutti_column_list_focus;
    g_type_ensure(TUTTI_TYPE_ROW_MODEL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("column-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiColumnList, hint);
    gtk_widget_class_bind_template_child(widget_class, TuttiColumnList, list);
    gtk_widget_class_bind_template_child(widget_class, TuttiColumnList, model);
    gtk_widget_class_bind_template_callback(widget_class, on_setup);
    gtk_widget_class_bind_template_callback(widget_class, on_bind);
    gtk_widget_class_bind_template_callback(widget_class, on_unbind);
    gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
}

static void
tutti_column_list_init(TuttiColumnList *self)
{
    self->bound_rows = g_hash_table_new(NULL, NULL);
    self->job = tutti_job_new(self);
    tutti_widget_init_template(self);
    tutti_pass_wheel_on(GTK_WIDGET(self->list));
}
