#include "app/dialogs/train/recipe-row.h"

#include "app/core/ui.h"
#include "app/dialogs/train/param-row.h"
#include "app/widgets/stock.h"
#include "engine/import/join/naming.h"

#include <glib/gi18n-lib.h>

struct _TuttiRecipeRow {
    AdwExpanderRow parent_instance;

    AdwActionRow *name_row;
    GtkEditable *name_entry;
    GtkWidget *reset_button, *remove_button;

    TuttiRecipe *recipe;
    GPtrArray *param_rows;
};

G_DEFINE_FINAL_TYPE(TuttiRecipeRow, tutti_recipe_row, ADW_TYPE_EXPANDER_ROW)

static guint changed_signal, removed_signal;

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
on_reset(TuttiRecipeRow *self)
{
    for (guint i = 0; i < self->param_rows->len; i++)
        tutti_param_row_reset(self->param_rows->pdata[i]);
    emit_changed(self);
}

static void
on_remove(TuttiRecipeRow *self)
{
    g_signal_emit(self, removed_signal, 0);
}

static void
show_summary(TuttiRecipeRow *self, gboolean valid)
{
    g_autoptr(GString) summary = g_string_new(_(self->recipe->learner->title));
    g_autofree char *title = g_markup_escape_text(self->recipe->name, -1);
    g_autofree char *subtitle = NULL;
    gboolean resettable = FALSE;

    for (guint i = 0; i < self->param_rows->len; i++) {
        g_autofree char *change = tutti_param_row_dup_change(self->param_rows->pdata[i]);

        if (change != NULL)
            g_string_append_printf(summary, " · %s", change);
        resettable |= change != NULL || !tutti_param_row_is_valid(self->param_rows->pdata[i]);
    }
    subtitle = g_markup_escape_text(valid ? summary->str : _("Correct it before training."), -1);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), title);
    adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(self), subtitle);
    adw_expander_row_set_icon_name(ADW_EXPANDER_ROW(self),
                                   valid ? NULL : "dialog-warning-symbolic");
    gtk_widget_set_visible(self->reset_button, resettable);
    tutti_widget_set_spoken_name(self->reset_button, _("Reset %s"), self->recipe->name);
    tutti_widget_set_spoken_name(self->remove_button, _("Remove %s"), self->recipe->name);
}

gboolean
tutti_recipe_row_check(TuttiRecipeRow *self, gboolean name_is_taken)
{
    const char *problem = NULL;
    gboolean valid;

    if (*self->recipe->name == '\0')
        problem = _("A model needs a name.");
    else if (name_is_taken)
        problem = _("Another model has this name.");
    else if (tutti_member_name_is_reserved(self->recipe->name))
        problem = _("A baseline or a voting rule has this name.");
    tutti_row_show_problem(self->name_row, problem, "");

    valid = problem == NULL;
    for (guint i = 0; i < self->param_rows->len; i++)
        valid &= tutti_param_row_is_valid(self->param_rows->pdata[i]);
    show_summary(self, valid);
    return valid;
}

TuttiRecipeRow *
tutti_recipe_row_new(const TuttiRecipe *recipe, TuttiTask task)
{
    TuttiRecipeRow *self = g_object_new(tutti_recipe_row_get_type(), NULL);

    self->recipe = tutti_recipe_copy(recipe);
    gtk_editable_set_text(self->name_entry, recipe->name);
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        TuttiParamRow *row;

        if (!tutti_task_allows(param->only_for, task))
            continue;
        row = tutti_param_row_new(self->recipe, param, task);
        g_signal_connect_swapped(row, "changed", G_CALLBACK(emit_changed), self);
        g_ptr_array_add(self->param_rows, row);
        adw_expander_row_add_row(ADW_EXPANDER_ROW(self), GTK_WIDGET(row));
    }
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
    gtk_widget_init_template(GTK_WIDGET(self));
}
