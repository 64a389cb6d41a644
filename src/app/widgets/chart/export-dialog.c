#include "app/widgets/chart/export-dialog.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"

/* In the order of the template's lists. The size after the last preset is “Custom”. */
static const char *const extensions[] = {"png", "svg", "pdf"};
static const TuttiPicture presets[] = {
    TUTTI_PICTURE_DEFAULTS, {1920, 1080}, {3840, 2160}, {2100, 1400, 300}, {1400, 1400},
};

struct _TuttiExportDialog {
    AdwWindow parent_instance;

    AdwComboRow *format, *size;
    GtkSpinButton *width, *height, *dpi;
    GtkSwitch *dark;
    gboolean filling;
};

static guint accepted_signal;

G_DEFINE_FINAL_TYPE(TuttiExportDialog, tutti_export_dialog, ADW_TYPE_WINDOW)

static void
show_picture(TuttiExportDialog *self, const TuttiPicture *picture)
{
    self->filling = TRUE;
    gtk_spin_button_set_value(self->width, picture->width);
    gtk_spin_button_set_value(self->height, picture->height);
    gtk_spin_button_set_value(self->dpi, tutti_picture_get_dpi(picture));
    self->filling = FALSE;
}

TuttiExportOptions
tutti_export_dialog_get_options(TuttiExportDialog *self)
{
    TuttiPicture picture = {gtk_spin_button_get_value_as_int(self->width),
                            gtk_spin_button_get_value_as_int(self->height),
                            .dark = gtk_switch_get_active(self->dark)};

    /* The DPI that suits the size is left to each chart, which may need smaller text. */
    if (gtk_spin_button_get_value(self->dpi) != tutti_picture_get_dpi(&picture))
        picture.dpi = gtk_spin_button_get_value(self->dpi);
    return (TuttiExportOptions){picture, extensions[adw_combo_row_get_selected(self->format)]};
}

static void
select_matching_preset(TuttiExportDialog *self)
{
    TuttiPicture picture = tutti_export_dialog_get_options(self).picture;
    guint i = 0;

    if (self->filling)
        return;
    while (i < G_N_ELEMENTS(presets) &&
           (presets[i].width != picture.width || presets[i].height != picture.height ||
            presets[i].dpi != picture.dpi))
        i++;
    adw_combo_row_set_selected(self->size, i);
}

/* Text keeps its size relative to the picture, unless the DPI is then changed. */
static void
on_side_changed(TuttiExportDialog *self)
{
    TuttiPicture picture = tutti_export_dialog_get_options(self).picture;

    if (self->filling)
        return;
    picture.dpi = 0;
    show_picture(self, &picture);
    select_matching_preset(self);
}

static void
on_size_chosen(TuttiExportDialog *self)
{
    guint index = adw_combo_row_get_selected(self->size);

    if (index < G_N_ELEMENTS(presets) && !self->filling)
        show_picture(self, &presets[index]);
}

static void
on_accept(TuttiExportDialog *self)
{
    /* Enter accepts without moving the focus, so what was just typed has yet to be read. */
    gtk_spin_button_update(self->width);
    gtk_spin_button_update(self->height);
    gtk_spin_button_update(self->dpi);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    g_signal_emit(self, accepted_signal, 0);
    gtk_window_destroy(GTK_WINDOW(self));
}

TuttiExportDialog *
tutti_export_dialog_new(GtkWindow *parent, const TuttiExportOptions *options)
{
    TuttiExportDialog *self = g_object_new(TUTTI_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (g_str_equal(extensions[i], options->extension))
            adw_combo_row_set_selected(self->format, i);
    gtk_switch_set_active(self->dark, options->picture.dark);
    show_picture(self, &options->picture);
    select_matching_preset(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->format));
    return self;
}

static void
tutti_export_dialog_class_init(TuttiExportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    accepted_signal = g_signal_new("accepted", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("chart-export.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, size);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, width);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, height);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, dpi);
    gtk_widget_class_bind_template_child(widget_class, TuttiExportDialog, dark);
    gtk_widget_class_bind_template_callback(widget_class, select_matching_preset);
    gtk_widget_class_bind_template_callback(widget_class, on_side_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_size_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void
tutti_export_dialog_init(TuttiExportDialog *self)
{
    self->filling = TRUE;
    tutti_widget_init_template(self);
    gtk_spin_button_set_range(self->width, TUTTI_PICTURE_MIN_WIDTH, TUTTI_PICTURE_MAX_SIDE);
    gtk_spin_button_set_range(self->height, TUTTI_PICTURE_MIN_HEIGHT, TUTTI_PICTURE_MAX_SIDE);
    gtk_spin_button_set_range(self->dpi, TUTTI_PICTURE_MIN_DPI, TUTTI_PICTURE_MAX_DPI);
}
