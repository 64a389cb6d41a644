#include "app/lessons/worksheet.h"

#include "app/widgets/amend.h"

GtkGrid *
tutti_worksheet_new(TuttiLesson *frame)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL);
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", grid, NULL);
    GtkWidget *card =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "hexpand",
                     FALSE, "propagate-natural-width", TRUE, "child", viewport, NULL);

    gtk_widget_add_css_class(card, "card");
    gtk_widget_add_css_class(grid, "sheet");
    tutti_lesson_add_to_stage(frame, card);
    return GTK_GRID(grid);
}

gpointer
tutti_worksheet_put(GtkGrid *sheet, int column, int row, gpointer widget)
{
    gtk_grid_attach(sheet, tutti_amend(widget), column, row, 1, 1);
    return widget;
}

GtkLabel *
tutti_worksheet_write(GtkGrid *sheet, int column, int row, const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "justify",
                                    GTK_JUSTIFY_RIGHT, NULL);

    if (style != NULL)
        gtk_widget_add_css_class(label, style);
    return tutti_worksheet_put(sheet, column, row, label);
}

void
tutti_worksheet_filter(GtkGrid *sheet, gboolean (*is_shown)(gpointer data, int column, int row),
                       gpointer data)
{
    for (GtkWidget *cell = gtk_widget_get_first_child(GTK_WIDGET(sheet)); cell != NULL;
         cell = gtk_widget_get_next_sibling(cell)) {
        int column, row;

        gtk_grid_query_child(sheet, cell, &column, &row, NULL, NULL);
        gtk_widget_set_visible(cell, is_shown(data, column, row));
    }
}
