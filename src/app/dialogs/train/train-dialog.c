#include "app/dialogs/train/train-dialog.h"

#include "app/core/ui.h"
#include "app/dialogs/train/recipe-row.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/base/limits.h"
#include "engine/learners/titles.h"

#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE(TuttiTrainDialog, tutti_train_dialog, TUTTI, TRAIN_DIALOG, AdwWindow)

struct _TuttiTrainDialog {
    AdwWindow parent_instance;

    AdwPreferencesGroup *catalogue, *chosen;
    GtkWidget *train_button;

    GPtrArray *rows; /* TuttiRecipeRow, owned by `chosen`. */
    TuttiTask task;
    TuttiTrainFunc on_accept;
    gpointer user_data;
};

G_DEFINE_FINAL_TYPE(TuttiTrainDialog, tutti_train_dialog, ADW_TYPE_WINDOW)

static const TuttiRecipe *
recipe_at(TuttiTrainDialog *self, guint index)
{
    return tutti_recipe_row_get_recipe(self->rows->pdata[index]);
}

static guint
count_named(TuttiTrainDialog *self, const char *name)
{
    guint count = 0;

    for (guint i = 0; i < self->rows->len; i++)
        count += g_str_equal(recipe_at(self, i)->name, name);
    return count;
}

static void
check_rows(TuttiTrainDialog *self)
{
    g_autoptr(GPtrArray) recipes = g_ptr_array_new(), titles = g_ptr_array_new();
    gboolean valid = self->rows->len > 0;

    for (guint i = 0; i < self->rows->len; i++)
        g_ptr_array_add(recipes, (gpointer)recipe_at(self, i));
    tutti_recipes_add_titles(recipes, self->task, titles);
    for (guint i = 0; i < self->rows->len; i++)
        valid &= tutti_recipe_row_check(self->rows->pdata[i], titles->pdata[i],
                                        count_named(self, recipe_at(self, i)->name) > 1);
    gtk_widget_set_sensitive(self->train_button, valid);
    gtk_widget_set_sensitive(GTK_WIDGET(self->catalogue), self->rows->len < TUTTI_MAX_MEMBERS);
    adw_preferences_group_set_description(
        self->chosen, self->rows->len > 0 ? _("Open a model to change its settings.")
                                          : _("None yet. Click a learner to add it."));
}

static void
on_row_removed(TuttiTrainDialog *self, TuttiRecipeRow *row)
{
    GtkWidget *next = gtk_widget_get_next_sibling(GTK_WIDGET(row));

    if (next == NULL)
        next = gtk_widget_get_prev_sibling(GTK_WIDGET(row));
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    gtk_widget_child_focus(next != NULL ? next : GTK_WIDGET(self->catalogue), GTK_DIR_TAB_FORWARD);
    g_ptr_array_remove(self->rows, row);
    adw_preferences_group_remove(self->chosen, GTK_WIDGET(row));
    check_rows(self);
}

static void
add_recipe(TuttiTrainDialog *self, const TuttiRecipe *recipe)
{
    TuttiRecipeRow *row = tutti_recipe_row_new(recipe, self->task);

    g_signal_connect_swapped(row, "changed", G_CALLBACK(check_rows), self);
    g_signal_connect_swapped(row, "removed", G_CALLBACK(on_row_removed), self);
    g_ptr_array_add(self->rows, row);
    adw_preferences_group_add(self->chosen, GTK_WIDGET(row));
}

static void
on_add(GtkWidget *button, gpointer data)
{
    TuttiTrainDialog *self = TUTTI_TRAIN_DIALOG(gtk_widget_get_root(button));
    const TuttiLearner *learner = data;
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(learner, NULL);

    for (guint number = 2; count_named(self, recipe->name) > 0; number++) {
        g_free(recipe->name);
        recipe->name = g_strdup_printf("%s-%u", learner->id, number);
    }
    add_recipe(self, recipe);
    check_rows(self);
}

static void
offer_learner(TuttiTrainDialog *self, const TuttiLearner *learner)
{
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(learner->title));
    g_autofree char *title = g_markup_escape_text(_(learner->title), -1);
    g_autofree char *help = g_markup_escape_text(_(learner->help), -1);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", help, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                     "valign", GTK_ALIGN_CENTER, "tooltip-text", label, NULL);

    /* The row is the stop for the keyboard. */
    gtk_widget_set_focusable(button, FALSE);
    tutti_widget_set_spoken_name(row, "%s", label);
    g_signal_connect(button, "clicked", G_CALLBACK(on_add), (gpointer)learner);
    adw_action_row_add_suffix(row, button);
    adw_action_row_set_activatable_widget(row, button);
    tutti_widget_set_spoken_name(button, "%s", label);
    adw_preferences_group_add(self->catalogue, tutti_amend(row));
}

static void
on_train(TuttiTrainDialog *self)
{
    g_autoptr(GPtrArray) recipes =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);

    for (guint i = 0; i < self->rows->len; i++)
        g_ptr_array_add(recipes, tutti_recipe_copy(recipe_at(self, i)));
    self->on_accept(recipes, self->user_data);
    gtk_window_destroy(GTK_WINDOW(self));
}

void
tutti_train_dialog_present(GtkWindow *parent, TuttiTask task, const GPtrArray *recipes,
                           TuttiTrainFunc on_accept, gpointer user_data)
{
    TuttiTrainDialog *self =
        g_object_new(tutti_train_dialog_get_type(), "transient-for", parent, NULL);

    self->task = task;
    self->on_accept = on_accept;
    self->user_data = user_data;
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        if (tutti_task_allows((*learner)->only_for, task))
            offer_learner(self, *learner);
    }
    for (guint i = 0; recipes != NULL && i < recipes->len; i++) {
        const TuttiRecipe *recipe = recipes->pdata[i];

        if (tutti_task_allows(recipe->learner->only_for, task))
            add_recipe(self, recipe);
    }
    check_rows(self);
    gtk_widget_grab_focus(self->train_button);
    gtk_window_present(GTK_WINDOW(self));
}

static void
tutti_train_dialog_finalize(GObject *object)
{
    g_ptr_array_unref(TUTTI_TRAIN_DIALOG(object)->rows);
    G_OBJECT_CLASS(tutti_train_dialog_parent_class)->finalize(object);
}

static void
tutti_train_dialog_class_init(TuttiTrainDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_train_dialog_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("train-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiTrainDialog, catalogue);
    gtk_widget_class_bind_template_child(widget_class, TuttiTrainDialog, chosen);
    gtk_widget_class_bind_template_child(widget_class, TuttiTrainDialog, train_button);
    gtk_widget_class_bind_template_callback(widget_class, on_train);
}

static void
tutti_train_dialog_init(TuttiTrainDialog *self)
{
    self->rows = g_ptr_array_new();
    tutti_widget_init_template(self);
}
