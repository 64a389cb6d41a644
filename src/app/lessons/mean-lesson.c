#include "app/lessons/by-hand.h"
#include "app/lessons/number-field.h"
#include "app/lessons/worksheet.h"
#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "charts/lessons/by-hand.h"
#include "engine/base/sum.h"

#include <glib/gi18n-lib.h>

#define MEAN_ROW (TUTTI_SAMPLE_MOST_ROWS + 1)
#define FIGURE_CHARS 8
#define LEAST_ROWS 2
#define AXIS_MARGIN 0.15
#define LEAST_STEPS 30
#define TRAINING_STEP_US 60000

enum {
    ROW,
    ACTUAL,
    PREDICTED,
    ERROR,
    SQUARED_ERROR,
    SQUARED_DEVIATION
};

typedef struct {
    TuttiLesson *frame;
    TuttiChartView *chart;
    GtkGrid *sheet;
    GtkWidget *constant, *train, *chooser, *n_rows;

    TuttiSquaresState state;
    guint listed;  /* The sample that the table shows. */
    double step;   /* What a drag rounds to. */
    double *held;  /* The value under a drag, or NULL. */
    guint ticking; /* While it trains. */
    gint64 next_step;
    gboolean showing;
} Lesson;

static const struct {
    const char *title, *examples[2];
    double constant; /* 0 to keep the example's predictions. */
} presets[] = {
    {N_("R² by Hand"), {"mean-baseline"}},
    {N_("A Model That Learns Nothing"), {"mean-baseline"}, 15},
    {N_("Apartments and Bread"), {"apartments", "bread"}},
    {N_("A Constant Target"), {"constant"}},
};

static TuttiHandSample *
get_listed(Lesson *self)
{
    return &self->state.samples[self->listed];
}

static gboolean
is_cell_shown(gpointer data, int column, int row)
{
    return row <= (int)get_listed(data)->n_rows || row >= MEAN_ROW;
}

static void
write_cell(Lesson *self, int column, int row, double value)
{
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->sheet, column, row)),
                       tutti_format_by_hand(value).text);
}

static void
show(Lesson *self)
{
    TuttiHandSample *sample = get_listed(self);
    TuttiHandScores scores = tutti_hand_sample_score(sample);

    self->showing = TRUE;
    for (int i = 0; i < TUTTI_SAMPLE_MOST_ROWS; i++) {
        for (int column = ACTUAL; column <= PREDICTED; column++)
            tutti_number_field_bind(gtk_grid_get_child_at(self->sheet, column, i + 1),
                                    column == ACTUAL ? &sample->actual[i] : &sample->predicted[i],
                                    -TUTTI_FIELD_LARGEST, TUTTI_FIELD_LARGEST, self->step);
        write_cell(self, ERROR, i + 1, scores.error[i]);
        write_cell(self, SQUARED_ERROR, i + 1, scores.squared_error[i]);
        write_cell(self, SQUARED_DEVIATION, i + 1, scores.squared_deviation[i]);
    }
    write_cell(self, ACTUAL, MEAN_ROW, scores.mean);
    write_cell(self, SQUARED_ERROR, MEAN_ROW, scores.mse);
    write_cell(self, SQUARED_DEVIATION, MEAN_ROW, scores.variance);
    tutti_worksheet_filter(self->sheet, is_cell_shown, self);
    g_object_set(self->constant, "active", self->state.learns_nothing, NULL);
    g_object_set(self->chooser, "selected", self->listed, NULL);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->n_rows), sample->n_rows);
    gtk_widget_set_visible(gtk_widget_get_parent(self->chooser), self->state.n_samples > 1);
    gtk_widget_set_visible(gtk_widget_get_parent(self->constant), self->state.n_samples == 1);
    gtk_widget_set_visible(self->train, self->state.learns_nothing);
    tutti_chart_view_show_state(self->chart, &tutti_squares_chart,
                                g_bytes_new(&self->state, sizeof self->state));
    self->showing = FALSE;
}

static void
fit_axis(Lesson *self)
{
    double low = INFINITY, high = -INFINITY, span, power;

    for (guint i = 0; i < 2 * self->state.n_samples; i++) {
        const TuttiHandSample *sample = &self->state.samples[i / 2];
        TuttiMoments moments =
            tutti_moments(i % 2 == 0 ? sample->actual : sample->predicted, sample->n_rows);

        low = fmin(low, moments.min);
        high = fmax(high, moments.max);
    }
    span = high > low ? high - low : fmax(fabs(high), 1);
    self->state.low = low - AXIS_MARGIN * span;
    self->state.high = high + AXIS_MARGIN * span;
    span = (self->state.high - self->state.low) / LEAST_STEPS;
    power = pow(10, floor(log10(span)));
    self->step = span >= 5 * power ? 5 * power : power;
}

static void
stop_training(Lesson *self)
{
    if (self->ticking != 0)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self->frame), self->ticking);
    self->ticking = 0;
}

/* `value` is the one that was changed, or NULL. */
static void
on_edited(gpointer data, double *value)
{
    Lesson *self = data;
    TuttiHandSample *sample = get_listed(self);

    stop_training(self);
    for (guint i = 0; self->state.learns_nothing && i < sample->n_rows; i++)
        if (value == &sample->predicted[i])
            tutti_hand_sample_predict_always(sample, *value);
    if (self->held == NULL)
        fit_axis(self);
    tutti_lesson_leave_preset(self->frame);
    show(self);
}

/* A press takes the nearer mark of the nearest row. The plot of the mean has no predictions. */
static void
on_stroke(gpointer data, TuttiStroke stroke, const TuttiSpot *spot)
{
    Lesson *self = data;

    if (stroke == TUTTI_STROKE_PRESS && !self->state.as_table) {
        TuttiHandSample *sample = &self->state.samples[MIN(spot->plot, self->state.n_samples - 1)];
        guint row = (guint)CLAMP(round(spot->x), 1, sample->n_rows) - 1;
        gboolean predicts =
            (spot->plot > 0 || self->state.n_samples > 1) &&
            fabs(spot->y - sample->predicted[row]) <= fabs(spot->y - sample->actual[row]);

        self->listed = sample - self->state.samples;
        self->held = predicts ? &sample->predicted[row] : &sample->actual[row];
        show(self);
    } else if (stroke == TUTTI_STROKE_DRAG && self->held != NULL) {
        *self->held =
            tutti_round_to_step(CLAMP(spot->y, self->state.low, self->state.high), self->step);
        on_edited(self, self->held);
    } else {
        self->held = NULL;
    }
}

static gboolean
train_on(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Lesson *self = data;

    if (gdk_frame_clock_get_frame_time(clock) < self->next_step)
        return G_SOURCE_CONTINUE;
    self->next_step = gdk_frame_clock_get_frame_time(clock) + TRAINING_STEP_US;
    if (!tutti_hand_sample_descend(get_listed(self)))
        self->ticking = 0;
    show(self);
    return self->ticking != 0;
}

static void
train(Lesson *self)
{
    stop_training(self);
    self->ticking = gtk_widget_add_tick_callback(GTK_WIDGET(self->frame), train_on, self, NULL);
}

static void
on_constant_toggled(Lesson *self)
{
    if (self->showing)
        return;
    self->state.learns_nothing = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->constant));
    on_edited(self, &get_listed(self)->predicted[0]);
}

static void
on_table_toggled(Lesson *self)
{
    self->state.as_table = !self->state.as_table;
    show(self);
}

/* A new row starts as a copy of the last. */
static void
on_rows_changed(Lesson *self)
{
    TuttiHandSample *sample = get_listed(self);
    guint n_rows = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->n_rows));

    if (self->showing)
        return;
    for (guint i = sample->n_rows; i < n_rows; i++) {
        sample->actual[i] = sample->actual[i - 1];
        sample->predicted[i] = sample->predicted[i - 1];
    }
    sample->n_rows = n_rows;
    on_edited(self, NULL);
}

static void
on_sample_chosen(Lesson *self)
{
    if (self->showing)
        return;
    self->listed = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->chooser)) == 1;
    show(self);
}

static void
load(gpointer data, guint preset)
{
    Lesson *self = data;

    stop_training(self);
    self->listed = 0;
    self->state.n_samples = presets[preset].examples[1] != NULL ? 2 : 1;
    self->state.learns_nothing = presets[preset].constant != 0;
    for (guint i = 0; i < self->state.n_samples; i++)
        self->state.samples[i] = tutti_hand_sample_of_example(presets[preset].examples[i]);
    if (self->state.learns_nothing)
        tutti_hand_sample_predict_always(get_listed(self), presets[preset].constant);
    fit_axis(self);
    show(self);
}

static void
fill_sheet(Lesson *self)
{
    const char *headings[] = {_("Row"),   _("Actual"), _("Predicted"),
                              _("Error"), _("Error²"), _("(Actual\n− mean)²")};
    const char *means[] = {_("Mean"), "", "", "", "", ""};

    for (int column = ROW; column <= SQUARED_DEVIATION; column++) {
        gtk_label_set_width_chars(
            tutti_worksheet_write(self->sheet, column, 0, headings[column], "caption-heading"),
            column >= ERROR ? FIGURE_CHARS : -1);
        tutti_worksheet_write(self->sheet, column, MEAN_ROW, means[column], "total");
    }
    tutti_worksheet_write(self->sheet, SQUARED_ERROR, MEAN_ROW + 1, "MSE", "caption-heading");
    tutti_worksheet_write(self->sheet, SQUARED_DEVIATION, MEAN_ROW + 1, _("Variance"),
                          "caption-heading");
    for (int row = 1; row < MEAN_ROW; row++) {
        tutti_worksheet_write(self->sheet, ROW, row, tutti_format_count(row).text, "dim-label");
        for (int column = ACTUAL; column <= PREDICTED; column++)
            tutti_widget_set_spoken_name(
                tutti_worksheet_put(self->sheet, column, row,
                                    tutti_number_field_new(on_edited, self)),
                column == ACTUAL ? _("Actual value of row %d") : _("Prediction for row %d"), row);
        for (int column = ERROR; column <= SQUARED_DEVIATION; column++)
            tutti_worksheet_write(self->sheet, column, row, "",
                                  column == SQUARED_ERROR ? "accent" : NULL);
    }
}

static GtkWidget *
add_control(Lesson *self, const char *label, GtkWidget *widget, const char *signal,
            void (*handler)(Lesson *))
{
    g_signal_connect_swapped(widget, signal, G_CALLBACK(handler), self);
    return tutti_lesson_add_control(self->frame, label, widget);
}

void
tutti_mean_lesson_fill(TuttiLesson *frame)
{
    Lesson *self = tutti_lesson_alloc(frame, sizeof *self);
    GtkWidget *chooser = gtk_drop_down_new(NULL, NULL);

    self->frame = frame;
    self->chart = tutti_lesson_add_chart(frame, NULL);
    tutti_chart_view_allow_edits(self->chart, on_stroke, self);
    self->sheet = tutti_worksheet_new(frame);
    fill_sheet(self);

    tutti_choices_show(chooser, (const char *[]){_("Apartments"), _("Bread"), NULL}, 0);
    self->chooser = add_control(self, _("Table"), chooser, "notify::selected", on_sample_chosen);
    self->n_rows =
        add_control(self, _("Number of rows"),
                    gtk_spin_button_new_with_range(LEAST_ROWS, TUTTI_SAMPLE_MOST_ROWS, 1),
                    "value-changed", on_rows_changed);
    add_control(self, NULL, gtk_check_button_new_with_label(_("Draw as a table")), "toggled",
                on_table_toggled);
    self->constant =
        add_control(self, NULL, gtk_check_button_new_with_label(_("One prediction for every row")),
                    "toggled", on_constant_toggled);
    self->train =
        add_control(self, NULL, gtk_button_new_with_label(_("Train the Model")), "clicked", train);
    gtk_widget_add_css_class(self->train, "suggested-action");
    tutti_lesson_add_hint(frame, _("Drag the dots and diamonds, or type in the table."));

    for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
        tutti_lesson_add_preset(frame, _(presets[i].title), load, self);
    tutti_lesson_choose_preset(frame, 0);
}
