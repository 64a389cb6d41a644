#include "app/lessons/lesson.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-page.h"
#include "app/widgets/stock.h"

/* The narrow column must hold a chart in the narrowest window. */
#define WIDE_SHARES 13
#define NARROW_SHARES 7

struct _TuttiLesson {
    GtkBox parent_instance;

    GtkLabel *finding;
    GtkStackSwitcher *views;
    GtkBox *presets, *stage, *controls;

    TuttiChartView *chart; /* The first. */
    GPtrArray *preset_buttons;
    TuttiPresetFunc load;
    gpointer load_data;
    gpointer own;
};

G_DEFINE_FINAL_TYPE(TuttiLesson, tutti_lesson, GTK_TYPE_BOX)

gpointer
tutti_lesson_alloc(TuttiLesson *self, gsize size)
{
    g_return_val_if_fail(self->own == NULL, NULL);

    return self->own = g_malloc0(size);
}

static void
show_finding(TuttiLesson *self, const char *finding)
{
    if (finding != NULL)
        gtk_label_set_text(self->finding, finding);
}

void
tutti_lesson_take_finding(TuttiLesson *self, TuttiChartView *chart)
{
    g_signal_connect_object(chart, "finding-changed", G_CALLBACK(show_finding), self,
                            G_CONNECT_SWAPPED);
}

TuttiChartView *
tutti_lesson_add_chart(TuttiLesson *self, GtkBox *box)
{
    TuttiChartView *chart = g_object_new(TUTTI_TYPE_CHART_VIEW, "vexpand", TRUE, NULL);

    gtk_box_append(box != NULL ? box : self->stage, GTK_WIDGET(chart));
    tutti_chart_view_add_controls(chart, GTK_WIDGET(self->presets));
    tutti_chart_view_add_controls(chart, GTK_WIDGET(self->controls));
    if (self->chart == NULL) {
        self->chart = chart;
        tutti_lesson_take_finding(self, chart);
    }
    return chart;
}

gpointer
tutti_lesson_add_to_stage(TuttiLesson *self, gpointer widget)
{
    gtk_box_append(self->stage, tutti_amend(widget));
    return widget;
}

void
tutti_lesson_split_stage(TuttiLesson *self, GtkBox **wide, GtkBox **narrow)
{
    int gap = gtk_box_get_spacing(self->stage);
    GtkGrid *grid = tutti_lesson_add_to_stage(
        self, g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", gap, NULL));

    *wide = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, gap));
    *narrow = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, gap));
    gtk_grid_attach(grid, GTK_WIDGET(*wide), 0, 0, WIDE_SHARES, 1);
    gtk_grid_attach(grid, GTK_WIDGET(*narrow), WIDE_SHARES, 0, NARROW_SHARES, 1);
}

gpointer
tutti_lesson_add_control(TuttiLesson *self, const char *label, gpointer widget)
{
    GtkBox *pair = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));

    if (label != NULL) {
        gtk_box_append(pair, gtk_label_new(label));
        tutti_widget_set_spoken_name(widget, "%s", label);
    }
    gtk_box_append(pair, tutti_amend(widget));
    gtk_box_append(self->controls, GTK_WIDGET(pair));
    gtk_widget_set_visible(GTK_WIDGET(self->controls), TRUE);
    return widget;
}

GtkButton *
tutti_lesson_add_button(TuttiLesson *self, const char *label, GCallback clicked, gpointer data)
{
    GtkButton *button = tutti_lesson_add_control(self, NULL, gtk_button_new_with_label(label));

    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

GtkRange *
tutti_lesson_add_slider(TuttiLesson *self, const char *label, int min, int max, GCallback changed,
                        gpointer data)
{
    GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, min, max, 1);

    g_object_set(scale, "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, "round-digits", 0,
                 "hexpand", TRUE, NULL);
    gtk_widget_set_margin_start(tutti_widget_find(scale, GTK_TYPE_LABEL), 8);
    g_signal_connect_swapped(scale, "value-changed", changed, data);
    return tutti_lesson_add_control(self, label, scale);
}

void
tutti_lesson_add_hint(TuttiLesson *self, const char *hint)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", hint, "hexpand", TRUE, "xalign", 1.0,
                                    "wrap", TRUE, "justify", GTK_JUSTIFY_RIGHT, NULL);

    gtk_widget_add_css_class(label, "dim-label");
    tutti_lesson_add_control(self, NULL, label);
}

void
tutti_lesson_leave_preset(TuttiLesson *self)
{
    for (guint i = 0; i < self->preset_buttons->len; i++)
        gtk_toggle_button_set_active(self->preset_buttons->pdata[i], FALSE);
}

void
tutti_lesson_choose_preset(TuttiLesson *self, guint preset)
{
    self->load(self->load_data, preset);
    tutti_lesson_leave_preset(self);
    gtk_toggle_button_set_active(self->preset_buttons->pdata[preset], TRUE);
}

static void
on_preset_clicked(TuttiLesson *self, GtkButton *button)
{
    guint preset;

    if (g_ptr_array_find(self->preset_buttons, button, &preset))
        tutti_lesson_choose_preset(self, preset);
}

void
tutti_lesson_add_preset(TuttiLesson *self, const char *title, TuttiPresetFunc load, gpointer data)
{
    GtkWidget *button = gtk_toggle_button_new_with_label(title);

    self->load = load;
    self->load_data = data;
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset_clicked), self);
    g_ptr_array_add(self->preset_buttons, button);
    gtk_box_append(self->presets, button);
    gtk_widget_set_visible(GTK_WIDGET(self->presets), TRUE);
}

void
tutti_lesson_offer_views(TuttiLesson *self, GtkStack *views)
{
    gtk_stack_switcher_set_stack(self->views, views);
    gtk_widget_set_visible(GTK_WIDGET(self->views), TRUE);
}

void
tutti_lesson_export(TuttiLesson *self)
{
    tutti_chart_view_export(tutti_page_find_foremost_chart(GTK_WIDGET(self)));
}

/* The switcher holds the stack that holds this frame, so it must let go first. */
static void
tutti_lesson_unroot(GtkWidget *widget)
{
    gtk_stack_switcher_set_stack(TUTTI_LESSON(widget)->views, NULL);
    GTK_WIDGET_CLASS(tutti_lesson_parent_class)->unroot(widget);
}

static void
tutti_lesson_finalize(GObject *object)
{
    TuttiLesson *self = TUTTI_LESSON(object);

    g_free(self->own);
    g_ptr_array_unref(self->preset_buttons);
    G_OBJECT_CLASS(tutti_lesson_parent_class)->finalize(object);
}

static void
tutti_lesson_class_init(TuttiLessonClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_lesson_finalize;
    widget_class->unroot = tutti_lesson_unroot;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("lesson.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiLesson, finding);
    gtk_widget_class_bind_template_child(widget_class, TuttiLesson, views);
    gtk_widget_class_bind_template_child(widget_class, TuttiLesson, presets);
    gtk_widget_class_bind_template_child(widget_class, TuttiLesson, stage);
    gtk_widget_class_bind_template_child(widget_class, TuttiLesson, controls);
}

static void
tutti_lesson_init(TuttiLesson *self)
{
    self->preset_buttons = g_ptr_array_new();
    tutti_widget_init_template(self);
}
