#include "app/dialogs/mapping/mapping-dialog.h"

#include "app/core/ui.h"
#include "app/dialogs/mapping/mapping-choices.h"
#include "app/dialogs/mapping/mapping-row.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "engine/base/format.h"
#include "engine/import/roles/packed.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* A row of controls is slow to build, so wide files are shown a page at a time. */
#define PAGE_SIZE 25

#define TUTTI_TYPE_MAPPING_DIALOG (tutti_mapping_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiMappingDialog, tutti_mapping_dialog, TUTTI, MAPPING_DIALOG, AdwWindow)

struct _TuttiMappingDialog {
    AdwWindow parent_instance;
    AdwWindowTitle *title;
    GtkWidget *accept_button, *problem_box, *leave_out_button, *pager, *previous_button,
        *next_button;
    GtkLabel *problem, *place;
    GtkEditable *search;
    GtkImage *problem_icon;
    GtkDropDown *conversion; /* Its items are in the order of TuttiConversion. */
    GtkListBox *choice_list, *list;
    GtkAdjustment *scroll;

    TuttiTable *file;
    TuttiTable *table;  /* The same, with any packed probabilities in columns of their own. */
    GPtrArray *choices; /* May be NULL. */
    const char *target;
    GHashTable *roles;
    GPtrArray *columns; /* TuttiColumn, in the order shown. */
    GPtrArray *found;   /* Those that match the search. */
    guint first_shown;
    TuttiMappingFunc on_accept;
    gpointer user_data;
};

G_DEFINE_FINAL_TYPE(TuttiMappingDialog, tutti_mapping_dialog, ADW_TYPE_WINDOW)

static TuttiRole
role_of(const TuttiMappingDialog *self, const char *column)
{
    return ((TuttiColumnRole *)g_hash_table_lookup(self->roles, column))->role;
}

static void
update_accept_button(TuttiMappingDialog *self)
{
    gboolean useful = FALSE;

    for (guint i = 0; i < self->table->n_columns; i++) {
        TuttiRole role = role_of(self, self->table->columns[i].name);

        useful |= role >= TUTTI_ROLE_PREDICTION || role == TUTTI_ROLE_TRUTH;
    }
    gtk_widget_set_sensitive(self->accept_button, useful);
}

/* A role such as the truth is taken from the column that had it. */
static void
on_role_changed(TuttiMappingDialog *self, const char *column)
{
    TuttiRole role = role_of(self, column);
    GtkListBoxRow *row;

    for (guint i = 0; tutti_role_is_single(role) && i < self->table->n_columns; i++) {
        const char *other = self->table->columns[i].name;

        if (!g_str_equal(other, column) && role_of(self, other) == role)
            tutti_roles_set(self->roles, other, TUTTI_ROLE_IGNORED, NULL, NULL);
    }
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)) != NULL; i++)
        tutti_mapping_row_refresh(TUTTI_MAPPING_ROW(row));
    update_accept_button(self);
}

static void
show_page(TuttiMappingDialog *self, guint first)
{
    guint end = MIN(first + PAGE_SIZE, self->found->len);
    /* Translators: the first and the last column shown, and how many there are. */
    g_autofree char *place =
        g_strdup_printf(_("%1$s–%2$s of %3$s"), tutti_format_count(MIN(first + 1, end)).text,
                        tutti_format_count(end).text, tutti_format_count(self->found->len).text);

    tutti_list_box_truncate(self->list, 0);
    for (guint i = first; i < end; i++) {
        GtkWidget *row = tutti_mapping_row_new(self->found->pdata[i], self->roles);

        g_signal_connect_swapped(row, "changed", G_CALLBACK(on_role_changed), self);
        gtk_list_box_append(self->list, row);
    }
    self->first_shown = first;
    gtk_label_set_text(self->place, place);
    gtk_widget_set_sensitive(self->previous_button, first > 0);
    gtk_widget_set_sensitive(self->next_button, end < self->found->len);
    gtk_adjustment_set_value(self->scroll, 0);
}

static void
show_previous(TuttiMappingDialog *self)
{
    show_page(self, self->first_shown - PAGE_SIZE);
}

static void
show_next(TuttiMappingDialog *self)
{
    show_page(self, self->first_shown + PAGE_SIZE);
}

static void
search_columns(TuttiMappingDialog *self)
{
    g_autofree char *wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);

    g_ptr_array_set_size(self->found, 0);
    for (guint i = 0; i < self->columns->len; i++) {
        TuttiColumn *column = self->columns->pdata[i];
        g_autofree char *name = g_utf8_casefold(column->name, -1);

        if (strstr(name, wanted) != NULL)
            g_ptr_array_add(self->found, column);
    }
    show_page(self, 0);
}

static void
finish(TuttiMappingDialog *self, GHashTable *roles)
{
    g_object_ref(self);
    gtk_window_destroy(GTK_WINDOW(self));
    self->on_accept(self->file, roles, roles != NULL ? self->target : NULL, self->user_data);
    g_object_unref(self);
}

static void
accept_roles(TuttiMappingDialog *self)
{
    tutti_roles_edit_reading(self->roles)->conversion =
        gtk_drop_down_get_selected(self->conversion);
    finish(self, self->roles);
}

static void
leave_out(TuttiMappingDialog *self)
{
    finish(self, NULL);
}

static void
copy_roles(TuttiMappingDialog *self, GHashTable *roles)
{
    static const TuttiColumnRole ignored = {TUTTI_ROLE_IGNORED};

    for (guint i = 0; i < self->table->n_columns; i++) {
        const char *column = self->table->columns[i].name;
        const TuttiColumnRole *role = g_hash_table_lookup(roles, column);

        role = role != NULL ? role : &ignored;
        tutti_roles_set(self->roles, column, role->role, role->model, role->class_name);
    }
}

static void
on_chosen(const TuttiReadingChoice *choice, gpointer data)
{
    TuttiMappingDialog *self = data;

    self->target = choice->target;
    copy_roles(self, choice->roles);
    show_page(self, self->first_shown);
    update_accept_button(self);
}

/* The columns in question come first, and those with a role next. Predictions usually follow all
 * the features, which would put them on the last page. */
static guint
rank_column(const TuttiMappingDialog *self, const char *column)
{
    for (guint i = 0; self->choices != NULL && i < self->choices->len; i++)
        if (g_hash_table_contains(((TuttiReadingChoice *)self->choices->pdata[i])->stated, column))
            return 0;
    return role_of(self, column) != TUTTI_ROLE_IGNORED ? 1 : 2;
}

static void
order_columns(TuttiMappingDialog *self)
{
    for (guint rank = 0; rank <= 2; rank++)
        for (guint i = 0; i < self->table->n_columns; i++)
            if (rank_column(self, self->table->columns[i].name) == rank)
                g_ptr_array_add(self->columns, &self->table->columns[i]);
}

static GHashTable *
ask(TuttiMappingDialog *self, GPtrArray *choices)
{
    const TuttiReadingChoice *likeliest = choices->pdata[0];

    self->choices = g_ptr_array_ref(choices);
    self->target = likeliest->target;
    tutti_mapping_choices_fill(self->choice_list, choices, on_chosen, self);
    gtk_widget_set_visible(GTK_WIDGET(self->choice_list), TRUE);
    gtk_image_set_from_icon_name(self->problem_icon, "dialog-question-symbolic");
    gtk_label_set_text(self->problem,
                       _("This file can be read in more than one way, and the scores "
                         "would differ. Which is right?"));
    return g_hash_table_ref(likeliest->roles);
}

void
tutti_mapping_dialog_present(GtkWindow *parent, TuttiOutputs *outputs, GHashTable *roles_in_force,
                             const GError *problem, gboolean is_only_file,
                             TuttiMappingFunc on_accept, gpointer user_data)
{
    TuttiMappingDialog *self =
        g_object_new(TUTTI_TYPE_MAPPING_DIALOG, "transient-for", parent, NULL);
    GPtrArray *choices = problem != NULL ? tutti_error_get_choices(problem) : NULL;
    g_autoptr(GHashTable) roles = NULL;

    self->file = tutti_table_ref(outputs->table);
    self->table = tutti_outputs_unpack(outputs);
    if (self->table == NULL)
        self->table = tutti_table_ref(outputs->table);
    self->on_accept = on_accept;
    self->user_data = user_data;
    gtk_label_set_text(self->problem, problem != NULL ? problem->message : "");
    if (choices != NULL)
        roles = ask(self, choices);
    else if (roles_in_force != NULL)
        roles = g_hash_table_ref(roles_in_force);
    else
        roles = tutti_outputs_guess_roles(&(TuttiOutputs){self->table, outputs->roles});
    copy_roles(self, roles);
    order_columns(self);
    search_columns(self);
    update_accept_button(self);
    gtk_drop_down_set_selected(self->conversion, tutti_roles_get_reading(roles)->conversion);
    adw_window_title_set_subtitle(self->title, self->table->name);
    gtk_widget_set_visible(self->problem_box, problem != NULL);
    gtk_widget_set_visible(self->leave_out_button, !is_only_file);
    gtk_widget_set_visible(self->pager, self->table->n_columns > PAGE_SIZE);
    gtk_widget_child_focus(GTK_WIDGET(choices != NULL ? self->choice_list : self->list),
                           GTK_DIR_TAB_FORWARD);
    gtk_window_present(GTK_WINDOW(self));
}

static void
tutti_mapping_dialog_finalize(GObject *object)
{
    TuttiMappingDialog *self = TUTTI_MAPPING_DIALOG(object);

    g_clear_pointer(&self->choices, g_ptr_array_unref);
    g_clear_pointer(&self->file, tutti_table_unref);
    g_clear_pointer(&self->table, tutti_table_unref);
    g_hash_table_unref(self->roles);
    g_ptr_array_unref(self->columns);
    g_ptr_array_unref(self->found);
    G_OBJECT_CLASS(tutti_mapping_dialog_parent_class)->finalize(object);
}

static void
tutti_mapping_dialog_class_init(TuttiMappingDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_mapping_dialog_finalize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("mapping-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, title);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, accept_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, problem_box);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, leave_out_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, problem);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, problem_icon);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, choice_list);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, conversion);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, pager);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, search);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, place);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, previous_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, next_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, list);
    gtk_widget_class_bind_template_child(widget_class, TuttiMappingDialog, scroll);
    gtk_widget_class_bind_template_callback(widget_class, accept_roles);
    gtk_widget_class_bind_template_callback(widget_class, leave_out);
    gtk_widget_class_bind_template_callback(widget_class, search_columns);
    gtk_widget_class_bind_template_callback(widget_class, show_previous);
    gtk_widget_class_bind_template_callback(widget_class, show_next);
}

static void
tutti_mapping_dialog_init(TuttiMappingDialog *self)
{
    self->roles = tutti_roles_new();
    self->columns = g_ptr_array_new();
    self->found = g_ptr_array_new();
    tutti_widget_init_template(self);
}
