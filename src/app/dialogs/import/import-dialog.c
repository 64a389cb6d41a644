#include "app/dialogs/import/import-dialog.h"

#include "app/core/job.h"
#include "app/core/ui.h"
#include "app/dialogs/import/encodings.h"
#include "app/dialogs/import/import-columns.h"
#include "app/dialogs/import/import-preview.h"
#include "app/dialogs/import/preview-request.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/formats/format.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

/* In the order of the template's lists, where “Automatic” comes first. */
static const char separators[] = {'\0', ',', ';', '\t', '|', ' '};
static const char decimal_marks[] = {'\0', '.', ','};
enum {
    HEADER_AUTOMATIC,
    HEADER_NONE,
    HEADER_ON_LINE
};

#define TUTTI_TYPE_IMPORT_DIALOG (tutti_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiImportDialog, tutti_import_dialog, TUTTI, IMPORT_DIALOG, AdwWindow)

struct _TuttiImportDialog {
    AdwWindow parent_instance;

    AdwWindowTitle *title;
    GtkWidget *open_button, *line_row, *kept_row;
    AdwComboRow *sheet, *encoding, *separator, *decimal_mark, *header, *date_order;
    GtkSpinButton *line;
    GtkEditable *kept_lines;
    TuttiImportColumns *columns;
    TuttiImportPreview *preview;

    char *path;
    TuttiReadOptions options;
    TuttiJob *job;
    gboolean showing; /* The controls are being set, so their signals are not the user's. */
    TuttiImportFunc on_accept;
    gpointer user_data;
};

G_DEFINE_FINAL_TYPE(TuttiImportDialog, tutti_import_dialog, ADW_TYPE_WINDOW)

static guint
position_of(char mark, const char *marks, gsize n_marks)
{
    const char *found = memchr(marks, mark, n_marks);

    return found != NULL ? found - marks : 0;
}

/* Below “Automatic”, says what that came to. */
static void
show_guess(AdwComboRow *row, const char *guess)
{
    adw_action_row_set_subtitle(ADW_ACTION_ROW(row),
                                adw_combo_row_get_selected(row) == 0 && guess != NULL ? guess : "");
}

static const char *
label_at(AdwComboRow *row, guint position)
{
    return gtk_string_list_get_string(GTK_STRING_LIST(adw_combo_row_get_model(row)), position);
}

static void
show_text_options(TuttiImportDialog *self, gboolean is_text)
{
    gtk_widget_set_visible(GTK_WIDGET(self->separator), is_text);
    if (is_text || self->options.encoding != NULL)
        gtk_widget_show(GTK_WIDGET(self->encoding));
}

static void
show_dialect(TuttiImportDialog *self, const TuttiDialect *dialect)
{
    gboolean has_layout = dialect->separator != '\0' || dialect->sheet != NULL;
    g_autofree char *line =
        g_strdup_printf(_("Line %s"), tutti_format_count(MAX(dialect->header_line, 0)).text);

    show_text_options(self, dialect->separator != '\0');
    gtk_widget_set_visible(GTK_WIDGET(self->header), has_layout);
    gtk_widget_set_visible(self->kept_row, has_layout);
    show_guess(
        self->separator,
        label_at(self->separator, position_of(dialect->separator, separators, sizeof separators)));
    show_guess(self->decimal_mark,
               label_at(self->decimal_mark,
                        position_of(dialect->decimal_mark, decimal_marks, sizeof decimal_marks)));
    show_guess(self->header, dialect->header_line > 0 ? line : label_at(self->header, HEADER_NONE));
    if (self->options.header_line == 0)
        gtk_spin_button_set_value(self->line, MAX(dialect->header_line, 1));
}

static void
show_table(TuttiImportDialog *self, TuttiTable *table, gboolean whole)
{
    self->showing = TRUE;
    show_dialect(self, &table->dialect);
    self->showing = FALSE;
    tutti_import_preview_show_table(self->preview, table, whole);
    tutti_import_columns_show(self->columns, table, &self->options);
    gtk_widget_set_sensitive(self->open_button, TRUE);
}

static void
show_problem(TuttiImportDialog *self, const GError *error)
{
    /* Only now may an archive have turned out to hold text. */
    if (error->code == TUTTI_ERROR_ENCODING || error->code == TUTTI_ERROR_DIALECT)
        show_text_options(self, TRUE);
    show_guess(self->separator, NULL);
    show_guess(self->decimal_mark, NULL);
    show_guess(self->header, NULL);
    tutti_import_preview_show_problem(self->preview, error->message);
    /* A choice for a column may be the cause, and must stay within reach. */
    gtk_widget_set_sensitive(GTK_WIDGET(self->columns), self->options.column_types != NULL ||
                                                            self->options.missing_codes != NULL);
    gtk_widget_set_sensitive(self->open_button, FALSE);
}

static void
on_first_rows(gpointer owner, gpointer request, gpointer table)
{
    show_table(owner, table, FALSE);
}

static void
on_read(gpointer owner, gpointer request, gpointer table, const GError *error)
{
    if (table != NULL)
        show_table(owner, table, TRUE);
    else
        show_problem(owner, error);
}

static void
start_reading(TuttiImportDialog *self)
{
    static const TuttiJobKind kind = {tutti_preview_read, on_read, tutti_preview_request_free,
                                      (GDestroyNotify)tutti_table_unref, on_first_rows};

    gtk_widget_set_visible(self->line_row, self->options.header_line > 0);
    tutti_job_start(self->job, &kind, tutti_preview_request_new(self->path, &self->options));
}

static gpointer
list_sheets(gpointer path, const TuttiRun *run, GError **error)
{
    return tutti_table_list_sheets(path, run);
}

static void
on_sheets_listed(gpointer owner, gpointer path, gpointer result, const GError *error)
{
    TuttiImportDialog *self = owner;
    g_auto(GStrv) sheets = result;
    guint n_sheets = g_strv_length(sheets);
    int chosen = tutti_label_find((const char *const *)sheets, n_sheets,
                                  self->options.sheet != NULL ? self->options.sheet : "");

    g_free(self->options.sheet);
    self->options.sheet = n_sheets > 1 ? g_strdup(sheets[MAX(chosen, 0)]) : NULL;
    if (n_sheets > 1) {
        self->showing = TRUE;
        tutti_choices_show(self->sheet, (const char *const *)sheets, chosen);
        self->showing = FALSE;
        gtk_widget_show(GTK_WIDGET(self->sheet));
        gtk_widget_grab_focus(GTK_WIDGET(self->sheet));
    }
    start_reading(self);
}

static void
on_values_changed(TuttiImportDialog *self)
{
    if (self->showing)
        return;
    self->options.decimal_mark = decimal_marks[adw_combo_row_get_selected(self->decimal_mark)];
    g_free(self->options.kept_lines);
    self->options.kept_lines = g_strdup(gtk_editable_get_text(self->kept_lines));
    self->options.date_order = adw_combo_row_get_selected(self->date_order);
    start_reading(self);
}

static void
on_layout_changed(TuttiImportDialog *self)
{
    guint header = adw_combo_row_get_selected(self->header);

    if (self->showing)
        return;
    if (gtk_widget_get_visible(GTK_WIDGET(self->sheet))) {
        g_free(self->options.sheet);
        self->options.sheet = g_strdup(tutti_choices_get_label(self->sheet));
    }
    g_free(self->options.encoding);
    self->options.encoding = tutti_encodings_dup_selected(self->encoding);
    self->options.separator = separators[adw_combo_row_get_selected(self->separator)];
    self->options.header_line = header == HEADER_ON_LINE
                                    ? gtk_spin_button_get_value_as_int(self->line)
                                : header == HEADER_NONE ? TUTTI_HEADER_NONE
                                                        : 0;
    /* Types and codes go by the names of columns, and those may be different now. */
    g_clear_pointer(&self->options.column_types, g_hash_table_unref);
    g_clear_pointer(&self->options.missing_codes, g_hash_table_unref);
    start_reading(self);
}

static void
accept_options(TuttiImportDialog *self)
{
    g_object_ref(self);
    tutti_job_cancel(self->job);
    gtk_window_destroy(GTK_WINDOW(self));
    self->on_accept(self->path, &self->options, self->user_data);
    g_object_unref(self);
}

static void
tutti_import_dialog_dispose(GObject *object)
{
    TuttiImportDialog *self = TUTTI_IMPORT_DIALOG(object);

    self->showing = TRUE;
    g_clear_pointer(&self->job, tutti_job_free);
    G_OBJECT_CLASS(tutti_import_dialog_parent_class)->dispose(object);
}

static void
tutti_import_dialog_finalize(GObject *object)
{
    TuttiImportDialog *self = TUTTI_IMPORT_DIALOG(object);

    g_free(self->path);
    tutti_read_options_clear(&self->options);
    G_OBJECT_CLASS(tutti_import_dialog_parent_class)->finalize(object);
}

static void
tutti_import_dialog_class_init(TuttiImportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_import_dialog_dispose;
    G_OBJECT_CLASS(klass)->finalize = tutti_import_dialog_finalize;

    g_type_ensure(TUTTI_TYPE_IMPORT_COLUMNS);
    g_type_ensure(TUTTI_TYPE_IMPORT_PREVIEW);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("import-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, title);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, open_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, line_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, kept_lines);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, kept_row);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, sheet);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, encoding);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, separator);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, decimal_mark);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, header);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, date_order);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, columns);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, line);
    gtk_widget_class_bind_template_child(widget_class, TuttiImportDialog, preview);
    gtk_widget_class_bind_template_callback(widget_class, on_layout_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_values_changed);
    gtk_widget_class_bind_template_callback(widget_class, start_reading);
    gtk_widget_class_bind_template_callback(widget_class, accept_options);
}

static void
tutti_import_dialog_init(TuttiImportDialog *self)
{
    self->showing = TRUE;
    self->job = tutti_job_new(self);
    tutti_widget_init_template(self);
}

static void
show_options(TuttiImportDialog *self)
{
    const TuttiReadOptions *options = &self->options;

    gtk_widget_set_visible(self->line_row, options->header_line > 0);
    tutti_encodings_show(self->encoding, options->encoding);
    adw_combo_row_set_selected(self->separator,
                               position_of(options->separator, separators, sizeof separators));
    adw_combo_row_set_selected(self->decimal_mark, position_of(options->decimal_mark, decimal_marks,
                                                               sizeof decimal_marks));
    adw_combo_row_set_selected(self->header, options->header_line > 0   ? HEADER_ON_LINE
                                             : options->header_line < 0 ? HEADER_NONE
                                                                        : HEADER_AUTOMATIC);
    gtk_spin_button_set_value(self->line, MAX(options->header_line, 1));
    adw_combo_row_set_selected(self->date_order, options->date_order);
    gtk_editable_set_text(self->kept_lines, options->kept_lines != NULL ? options->kept_lines : "");
}

void
tutti_import_dialog_present(GtkWindow *parent, const char *path, const TuttiReadOptions *initial,
                            TuttiImportFunc on_accept, gpointer user_data)
{
    static const TuttiJobKind listing = {list_sheets, on_sheets_listed, g_free,
                                         (GDestroyNotify)g_strfreev};
    TuttiImportDialog *self = g_object_new(TUTTI_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
    g_autofree char *name = g_filename_display_basename(path);

    self->path = g_strdup(path);
    self->on_accept = on_accept;
    self->user_data = user_data;
    tutti_read_options_copy(initial, &self->options);
    self->options.max_rows = 0;
    adw_window_title_set_subtitle(self->title, name);
    show_options(self);
    self->showing = FALSE;
    show_text_options(self, tutti_file_format_of_path(path)->kind == TUTTI_FILE_TEXT);
    tutti_job_start(self->job, &listing, g_strdup(path));
    gtk_widget_grab_focus(GTK_WIDGET(self->encoding));
    gtk_window_present(GTK_WINDOW(self));
}
