#include "app/widgets/wrap-box.h"

#define SPACING 10

struct _TuttiWrapBox {
    GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiWrapBox, tutti_wrap_box, GTK_TYPE_BOX)

/* The largest of the children's least sizes. */
static int
find_largest(GtkWidget *box, GtkOrientation orientation)
{
    int largest = 0;

    for (GtkWidget *child = gtk_widget_get_first_child(box); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        int least;

        gtk_widget_measure(child, orientation, -1, &least, NULL, NULL, NULL);
        largest = MAX(largest, least);
    }
    return largest;
}

/* Returns the height of all lines, and places the children if asked to. */
static int
lay_out(GtkWidget *box, int width, gboolean place)
{
    GtkAllocation area = {.height = find_largest(box, GTK_ORIENTATION_VERTICAL)};

    for (GtkWidget *child = gtk_widget_get_first_child(box); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_should_layout(child))
            continue;
        gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &area.width, NULL, NULL);
        area.width = MIN(area.width, width);
        if (area.x > 0 && area.width > 0 && area.x + area.width > width) {
            area.x = 0;
            area.y += area.height + SPACING;
        }
        if (place)
            gtk_widget_size_allocate(child, &area, -1);
        area.x += area.width + SPACING;
    }
    return area.y + area.height;
}

static GtkSizeRequestMode
get_request_mode(GtkWidget *box)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
        int *minimum_baseline, int *natural_baseline)
{
    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0
                              ? lay_out(box, for_size, FALSE)
                              : find_largest(box, orientation);
}

static void
allocate(GtkWidget *box, int width, int height, int baseline)
{
    lay_out(box, width, TRUE);
}

static void
tutti_wrap_box_class_init(TuttiWrapBoxClass *klass)
{
}

static void
tutti_wrap_box_init(TuttiWrapBox *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                  gtk_custom_layout_new(get_request_mode, measure, allocate));
}
