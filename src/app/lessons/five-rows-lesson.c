/* Bagging beside boosting, a step at a time. */
#include "app/lessons/trained.h"

#include "charts/lessons/five-rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Of either label, so that the slider beside it stays put. */
#define NEXT_WIDTH 120

typedef struct {
    TuttiChartView *bagging, *boosting, *conclusion;
    GtkBox *side;
    GtkButton *next;
    GtkRange *step;

    TuttiFiveRowsStep state;
    int held_row; /* −1 after a press on the tiles above the rows. */
} Steps;

static TuttiChartView *
get_subject(Steps *self)
{
    return self->state.step > TUTTI_STEP_OF_TREES ? self->boosting : self->bagging;
}

/* Each chart appears when its turn comes, and until then leaves its room to the others. */
static void
show_step(Steps *self)
{
    TuttiChartView *before = get_subject(self);

    self->state.step = (guint)round(gtk_range_get_value(self->step));
    gtk_button_set_label(self->next,
                         self->state.step == TUTTI_LAST_STEP ? _("Start Over") : _("Next"));
    tutti_chart_view_show_state(self->bagging, &tutti_five_rows_bagging_chart,
                                g_bytes_new(&self->state, sizeof self->state));
    tutti_chart_view_show_state(self->boosting, &tutti_five_rows_boosting_chart,
                                g_bytes_new(&self->state, sizeof self->state));
    if (before != get_subject(self) && tutti_chart_view_is_filling(before)) {
        tutti_chart_view_toggle_fill(before);
        tutti_chart_view_toggle_fill(get_subject(self));
        gtk_widget_grab_focus(GTK_WIDGET(self->next));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->boosting), get_subject(self) == self->boosting);
    gtk_widget_set_visible(GTK_WIDGET(self->side), self->state.step == TUTTI_LAST_STEP);
}

static void
show_rows(Steps *self)
{
    show_step(self);
    tutti_chart_view_show_state(self->conclusion, &tutti_five_rows_conclusion_chart,
                                g_bytes_new(&self->state.rows, sizeof self->state.rows));
}

/* Values stay whole, so that the arithmetic can be followed by hand. */
static void
move_row(gpointer data, TuttiStroke stroke, const TuttiSpot *spot)
{
    Steps *self = data;
    double value = CLAMP(round(spot->y), 0, TUTTI_FIVE_ROWS_LARGEST);

    if (stroke == TUTTI_STROKE_PRESS)
        self->held_row = spot->y > TUTTI_FIVE_ROWS_LARGEST + 1
                             ? -1
                             : (int)CLAMP(round(spot->x), 1, TUTTI_FIVE_ROWS) - 1;
    if ((stroke != TUTTI_STROKE_PRESS && stroke != TUTTI_STROKE_DRAG) || self->held_row < 0)
        return;
    if (value != self->state.rows.values[self->held_row]) {
        self->state.rows.values[self->held_row] = value;
        show_rows(self);
    }
}

/* The stumps' plots are of residuals, which follow from the rows. */
static void
move_boosted_row(gpointer data, TuttiStroke stroke, const TuttiSpot *spot)
{
    if (spot->plot == TUTTI_FIVE_ROWS_MEMBERS)
        move_row(data, stroke, spot);
}

static void
go_back(Steps *self)
{
    gtk_range_set_value(self->step, self->state.step - 1.0);
}

static void
go_on(Steps *self)
{
    gtk_range_set_value(self->step, (self->state.step + 1) % (TUTTI_LAST_STEP + 1));
}

static void
draw_again(Steps *self)
{
    self->state.rows.seed++;
    show_rows(self);
}

void
tutti_five_rows_lesson_fill(TuttiLesson *frame)
{
    Steps *self = tutti_lesson_alloc(frame, sizeof *self);
    GtkBox *members;

    self->state.rows = TUTTI_FIVE_ROWS_INIT;
    tutti_lesson_split_stage(frame, &members, &self->side);
    self->bagging = tutti_lesson_add_chart(frame, members);
    self->boosting = tutti_lesson_add_chart(frame, members);
    self->conclusion = tutti_lesson_add_chart(frame, self->side);
    tutti_lesson_take_finding(frame, self->boosting);
    tutti_chart_view_allow_edits(self->bagging, move_row, self);
    tutti_chart_view_allow_edits(self->boosting, move_boosted_row, self);

    tutti_lesson_add_button(frame, _("Previous"), G_CALLBACK(go_back), self);
    self->next = tutti_lesson_add_button(frame, _("Next"), G_CALLBACK(go_on), self);
    gtk_widget_add_css_class(GTK_WIDGET(self->next), "suggested-action");
    gtk_widget_set_size_request(GTK_WIDGET(self->next), NEXT_WIDTH, -1);
    self->step =
        tutti_lesson_add_slider(frame, _("Step"), 0, TUTTI_LAST_STEP, G_CALLBACK(show_step), self);
    tutti_lesson_add_button(frame, _("New Samples"), G_CALLBACK(draw_again), self);
    tutti_lesson_add_hint(frame, _("Drag a dot to change its row’s value."));
    show_rows(self);
}
