#include "app/dialogs/train/param-row.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

struct _TuttiParamRow {
    AdwActionRow parent_instance;

    GtkWidget *entry, *toggle, *drop_down, *menu_button, *checks;
    GtkStringList *choices;
    GtkLabel *menu_label;

    TuttiRecipe *recipe;
    const TuttiParam *param;
    TuttiTask task;
    gboolean loading, refused;
};

G_DEFINE_FINAL_TYPE(TuttiParamRow, tutti_param_row, ADW_TYPE_ACTION_ROW)

static guint changed_signal;

void
tutti_row_show_problem(AdwActionRow *row, const char *problem, const char *help)
{
    g_autofree char *markup = g_markup_escape_text(problem != NULL ? problem : help, -1);

    adw_action_row_set_subtitle(row, markup);
    tutti_widget_set_css_class(row, "error", problem != NULL);
}

/* Each check button is named after its learner's id. */
static char *
dup_checked_learners(TuttiParamRow *self)
{
    GString *ids = g_string_new(NULL);

    for (GtkWidget *check = gtk_widget_get_first_child(self->checks); check != NULL;
         check = gtk_widget_get_next_sibling(check)) {
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
            g_string_append_printf(ids, "%s%s", ids->len > 0 ? "+" : "",
                                   gtk_widget_get_name(check));
    }
    return g_string_free(ids, FALSE);
}

static char *
dup_shown_text(TuttiParamRow *self)
{
    switch (self->param->type) {
    case TUTTI_PARAM_SWITCH:
        return g_strdup(gtk_switch_get_active(GTK_SWITCH(self->toggle)) ? "on" : "off");
    case TUTTI_PARAM_CHOICE:
        return g_strdup(
            self->param->choices[gtk_drop_down_get_selected(GTK_DROP_DOWN(self->drop_down))]);
    case TUTTI_PARAM_LEARNERS:
        return dup_checked_learners(self);
    default:
        return g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    }
}

static char *
dup_advice(const TuttiParam *param)
{
    if (param->type == TUTTI_PARAM_LEARNERS)
        return g_strdup(_("Choose at least one learner."));
    return g_strdup_printf(
        param->type == TUTTI_PARAM_INTEGER
            ? _("Enter a whole number from %1$s to %2$s.")
            : _("Enter a number from %1$s to %2$s, with a point before any decimals."),
        tutti_format_exact(param->min).text, tutti_format_exact(param->max).text);
}

static void
on_edited(TuttiParamRow *self)
{
    g_autofree char *text = NULL;
    g_autofree char *problem = NULL;

    if (self->loading)
        return;
    text = dup_shown_text(self);
    gtk_label_set_text(self->menu_label, text);
    self->refused = !tutti_recipe_set(self->recipe, self->param->id, text, NULL);
    if (self->refused)
        problem = dup_advice(self->param);
    tutti_row_show_problem(ADW_ACTION_ROW(self), problem, _(self->param->help));
    g_signal_emit(self, changed_signal, 0);
}

static void
load_learners(TuttiParamRow *self, const char *text)
{
    g_autoptr(GPtrArray) learners = tutti_learners_parse(text, NULL);

    gtk_label_set_text(self->menu_label, text);
    for (GtkWidget *check = gtk_widget_get_first_child(self->checks); check != NULL;
         check = gtk_widget_get_next_sibling(check))
        gtk_check_button_set_active(
            GTK_CHECK_BUTTON(check),
            g_ptr_array_find(learners, tutti_learner_find(gtk_widget_get_name(check), NULL), NULL));
}

static void
load_value(TuttiParamRow *self)
{
    const char *id = self->param->id;

    self->loading = TRUE;
    if (self->param->type == TUTTI_PARAM_SWITCH)
        gtk_switch_set_active(GTK_SWITCH(self->toggle),
                              tutti_recipe_number(self->recipe, id, self->task) != 0);
    else if (self->param->type == TUTTI_PARAM_CHOICE)
        gtk_drop_down_set_selected(GTK_DROP_DOWN(self->drop_down),
                                   (guint)tutti_recipe_number(self->recipe, id, self->task));
    else if (self->param->type == TUTTI_PARAM_LEARNERS)
        load_learners(self, tutti_recipe_text(self->recipe, id, self->task));
    else
        gtk_editable_set_text(GTK_EDITABLE(self->entry),
                              tutti_recipe_text(self->recipe, id, self->task));
    self->loading = self->refused = FALSE;
    tutti_row_show_problem(ADW_ACTION_ROW(self), NULL, _(self->param->help));
}

static void
add_learner_checks(TuttiParamRow *self)
{
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        GtkWidget *check;

        if (!tutti_learner_can_be_base(*learner) ||
            !tutti_task_allows((*learner)->only_for, self->task))
            continue;
        check = gtk_check_button_new_with_label(_((*learner)->title));
        gtk_widget_set_name(check, (*learner)->id);
        g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_edited), self);
        gtk_box_append(GTK_BOX(self->checks), check);
    }
}

static GtkWidget *
prepare_control(TuttiParamRow *self)
{
    switch (self->param->type) {
    case TUTTI_PARAM_SWITCH:
        return self->toggle;
    case TUTTI_PARAM_CHOICE:
        for (const char *const *choice = self->param->choices; *choice != NULL; choice++)
            gtk_string_list_append(self->choices, _(*choice));
        return self->drop_down;
    case TUTTI_PARAM_LEARNERS:
        add_learner_checks(self);
        return self->menu_button;
    default:
        return self->entry;
    }
}

TuttiParamRow *
tutti_param_row_new(TuttiRecipe *recipe, const TuttiParam *param, TuttiTask task)
{
    g_autofree char *title = g_markup_escape_text(_(param->title), -1);
    TuttiParamRow *self = g_object_new(tutti_param_row_get_type(), "title", title, NULL);
    GtkWidget *control;

    self->recipe = recipe;
    self->param = param;
    self->task = task;
    control = prepare_control(self);
    gtk_widget_set_visible(control, TRUE);
    tutti_widget_set_description(control, _(param->help));
    adw_action_row_set_activatable_widget(ADW_ACTION_ROW(self), control);
    tutti_widget_set_spoken_name(control, "%s", _(param->title));
    load_value(self);
    return self;
}

gboolean
tutti_param_row_is_valid(TuttiParamRow *self)
{
    return !self->refused;
}

void
tutti_param_row_reset(TuttiParamRow *self)
{
    g_hash_table_remove(self->recipe->values, self->param->id);
    load_value(self);
}

char *
tutti_param_row_dup_change(TuttiParamRow *self)
{
    g_autoptr(TuttiRecipe) initial = tutti_recipe_new(self->recipe->learner, NULL);
    const char *id = self->param->id, *text = tutti_recipe_text(self->recipe, id, self->task);
    double number;

    if (self->param->type == TUTTI_PARAM_LEARNERS) {
        if (g_str_equal(text, tutti_recipe_text(initial, id, self->task)))
            return NULL;
    } else {
        number = tutti_recipe_number(self->recipe, id, self->task);
        if (number == tutti_recipe_number(initial, id, self->task))
            return NULL;
        if (self->param->type == TUTTI_PARAM_CHOICE)
            text = _(self->param->choices[(guint)number]);
        else if (self->param->type == TUTTI_PARAM_SWITCH)
            text = number != 0 ? _("on") : _("off");
    }
    /* Translators: a setting and its value. */
    return g_strdup_printf(C_("setting", "%1$s: %2$s"), _(self->param->title), text);
}

static void
tutti_param_row_class_init(TuttiParamRowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("train-param-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, entry);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, toggle);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, drop_down);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, choices);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, menu_label);
    gtk_widget_class_bind_template_child(widget_class, TuttiParamRow, checks);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void
tutti_param_row_init(TuttiParamRow *self)
{
    self->loading = TRUE;
    tutti_widget_init_template(self);
}
