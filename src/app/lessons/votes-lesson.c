#include "app/lessons/by-hand.h"
#include "app/lessons/number-field.h"
#include "app/lessons/worksheet.h"
#include "app/widgets/stock.h"
#include "charts/lessons/by-hand.h"

#include <glib/gi18n-lib.h>

#define LEAST 2
#define MOST_ROOMY 6
#define USUAL_ACCURACY 0.8
#define PROBABILITY_STEP 0.05
#define NUMBER_STEP 0.5
/* In letters, of up to four bytes each. */
#define LONGEST_NAME (TUTTI_POLL_NAME_BYTES / 4 - 1)

enum {
    MODEL,
    FIRST_GIVEN,
    TOTAL = FIRST_GIVEN + TUTTI_POLL_MOST_COLUMNS,
    ACCURACY
};

typedef struct {
    TuttiLesson *frame;
    TuttiChartView *chart;
    GtkGrid *sheet;
    GtkSpinButton *n_models, *n_classes;

    TuttiPoll poll;
    gboolean showing;
} Lesson;

static const struct {
    const char *title;
    const char *names[TUTTI_POLL_MOST_COLUMNS]; /* Where they are not just numbered. */
    TuttiPoll poll;
} presets[] = {
    {N_("Hard Against Soft"),
     .poll = {FALSE, 3, 3, .given = {{0.7, 0.2, 0.1}, {0.4, 0.3, 0.3}, {0, 0.9, 0.1}}}},
    {N_("A Weighted Vote"),
     {N_("male"), N_("female")},
     {FALSE, 3, 2, .given = {{0.7, 0.3}, {0.8, 0.2}, {0.1, 0.9}}, .accuracy = {0.4, 0.5, 0.95}}},
    {N_("Ten Hard Votes"),
     .poll =
         {FALSE, 10, 3,
          .given =
              {{1}, {1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}}}},
    {N_("A Tie"), .poll = {FALSE, 2, 2, .given = {{0.6, 0.4}, {0.1, 0.9}}}},
    {N_("Averaging Numbers"), .poll = {TRUE, 3, 2, .given = {{5.5, 5.5}, {5, 7}, {4.5, 4.5}}}},
};

static gboolean
is_cell_shown(gpointer data, int column, int row)
{
    const TuttiPoll *poll = &((Lesson *)data)->poll;

    return row <= (int)poll->n_models &&
           (column >= TOTAL ? !poll->of_numbers : column < FIRST_GIVEN + (int)poll->n_columns);
}

static void
show_model(Lesson *self, int model)
{
    TuttiPoll *poll = &self->poll;
    GtkWidget *total = gtk_grid_get_child_at(self->sheet, TOTAL, model + 1);
    double sum = tutti_poll_total(poll, model);

    for (int k = 0; k < TUTTI_POLL_MOST_COLUMNS; k++) {
        GtkWidget *field = gtk_grid_get_child_at(self->sheet, FIRST_GIVEN + k, model + 1);

        if (poll->of_numbers)
            tutti_number_field_bind(field, &poll->given[model][k], -TUTTI_FIELD_LARGEST,
                                    TUTTI_FIELD_LARGEST, NUMBER_STEP);
        else
            tutti_number_field_bind(field, &poll->given[model][k], 0, 1, PROBABILITY_STEP);
        tutti_widget_set_spoken_name(field, _("Model %1$s: %2$s"), tutti_poll_model_name(model),
                                     poll->names[k]);
    }
    tutti_number_field_bind(gtk_grid_get_child_at(self->sheet, ACCURACY, model + 1),
                            &poll->accuracy[model], 0, 1, PROBABILITY_STEP);
    gtk_label_set_text(GTK_LABEL(total), tutti_format_number(sum).text);
    gtk_widget_set_css_classes(total, sum == 1 ? (const char *[]){"dim-label", NULL}
                                               : (const char *[]){"warning", "heading", NULL});
}

static void
show(Lesson *self)
{
    self->showing = TRUE;
    for (int model = 0; model < TUTTI_POLL_MOST_MODELS; model++)
        show_model(self, model);
    tutti_widget_set_css_class(self->sheet, "roomy", self->poll.n_models <= MOST_ROOMY);
    tutti_worksheet_filter(self->sheet, is_cell_shown, self);
    gtk_spin_button_set_value(self->n_models, self->poll.n_models);
    gtk_spin_button_set_value(self->n_classes, self->poll.n_columns);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->n_classes)),
                           !self->poll.of_numbers);
    tutti_chart_view_show_state(self->chart, &tutti_poll_chart,
                                g_bytes_new(&self->poll, sizeof self->poll));
    self->showing = FALSE;
}

static void
on_edited(gpointer data, double *value)
{
    Lesson *self = data;

    tutti_lesson_leave_preset(self->frame);
    show(self);
}

static GtkEditable *
get_name_entry(Lesson *self, int column)
{
    return GTK_EDITABLE(gtk_grid_get_child_at(self->sheet, FIRST_GIVEN + column, 0));
}

/* A column without a name goes by its number. */
static void
read_names(Lesson *self)
{
    for (int k = 0; k < TUTTI_POLL_MOST_COLUMNS; k++) {
        char *name = self->poll.names[k];

        g_strlcpy(name, gtk_editable_get_text(get_name_entry(self, k)), TUTTI_POLL_NAME_BYTES);
        if (*g_strstrip(name) == '\0')
            g_snprintf(name, TUTTI_POLL_NAME_BYTES,
                       self->poll.of_numbers ? _("Case %d") : _("Class %d"), k + 1);
    }
}

static void
on_renamed(Lesson *self)
{
    if (self->showing)
        return;
    read_names(self);
    on_edited(self, NULL);
}

/* A new model starts as a copy of the last, and a new class with no probability. */
static void
on_resized(Lesson *self)
{
    TuttiPoll *poll = &self->poll;
    guint n_models = gtk_spin_button_get_value_as_int(self->n_models);

    if (self->showing)
        return;
    for (guint m = poll->n_models; m < n_models; m++) {
        memcpy(poll->given[m], poll->given[m - 1], sizeof poll->given[m]);
        poll->accuracy[m] = poll->accuracy[m - 1];
    }
    poll->n_models = n_models;
    poll->n_columns = gtk_spin_button_get_value_as_int(self->n_classes);
    on_edited(self, NULL);
}

static void
load(gpointer data, guint preset)
{
    Lesson *self = data;

    self->showing = TRUE;
    self->poll = presets[preset].poll;
    for (guint m = 0; m < self->poll.n_models; m++)
        if (self->poll.accuracy[m] == 0)
            self->poll.accuracy[m] = USUAL_ACCURACY;
    for (int k = 0; k < TUTTI_POLL_MOST_COLUMNS; k++)
        gtk_editable_set_text(get_name_entry(self, k),
                              presets[preset].names[k] != NULL ? _(presets[preset].names[k]) : "");
    read_names(self);
    for (int k = 0; k < TUTTI_POLL_MOST_COLUMNS; k++)
        gtk_editable_set_text(get_name_entry(self, k), self->poll.names[k]);
    show(self);
}

static void
fill_sheet(Lesson *self)
{
    tutti_worksheet_write(self->sheet, MODEL, 0, _("Model"), "caption-heading");
    gtk_label_set_width_chars(
        tutti_worksheet_write(self->sheet, TOTAL, 0, _("Sum"), "caption-heading"), 5);
    tutti_worksheet_write(self->sheet, ACCURACY, 0, _("Accuracy"), "caption-heading");
    for (int k = 0; k < TUTTI_POLL_MOST_COLUMNS; k++) {
        GtkWidget *name = g_object_new(GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6,
                                       "max-length", LONGEST_NAME, "xalign", 1.0, NULL);

        gtk_widget_add_css_class(name, "caption-heading");
        gtk_widget_add_css_class(name, "flat");
        tutti_widget_set_spoken_name(name, _("Name of column %d"), k + 1);
        g_signal_connect_swapped(name, "changed", G_CALLBACK(on_renamed), self);
        tutti_worksheet_put(self->sheet, FIRST_GIVEN + k, 0, name);
    }
    for (int row = 1; row <= TUTTI_POLL_MOST_MODELS; row++) {
        const char *model = tutti_poll_model_name(row - 1);

        tutti_worksheet_write(self->sheet, MODEL, row, model, "heading");
        for (int column = FIRST_GIVEN; column < TOTAL; column++)
            tutti_worksheet_put(self->sheet, column, row, tutti_number_field_new(on_edited, self));
        tutti_worksheet_write(self->sheet, TOTAL, row, "", NULL);
        tutti_widget_set_spoken_name(tutti_worksheet_put(self->sheet, ACCURACY, row,
                                                         tutti_number_field_new(on_edited, self)),
                                     _("Model %1$s: %2$s"), model, _("Accuracy"));
    }
}

static GtkSpinButton *
add_count(Lesson *self, const char *label, guint most)
{
    GtkWidget *count = gtk_spin_button_new_with_range(LEAST, most, 1);

    g_signal_connect_swapped(count, "value-changed", G_CALLBACK(on_resized), self);
    return tutti_lesson_add_control(self->frame, label, count);
}

void
tutti_votes_lesson_fill(TuttiLesson *frame)
{
    Lesson *self = tutti_lesson_alloc(frame, sizeof *self);

    self->frame = frame;
    self->sheet = tutti_worksheet_new(frame);
    self->chart = tutti_lesson_add_chart(frame, NULL);
    fill_sheet(self);
    self->n_models = add_count(self, _("Number of models"), TUTTI_POLL_MOST_MODELS);
    self->n_classes = add_count(self, _("Number of classes"), TUTTI_POLL_MOST_COLUMNS);
    tutti_lesson_add_hint(frame, _("Type in the table, or turn the wheel over a number."));
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
        tutti_lesson_add_preset(frame, _(presets[i].title), load, self);
    tutti_lesson_choose_preset(frame, 0);
}
