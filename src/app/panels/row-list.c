#include "app/panels/row-list.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/table-view.h"
#include "engine/inspect/boosting.h"
#include "present/changes.h"
#include "present/findings-ensembles.h"

#include <glib/gi18n-lib.h>

#define MOST_DISPUTED_ROWS 25
#define MOST_FEATURES 3

typedef enum {
    COLUMN_ROW,
    COLUMN_FIGURE,
    COLUMN_TRUTH,
    COLUMN_ANSWER,
    COLUMN_FIRST_FEATURE,
} Column;

typedef struct {
    gsize row;
    double truth, answer;
    TuttiFigure figure_text;
} Line;

typedef struct {
    TuttiStudy *study;
    guint round;
    TuttiJoin *join; /* Whose rows are listed. */
    GArray *lines;
    GArray *columns; /* int: those of the join's table that the top features come from. */
} Listing;

struct _TuttiRowList {
    GtkBox parent_instance;

    GtkLabel *title, *explanation;
    GtkWidget *show_in_data;
    TuttiTableView *table;

    TuttiSession *session;  /* The panel's, which outlives it. */
    const Listing *listing; /* The table's source owns it. */
};

G_DEFINE_FINAL_TYPE(TuttiRowList, tutti_row_list, GTK_TYPE_BOX)

static Listing *
listing_new(TuttiStudy *study, guint round, TuttiJoin *join)
{
    Listing self = {tutti_study_ref(study), round, tutti_join_ref(join),
                    g_array_new(FALSE, FALSE, sizeof(Line)),
                    g_array_new(FALSE, FALSE, sizeof(int))};

    for (guint i = 0; i < MIN(study->plan->train->n_features, MOST_FEATURES); i++) {
        const TuttiFeature *feature = &study->plan->train->features[study->features[i]];
        int column = tutti_table_find(join->table, feature->column);

        if (column >= 0 && feature->date_part <= TUTTI_DATE_DAYS)
            g_array_append_val(self.columns, column);
    }
    return g_memdup2(&self, sizeof self);
}

static void
listing_free(gpointer data)
{
    Listing *self = data;

    tutti_study_unref(self->study);
    tutti_join_unref(self->join);
    g_array_unref(self->lines);
    g_array_unref(self->columns);
    g_free(self);
}

static const TuttiColumn *
feature_column(const Listing *self, guint column)
{
    int index = g_array_index(self->columns, int, column - COLUMN_FIRST_FEATURE);

    return &self->join->table->columns[index];
}

static void
append_cell(gpointer data, gsize index, guint column, GString *out)
{
    const Listing *self = data;
    const Line *line = &g_array_index(self->lines, Line, index);
    g_autofree char *answer = NULL;

    if (column >= COLUMN_FIRST_FEATURE) {
        tutti_column_append_text(feature_column(self, column), line->row, out);
    } else if (column == COLUMN_ROW && self->join->id_column >= 0) {
        tutti_column_append_text(&self->join->table->columns[self->join->id_column], line->row,
                                 out);
    } else if (column == COLUMN_ROW) {
        g_string_append_printf(out, "%" G_GSIZE_FORMAT, line->row + 1);
    } else if (column == COLUMN_FIGURE) {
        g_string_append(out, line->figure_text.text);
    } else {
        answer = tutti_study_dup_answer(self->study,
                                        column == COLUMN_TRUTH ? line->truth : line->answer);
        g_string_append(out, answer);
    }
}

static const TuttiTableCells cells = {.cell = append_cell, .free_data = listing_free};

static gboolean
is_linked(const TuttiRowList *self)
{
    return self->listing->join == tutti_session_get_analysis(self->session)->join;
}

static void
show_listing(TuttiRowList *self, Listing *listing, const char *figure_title)
{
    TuttiTableSource *source = tutti_table_source_new(&cells, listing, listing->lines->len);
    gboolean of_numbers = listing->study->measure == TUTTI_MEASURE_MSE;

    tutti_table_source_add_column(source, tutti_row_heading(listing->join), NULL, TRUE);
    tutti_table_source_add_column(source, figure_title, NULL, TRUE);
    tutti_table_source_add_column(source, _("Actual"), NULL, of_numbers);
    tutti_table_source_add_column(source, _("Predicted"), NULL, of_numbers);
    for (guint i = 0; i < listing->columns->len; i++) {
        const TuttiColumn *column = feature_column(listing, COLUMN_FIRST_FEATURE + i);

        tutti_table_source_add_column(source, column->name, NULL,
                                      column->type == TUTTI_COLUMN_NUMBER);
    }
    self->listing = listing;
    g_object_set(self->table, "label", gtk_label_get_text(self->title), NULL);
    tutti_table_view_set_source(self->table, source);
}

static void
show_chosen_row(TuttiRowList *self)
{
    gssize row = tutti_session_get_view(self->session)->row, selected = -1;

    gtk_widget_set_visible(self->show_in_data, is_linked(self));
    if (!is_linked(self))
        return;
    for (guint i = 0; i < self->listing->lines->len; i++)
        if ((gssize)g_array_index(self->listing->lines, Line, i).row == row)
            selected = i;
    tutti_table_view_select(self->table, selected);
    gtk_widget_set_sensitive(self->show_in_data, row >= 0);
}

static gboolean
shows(const TuttiRowList *self, const TuttiStudy *study, guint round, const TuttiJoin *join)
{
    return self->listing != NULL && self->listing->study == study &&
           self->listing->round == round && self->listing->join == join;
}

static void
list_heaviest(TuttiRowList *self, Listing *listing)
{
    g_autoptr(GArray) heaviest = tutti_boosting_list_heaviest(listing->study, listing->round);

    for (guint i = 0; i < heaviest->len; i++) {
        TuttiHeavyRow heavy = g_array_index(heaviest, TuttiHeavyRow, i);
        Line line = {heavy.row, heavy.truth, heavy.answer, tutti_format_fixed(heavy.times_even, 2)};

        g_array_append_val(listing->lines, line);
    }
    gtk_label_set_text(self->title, _("Heaviest rows"));
    gtk_label_set_text(self->explanation,
                       _("A weight of 1 is an even share. Rows that stay heavy are hard cases, or "
                         "mistakes in the data."));
    show_listing(self, listing, _("Weight"));
}

void
tutti_row_list_show_heaviest(TuttiRowList *self, TuttiSession *session, TuttiStudy *study,
                             guint round)
{
    TuttiJoin *join = tutti_session_get_analysis(session)->training_join;

    self->session = session;
    if (!shows(self, study, round, join))
        list_heaviest(self, listing_new(study, round, join));
    show_chosen_row(self);
}

static void
list_disputed(TuttiRowList *self, Listing *listing)
{
    g_autoptr(GArray) disputed = tutti_bagging_list_disputed(listing->study, MOST_DISPUTED_ROWS);
    gboolean of_numbers = listing->study->measure == TUTTI_MEASURE_MSE;

    for (guint i = 0; i < disputed->len; i++) {
        TuttiSpread spread = g_array_index(disputed, TuttiSpread, i);
        Line line = {spread.row, spread.truth, spread.aggregate,
                     of_numbers ? tutti_format_number(spread.disagreement)
                                : tutti_format_percent(spread.disagreement)};

        g_array_append_val(listing->lines, line);
    }
    gtk_label_set_text(self->title, _("Held-out rows the members disagree on most"));
    gtk_label_set_text(self->explanation, _("Choose a row to see each member’s answer."));
    show_listing(self, listing, of_numbers ? _("Standard deviation") : _("Votes against"));
}

void
tutti_row_list_show_disputed(TuttiRowList *self, TuttiSession *session, TuttiStudy *study)
{
    TuttiJoin *join = tutti_session_get_analysis(session)->join;

    self->session = session;
    if (!shows(self, study, 0, join))
        list_disputed(self, listing_new(study, 0, join));
    show_chosen_row(self);
}

static void
on_row_chosen(TuttiRowList *self)
{
    gssize index = tutti_table_view_get_selected(self->table);

    if (index >= 0 && is_linked(self))
        tutti_session_choose_row(self->session,
                                 g_array_index(self->listing->lines, Line, index).row);
}

static void
on_show_in_data(TuttiRowList *self)
{
    tutti_session_choose_panel(self->session, "data");
}

static void
tutti_row_list_class_init(TuttiRowListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(TUTTI_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("row-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRowList, title);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowList, explanation);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowList, show_in_data);
    gtk_widget_class_bind_template_child(widget_class, TuttiRowList, table);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_show_in_data);
}

static void
tutti_row_list_init(TuttiRowList *self)
{
    tutti_widget_init_template(self);
}
