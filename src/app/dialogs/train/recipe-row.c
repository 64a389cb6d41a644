#include "app/dialogs/train/recipe-row.h"

#include "app/core/ui.h"
#include "app/dialogs/train/param-row.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/import/join/naming.h"

#include <glib/gi18n-lib.h>

struct _TuttiRecipeRow {
    AdwExpanderRow parent_instance;

    AdwActionRow *name_row;
    GtkEditable *name_entry;
    GtkWidget *reset_button, *remove_button;

    TuttiRecipe *recipe;
    TuttiTask task;
    GPtrArray *param_rows;
    GPtrArray *base_rows; /* A TuttiRecipeRow for each learner inside this one. */
};

G_DEFINE_FINAL_TYPE(TuttiRecipeRow, tutti_recipe_row, ADW_TYPE_EXPANDER_ROW)

static guint changed_signal, removed_signal;

static TuttiRecipeRow *row_new(const TuttiRecipe *recipe, TuttiTask task);

static void
emit_changed(TuttiRecipeRow *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void
on_name_changed(TuttiRecipeRow *self)
{
    g_free(self->recipe->name);
    self->recipe->name = g_strstrip(g_strdup(gtk_editable_get_text(self->name_entry)));
    emit_changed(self);
}

static void
on_base_changed(TuttiRecipeRow *self, TuttiRecipeRow *base_row)
{
    tutti_recipe_set_base(self->recipe, base_row->recipe);
    emit_changed(self);
}

static gboolean
has_same_learner(gconstpointer recipe, gconstpointer row)
{
    return ((const TuttiRecipe *)recipe)->learner == ((const TuttiRecipeRow *)row)->recipe->learner;
}

static gboolean
shows_same_learner(gconstpointer row, gconstpointer recipe)
{
    return has_same_learner(recipe, row);
}

static void
add_base_row(TuttiRecipeRow *self, const TuttiRecipe *base)
{
    TuttiRecipeRow *row = row_new(base, self->task);

    gtk_widget_set_visible(GTK_WIDGET(row->name_row), FALSE);
    gtk_widget_set_visible(row->remove_button, FALSE);
    g_signal_connect_swapped(row, "changed", G_CALLBACK(on_base_changed), self);
    g_ptr_array_add(self->base_rows, row);
    adw_expander_row_add_row(ADW_EXPANDER_ROW(self), GTK_WIDGET(row));
}

static void
show_bases(TuttiRecipeRow *self)
{
    g_autoptr(GPtrArray) bases = tutti_recipe_dup_bases(self->recipe);

    for (guint i = self->base_rows->len; i-- > 0;)
        if (!g_ptr_array_find_with_equal_func(bases, self->base_rows->pdata[i], has_same_learner,
                                              NULL))
            adw_expander_row_remove(ADW_EXPANDER_ROW(self),
                                    g_ptr_array_steal_index(self->base_rows, i));
    for (guint i = 0; i < bases->len; i++)
        if (!g_ptr_array_find_with_equal_func(self->base_rows, bases->pdata[i], shows_same_learner,
                                              NULL))
            add_base_row(self, bases->pdata[i]);
}

static void
on_param_changed(TuttiRecipeRow *self)
{
    show_bases(self);
    emit_changed(self);
}

static void
reset_params(TuttiRecipeRow *self)
{
    for (guint i = 0; i < self->param_rows->len; i++)
        tutti_param_row_reset(self->param_rows->pdata[i]);
    on_param_changed(self);
}

static void
on_reset(TuttiRecipeRow *self)
{
    reset_params(self);
    for (guint i = 0; i < self->base_rows->len; i++)
        reset_params(self->base_rows->pdata[i]);
}

static void
on_remove(TuttiRecipeRow *self)
{
    g_signal_emit(self, removed_signal, 0);
}

static gboolean
params_are_valid(TuttiRecipeRow *self)
{
    for (guint i = 0; i < self->param_rows->len; i++)
        if (!tutti_param_row_is_valid(self->param_rows->pdata[i]))
            return FALSE;
    return TRUE;
}

/* Adds the settings that are not the initial ones, such as "Depth: 4", and says if there were any.
 */
static gboolean
list_changes(TuttiRecipeRow *self, GPtrArray *parts)
{
    guint before = parts->len;

    for (guint i = 0; i < self->param_rows->len; i++) {
        char *change = tutti_param_row_dup_change(self->param_rows->pdata[i]);

        if (change != NULL)
            g_ptr_array_add(parts, change);
    }
    return parts->len > before;
}

static void
show_summary(TuttiRecipeRow *self, const char *heading, GPtrArray *parts, gboolean valid,
             gboolean resettable)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    g_autofree char *title = g_markup_escape_text(heading, -1);
    g_autofree char *subtitle = NULL;

    for (guint i = 0; i < parts->len; i++)
        g_string_append_printf(summary, "%s%s", i > 0 ? " · " : "", (const char *)parts->pdata[i]);
    subtitle = g_markup_escape_text(valid ? summary->str : _("Correct it before training."), -1);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title);
    adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(self), subtitle);
    adw_expander_row_set_icon_name(ADW_EXPANDER_ROW(self),
                                   valid ? NULL : "dialog-warning-symbolic");
    gtk_widget_set_visible(self->reset_button, resettable);
    tutti_widget_set_spoken_name(self->reset_button, _("Reset %s"), heading);
    tutti_widget_set_spoken_name(self->remove_button, _("Remove %s"), heading);
}

/* Adds the base's changes, after its name, to its parent's `parts`. */
static gboolean
check_base(TuttiRecipeRow *self, GPtrArray *parts)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    const char *title = _(self->recipe->learner->title);
    g_autofree char *heading = g_strdup_printf(_("Settings of “%s”"), title);
    gboolean valid = params_are_valid(self), changed = list_changes(self, own);

    show_summary(self, heading, own, valid, changed || !valid);
    if (changed) {
        g_ptr_array_add(parts, g_strdup(title));
        g_ptr_array_extend_and_steal(parts, g_steal_pointer(&own));
    }
    return valid;
}

gboolean
tutti_recipe_row_check(TuttiRecipeRow *self, const char *title, gboolean name_is_taken)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    gboolean valid = params_are_valid(self), resettable;
    const char *problem = NULL, *learner = _(self->recipe->learner->title);

    if (*self->recipe->name == '\0')
        problem = _("A model needs a name.");
    else if (name_is_taken)
        problem = _("Another model has this name.");
    else if (tutti_member_name_is_reserved(self->recipe->name))
        problem = _("A baseline or a voting rule has this name.");
    tutti_row_show_problem(self->name_row, problem, "");

    list_changes(self, parts);
    for (guint i = 0; i < self->base_rows->len; i++)
        valid &= check_base(self->base_rows->pdata[i], parts);
    resettable = parts->len > 0 || !valid;
    if (!g_str_has_prefix(title, learner))
        g_ptr_array_insert(parts, 0, g_strdup(learner));
    show_summary(self, title, parts, valid && problem == NULL, resettable);
    return valid && problem == NULL;
}

static TuttiRecipeRow *
row_new(const TuttiRecipe *recipe, TuttiTask task)
{
    TuttiRecipeRow *self = g_object_new(tutti_recipe_row_get_type(), NULL);

    self->recipe = tutti_recipe_copy(recipe);
    self->task = task;
    gtk_editable_set_text(self->name_entry, recipe->name);
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        TuttiParamRow *row;

        if (!tutti_task_allows(param->only_for, task))
            continue;
        row = tutti_param_row_new(self->recipe, param, task);
        g_signal_connect_swapped(row, "changed", G_CALLBACK(on_param_changed), self);
        g_ptr_array_add(self->param_rows, row);
        adw_expander_row_add_row(ADW_EXPANDER_ROW(self), GTK_WIDGET(row));
    }
    return self;
}

TuttiRecipeRow *
tutti_recipe_row_new(const TuttiRecipe *recipe, TuttiTask task)
{
    TuttiRecipeRow *self = row_new(recipe, task);

    show_bases(self);
    return self;
}

const TuttiRecipe *
tutti_recipe_row_get_recipe(TuttiRecipeRow *self)
{
    return self->recipe;
}

static void
tutti_recipe_row_finalize(GObject *object)
{
    TuttiRecipeRow *self = TUTTI_RECIPE_ROW(object);

    tutti_recipe_free(self->recipe);
    g_ptr_array_unref(self->param_rows);
    g_ptr_array_unref(self->base_rows);
    G_OBJECT_CLASS(tutti_recipe_row_parent_class)->finalize(object);
}

static void
tutti_recipe_row_class_init(TuttiRecipeRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_recipe_row_finalize;
    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    removed_signal = g_signal_new("removed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("train-recipe-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRecipeRow, name_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiRecipeRow, name_entry);
    gtk_widget_class_bind_template_child(widget_class, TuttiRecipeRow, reset_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiRecipeRow, remove_button);
    gtk_widget_class_bind_template_callback(widget_class, on_name_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
    gtk_widget_class_bind_template_callback(widget_class, on_remove);
}

static void
tutti_recipe_row_init(TuttiRecipeRow *self)
{
    self->param_rows = g_ptr_array_new();
    self->base_rows = g_ptr_array_new();
    tutti_widget_init_template(self);
}
