/* Saving and copying. Each builds the chart anew on another thread, in full detail. */
#include "app/widgets/chart/chart-view-private.h"
#include "app/widgets/chart/export-dialog.h"
#include "app/widgets/feedback.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"

#include <glib/gi18n-lib.h>

/* Every chart uses the latest choice, so that a set of pictures comes out alike. */
static TuttiExportOptions options = {TUTTI_PICTURE_DEFAULTS, "png"};

static gboolean
write_picture(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    const TuttiChartRequest *request = input;
    g_autoptr(TuttiChart) chart = tutti_chart_request_build(request, run, error);

    return chart != NULL && tutti_chart_save(chart, &request->picture, path, run, error);
}

static GdkTexture *
texture_new_taking(cairo_surface_t *image)
{
    int height = cairo_image_surface_get_height(image),
        stride = cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) bytes = NULL;

    cairo_surface_flush(image);
    bytes = g_bytes_new_with_free_func(cairo_image_surface_get_data(image), (gsize)height * stride,
                                       (GDestroyNotify)cairo_surface_destroy, image);
    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                  bytes, stride);
}

static gpointer
render(gpointer input, const TuttiRun *run, GError **error)
{
    const TuttiChartRequest *request = input;
    g_autoptr(TuttiChart) chart = tutti_chart_request_build(request, run, error);
    cairo_surface_t *image =
        chart != NULL ? tutti_chart_render(chart, &request->picture, error) : NULL;

    return image != NULL ? texture_new_taking(image) : NULL;
}

static void
on_rendered(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autoptr(GdkTexture) texture = result;

    if (error != NULL) {
        tutti_show_error(owner, _("Could Not Copy the Chart"), error);
        return;
    }
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(owner), texture);
    tutti_toast(owner, "%s", _("Copied the image"));
}

static gpointer
tabulate(gpointer input, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiChart) chart = tutti_chart_request_build(input, run, error);

    return chart != NULL ? tutti_chart_tabulate(chart) : NULL;
}

static void
on_tabulated(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    g_autofree char *table = result;

    if (error != NULL) {
        tutti_show_error(owner, _("Could Not Copy the Chart"), error);
        return;
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(owner), table);
    tutti_toast(owner, "%s", _("Copied the numbers"));
}

static TuttiChartRequest *
request_as_shown(TuttiChartView *self)
{
    TuttiChartRequest *request =
        self->session == NULL
            ? tutti_chart_request_new_for_state(self->kind, self->requested->state)
            : tutti_chart_request_new(self->kind, tutti_session_get_analysis(self->session),
                                      tutti_session_get_view(self->session));

    request->zoom = tutti_chart_area_get_zoom(self->area);
    request->picture = options.picture;
    return request;
}

static void
on_path_chosen(GtkWidget *self, const char *path)
{
    static const TuttiSaver saver = {write_picture, tutti_chart_request_free};

    tutti_save(self, &saver, request_as_shown(TUTTI_CHART_VIEW(self)), path);
}

void
tutti_chart_view_export(TuttiChartView *self)
{
    g_autofree char *stem =
        self->session != NULL ? tutti_session_dup_name(self->session) : g_strdup("lesson");
    g_autofree char *name = g_strdup_printf("%s-%s.%s", stem, self->kind->id, options.extension);

    tutti_choose_to_save(GTK_WIDGET(tutti_chart_view_is_filling(self) ? self->large : self),
                         _("Export Chart"), name, on_path_chosen);
}

static void
export_chart(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_view_export(TUTTI_CHART_VIEW(widget));
}

static void
on_options_accepted(TuttiChartView *self, TuttiExportDialog *dialog)
{
    options = tutti_export_dialog_get_options(dialog);
    if (gtk_widget_get_visible(GTK_WIDGET(self)))
        tutti_chart_view_export(self);
}

static void
export_with_options(GtkWidget *widget, const char *name, GVariant *parameter)
{
    TuttiExportDialog *dialog =
        tutti_export_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), &options);

    g_signal_connect_object(dialog, "accepted", G_CALLBACK(on_options_accepted), widget,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void
copy_image(GtkWidget *widget, const char *name, GVariant *parameter)
{
    static const TuttiJobKind rendering = {render, on_rendered, tutti_chart_request_free,
                                           g_object_unref};
    TuttiChartView *self = TUTTI_CHART_VIEW(widget);

    tutti_job_start(self->copying, &rendering, request_as_shown(self));
}

static void
copy_numbers(GtkWidget *widget, const char *name, GVariant *parameter)
{
    static const TuttiJobKind tabulating = {tabulate, on_tabulated, tutti_chart_request_free,
                                            g_free};
    TuttiChartView *self = TUTTI_CHART_VIEW(widget);

    tutti_job_start(self->copying, &tabulating, request_as_shown(self));
}

void
tutti_chart_view_install_export_actions(GtkWidgetClass *widget_class)
{
    gtk_widget_class_install_action(widget_class, "chart.export", NULL, export_chart);
    gtk_widget_class_install_action(widget_class, "chart.export-with-options", NULL,
                                    export_with_options);
    gtk_widget_class_install_action(widget_class, "chart.copy-image", NULL, copy_image);
    gtk_widget_class_install_action(widget_class, "chart.copy-numbers", NULL, copy_numbers);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK,
                                        "chart.copy-image", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "chart.copy-numbers", NULL);
}
