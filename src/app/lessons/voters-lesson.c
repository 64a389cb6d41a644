#include "app/lessons/by-hand.h"
#include "app/widgets/stock.h"
#include "charts/lessons/by-hand.h"

#include <glib/gi18n-lib.h>

enum {
    ACCURACY,
    RIVAL,
    CORRELATION,
    VOTERS,
    N_SLIDERS
};

typedef struct {
    TuttiLesson *frame;
    TuttiChartView *chart;
    GtkRange *sliders[N_SLIDERS];
    GtkLabel *values[N_SLIDERS];
} Lesson;

/* In whole numbers: hundredths, but for the voters. */
static const struct {
    const char *title;
    int min, max, step;
} sliders[N_SLIDERS] = {
    [ACCURACY] = {N_("Each voter’s accuracy"), 30, 99, 1},
    [RIVAL] = {N_("The model to beat"), 50, 99, 1},
    [CORRELATION] = {N_("Correlation of errors"), 0, 100, 1},
    [VOTERS] = {N_("Number of voters"), 1, TUTTI_JURY_MOST_VOTERS, 2},
};

static const struct {
    const char *title;
    int values[N_SLIDERS];
} presets[] = {
    {N_("Many Against an Expert"), {70, 90, 20, 9}},    {N_("Three Against One"), {70, 70, 0, 3}},
    {N_("Barely Better Than a Coin"), {55, 80, 5, 71}}, {N_("All Alike"), {70, 70, 100, 9}},
    {N_("Worse Than a Coin"), {40, 50, 0, 21}},
};

static int
read_slider(Lesson *self, guint i)
{
    double steps = (gtk_range_get_value(self->sliders[i]) - sliders[i].min) / sliders[i].step;

    return sliders[i].min + sliders[i].step * (int)round(steps);
}

static void
show(Lesson *self)
{
    TuttiJuryState state = {{read_slider(self, VOTERS), read_slider(self, ACCURACY) / 100.0,
                             read_slider(self, CORRELATION) / 100.0},
                            read_slider(self, RIVAL) / 100.0};

    gtk_label_set_text(self->values[ACCURACY], tutti_format_percent(state.jury.accuracy).text);
    gtk_label_set_text(self->values[RIVAL], tutti_format_percent(state.rival).text);
    gtk_label_set_text(self->values[CORRELATION], tutti_format_number(state.jury.correlation).text);
    gtk_label_set_text(self->values[VOTERS], tutti_format_count(state.jury.n_voters).text);
    tutti_lesson_leave_preset(self->frame);
    tutti_chart_view_show_state(self->chart, &tutti_jury_chart, g_bytes_new(&state, sizeof state));
}

static void
load(gpointer data, guint preset)
{
    Lesson *self = data;

    for (guint i = 0; i < N_SLIDERS; i++)
        gtk_range_set_value(self->sliders[i], presets[preset].values[i]);
}

static void
add_slider(Lesson *self, GtkBox *row, int i)
{
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, sliders[i].min,
                                                 sliders[i].max, sliders[i].step);

    self->sliders[i] = GTK_RANGE(slider);
    self->values[i] = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 4, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->values[i]), "heading");
    tutti_widget_set_spoken_name(slider, "%s", _(sliders[i].title));
    gtk_grid_attach(grid,
                    g_object_new(GTK_TYPE_LABEL, "label", _(sliders[i].title), "xalign", 0.0,
                                 "hexpand", TRUE, NULL),
                    0, 0, 1, 1);
    gtk_grid_attach(grid, GTK_WIDGET(self->values[i]), 1, 0, 1, 1);
    gtk_grid_attach(grid, slider, 0, 1, 2, 1);
    gtk_box_append(row, GTK_WIDGET(grid));
    g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(show), self);
}

void
tutti_voters_lesson_fill(TuttiLesson *frame)
{
    Lesson *self = tutti_lesson_alloc(frame, sizeof *self);
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 36, NULL);

    self->frame = frame;
    for (int i = 0; i < N_SLIDERS; i++)
        add_slider(self, row, i);
    tutti_lesson_add_control(frame, NULL, row);
    self->chart = tutti_lesson_add_chart(frame, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
        tutti_lesson_add_preset(frame, _(presets[i].title), load, self);
    tutti_lesson_choose_preset(frame, 0);
}
