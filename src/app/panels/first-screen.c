#include "app/panels/first-screen.h"

#include "app/widgets/stock.h"

/* The padding above, and below enough of the next card to show that there is more. */
#define RESERVED_HEIGHT 44
/* A few bars would look lost in a tall window. */
#define MOST_STRETCH 120

struct _TuttiFirstScreen {
    AdwBin parent_instance;

    int room;
};

G_DEFINE_FINAL_TYPE(TuttiFirstScreen, tutti_first_screen, ADW_TYPE_BIN)

static GtkSizeRequestMode
get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure_child(GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum, int *natural,
              int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(adw_bin_get_child(ADW_BIN(bin)), orientation, for_size, minimum, natural,
                       NULL, NULL);
}

static void
allocate_child(GtkWidget *bin, int width, int height, int baseline)
{
    gtk_widget_allocate(adw_bin_get_child(ADW_BIN(bin)), width, height, baseline, NULL);
}

static void
measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
        int *minimum_baseline, int *natural_baseline)
{
    int stretch =
        gtk_widget_compute_expand(adw_bin_get_child(ADW_BIN(widget)), GTK_ORIENTATION_VERTICAL)
            ? MOST_STRETCH
            : 0;

    measure_child(widget, orientation, for_size, minimum, natural, NULL, NULL);
    if (orientation == GTK_ORIENTATION_VERTICAL)
        *minimum = *natural = CLAMP(TUTTI_FIRST_SCREEN(widget)->room, *minimum, *natural + stretch);
}

/* The room is passed on before the scrolled window is laid out, so no frame shows the old size. */
static void
allocate_sight(GtkWidget *sight, int width, int height, int baseline)
{
    TuttiFirstScreen *self = tutti_widget_find(sight, TUTTI_TYPE_FIRST_SCREEN);
    int minimum, natural;

    if (self->room != height - RESERVED_HEIGHT) {
        self->room = height - RESERVED_HEIGHT;
        gtk_widget_queue_resize(GTK_WIDGET(self));
        measure_child(sight, GTK_ORIENTATION_VERTICAL, width, &minimum, &natural, NULL, NULL);
    }
    allocate_child(sight, width, height, baseline);
}

void
tutti_first_screen_follow(AdwBin *sight)
{
    gtk_widget_set_layout_manager(
        GTK_WIDGET(sight), gtk_custom_layout_new(get_request_mode, measure_child, allocate_sight));
}

static void
tutti_first_screen_class_init(TuttiFirstScreenClass *klass)
{
}

static void
tutti_first_screen_init(TuttiFirstScreen *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                  gtk_custom_layout_new(get_request_mode, measure, allocate_child));
    gtk_widget_set_vexpand(GTK_WIDGET(self), FALSE);
}
