/* Draw points, and see three learners and their votes follow. */
#include "app/lessons/trained.h"

#include "app/widgets/feedback.h"
#include "app/widgets/stock.h"
#include "charts/lessons/playground.h"

#include <glib/gi18n-lib.h>

/* In the sketch's units. */
#define PEN_PITCH 0.45
#define ERASER_REACH 0.6

static const TuttiChartKind *const kinds[] = {
    &tutti_playground_maps_chart, &tutti_playground_errors_chart, &tutti_playground_depths_chart};

typedef struct {
    TuttiLesson *frame;
    TuttiChartView *charts[G_N_ELEMENTS(kinds)];
    GtkToggleButton *pens[TUTTI_SKETCH_CLASSES], *eraser;
    GtkRange *depth;

    TuttiSketch sketch;
    TuttiSketchPreset preset; /* The last one chosen. */
    guint64 seed;
    double last_x, last_y; /* Where the stroke last left a point. */
} Playground;

static void
show(Playground *self)
{
    g_autoptr(GBytes) state = tutti_playground_state_new(&self->sketch);

    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        tutti_chart_view_show_state(self->charts[i], kinds[i], g_bytes_ref(state));
}

static gboolean
draw_point(Playground *self, TuttiStroke stroke, const TuttiSpot *spot)
{
    gint32 pen = 0;

    if (stroke == TUTTI_STROKE_DRAG &&
        hypot(spot->x - self->last_x, spot->y - self->last_y) < PEN_PITCH)
        return FALSE;
    if (stroke == TUTTI_STROKE_PRESS && self->sketch.n == TUTTI_SKETCH_MOST_POINTS)
        tutti_toast_replace(GTK_WIDGET(self->frame), "playground-full",
                            tutti_toast_new(_("The playground is full. Erase some points first.")));
    for (gint32 i = 0; i < TUTTI_SKETCH_CLASSES; i++)
        pen = gtk_toggle_button_get_active(self->pens[i]) ? i : pen;
    self->last_x = spot->x;
    self->last_y = spot->y;
    return tutti_sketch_add(&self->sketch, spot->x, spot->y, pen);
}

static void
edit(gpointer data, TuttiStroke stroke, const TuttiSpot *spot)
{
    Playground *self = data;
    gboolean erases = stroke == TUTTI_STROKE_ERASE || gtk_toggle_button_get_active(self->eraser);

    if (stroke != TUTTI_STROKE_RELEASE &&
        (erases ? tutti_sketch_erase(&self->sketch, spot->x, spot->y, ERASER_REACH) > 0
                : draw_point(self, stroke, spot))) {
        tutti_lesson_leave_preset(self->frame);
        show(self);
    }
}

static void
on_depth_changed(Playground *self)
{
    guint depth = (guint)round(gtk_range_get_value(self->depth));

    if (depth != self->sketch.depth) {
        self->sketch.depth = depth;
        show(self);
    }
}

static void
name_pen(Playground *self, guint pen)
{
    static const char *const shapes[TUTTI_SKETCH_CLASSES] = {"●", "▲", "■"};
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    guint32 color = tutti_color_pack(
        tutti_ink_color(self->sketch.is_curve ? TUTTI_INK_BASELINE : tutti_class_ink(pen), dark),
        1);
    g_autofree char *name =
        self->sketch.is_curve ? g_strdup(_("Points")) : g_strdup_printf(_("Class %c"), 'A' + pen);
    g_autofree char *markup = g_markup_printf_escaped("<span color='#%06x'>%s</span> %s",
                                                      color & 0xffffff, shapes[pen], name);

    gtk_label_set_markup(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->pens[pen]))), markup);
    tutti_widget_set_spoken_name(self->pens[pen], "%s", name);
    gtk_widget_set_visible(GTK_WIDGET(self->pens[pen]), pen == 0 || !self->sketch.is_curve);
}

static void
name_pens(GtkWidget *pens)
{
    for (guint i = 0; i < TUTTI_SKETCH_CLASSES; i++)
        name_pen(g_object_get_data(G_OBJECT(pens), "playground"), i);
}

static void
load(gpointer data, guint preset)
{
    Playground *self = data;

    self->preset = preset;
    tutti_sketch_init(&self->sketch, preset, self->seed);
    gtk_range_set_value(self->depth, self->sketch.depth);
    gtk_toggle_button_set_active(self->pens[0], TRUE);
    name_pens(gtk_widget_get_parent(GTK_WIDGET(self->eraser)));
    show(self);
}

static void
clear(Playground *self)
{
    self->sketch.n = 0;
    gtk_toggle_button_set_active(self->pens[0], TRUE);
    tutti_lesson_leave_preset(self->frame);
    show(self);
}

static void
resample(Playground *self)
{
    guint depth = self->sketch.depth;

    self->seed++;
    tutti_lesson_choose_preset(self->frame, self->preset);
    gtk_range_set_value(self->depth, depth);
}

static GtkWidget *
make_pens(Playground *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

    gtk_widget_add_css_class(box, "linked");
    self->eraser = GTK_TOGGLE_BUTTON(gtk_toggle_button_new_with_label(_("Eraser")));
    for (guint i = 0; i < TUTTI_SKETCH_CLASSES; i++) {
        self->pens[i] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new(NULL), "group",
                                     self->eraser, NULL);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->pens[i]));
    }
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->eraser));
    g_object_set_data(G_OBJECT(box), "playground", self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(name_pens),
                            box, G_CONNECT_SWAPPED);
    return box;
}

static void
add_controls(Playground *self)
{
    TuttiLesson *frame = self->frame;

    /* Translators: a verb, before the classes that one can draw points of. */
    tutti_lesson_add_control(frame, C_("points", "Draw"), make_pens(self));
    tutti_lesson_add_button(frame, C_("points", "Clear"), G_CALLBACK(clear), self);
    tutti_lesson_add_button(frame, _("New Sample"), G_CALLBACK(resample), self);
    self->depth = tutti_lesson_add_slider(frame, _("Tree depth"), 1, TUTTI_PLAYGROUND_DEEPEST,
                                          G_CALLBACK(on_depth_changed), self);
}

void
tutti_playground_lesson_fill(TuttiLesson *frame)
{
    static const char *const titles[TUTTI_N_SKETCH_PRESETS] = {N_("The Vote Wins"), N_("Moons"),
                                                               N_("Circles"), N_("Noisy Curve")};
    Playground *self = tutti_lesson_alloc(frame, sizeof *self);
    GtkBox *wide, *side;

    self->frame = frame;
    tutti_lesson_split_stage(frame, &wide, &side);
    self->charts[0] = tutti_lesson_add_chart(frame, wide);
    tutti_chart_view_allow_edits(self->charts[0], edit, self);
    for (guint i = 1; i < G_N_ELEMENTS(kinds); i++)
        self->charts[i] = tutti_lesson_add_chart(frame, side);
    add_controls(self);
    for (guint i = 0; i < TUTTI_N_SKETCH_PRESETS; i++)
        tutti_lesson_add_preset(frame, _(titles[i]), load, self);
    tutti_lesson_choose_preset(frame, TUTTI_SKETCH_VOTE_WINS);
}
