#include "app/widgets/card-grid.h"

#define SPACING 18
#define NARROWEST_CARD 420

struct _TuttiCardGrid {
    GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiCardGrid, tutti_card_grid, GTK_TYPE_WIDGET)

static GtkWidget *
first_shown(GtkWidget *child)
{
    while (child != NULL && !gtk_widget_should_layout(child))
        child = gtk_widget_get_next_sibling(child);
    return child;
}

static int
least_width(GtkWidget *grid)
{
    int widest = 0;

    for (GtkWidget *child = gtk_widget_get_first_child(grid); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        int minimum;

        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
        widest = MAX(widest, minimum);
    }
    return widest;
}

static int
natural_height(GtkWidget *child, int width)
{
    int height = 0;

    if (child != NULL)
        gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
    return height;
}

/* Returns the height of all lines, and places the children if asked to. */
static int
lay_out(GtkWidget *grid, int width, gboolean place)
{
    int half = (width - SPACING) / 2;
    gboolean paired = half >= MAX(NARROWEST_CARD, least_width(grid));
    GtkWidget *left = first_shown(gtk_widget_get_first_child(grid));
    int y = 0;

    while (left != NULL) {
        GtkWidget *right = paired ? first_shown(gtk_widget_get_next_sibling(left)) : NULL;
        int each = right != NULL ? half : width;
        int height = MAX(natural_height(left, each), natural_height(right, each));

        if (place)
            gtk_widget_size_allocate(left, &(GtkAllocation){0, y, each, height}, -1);
        if (place && right != NULL)
            gtk_widget_size_allocate(right, &(GtkAllocation){width - each, y, each, height}, -1);
        y += height + SPACING;
        left = first_shown(gtk_widget_get_next_sibling(right != NULL ? right : left));
    }
    return MAX(y - SPACING, 0);
}

static void
tutti_card_grid_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        *minimum = least_width(widget);
    else
        *minimum = lay_out(widget, for_size >= 0 ? for_size : G_MAXSHORT, FALSE);
    *natural = *minimum;
}

static void
tutti_card_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    lay_out(widget, width, TRUE);
}

static GtkSizeRequestMode
tutti_card_grid_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tutti_card_grid_dispose(GObject *object)
{
    GtkWidget *child;

    while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL)
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(tutti_card_grid_parent_class)->dispose(object);
}

static void
tutti_card_grid_class_init(TuttiCardGridClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_card_grid_dispose;
    widget_class->measure = tutti_card_grid_measure;
    widget_class->size_allocate = tutti_card_grid_size_allocate;
    widget_class->get_request_mode = tutti_card_grid_get_request_mode;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tutti_card_grid_init(TuttiCardGrid *self)
{
}
