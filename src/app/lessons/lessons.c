#include "app/lessons/lessons.h"

#include "app/core/ui.h"
#include "app/lessons/by-hand.h"
#include "app/lessons/trained.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"

#include <glib/gi18n-lib.h>

static const TuttiLessonKind kinds[] = {
    {"mean",
     N_("Mean and R²"),
     N_("Drag points, and see what a model must beat."),
     "tutti-baseline-symbolic",
     {{tutti_mean_lesson_fill}}},
    /* Translators: the title of a lesson. Leave out the bar and what is before it. */
    {"votes",
     N_("lesson|Votes"),
     N_("Count hard, soft and weighted votes by hand."),
     "tutti-voting-symbolic",
     {{tutti_votes_lesson_fill, N_("One Vote")}, {tutti_voters_lesson_fill, N_("Many Voters")}}},
    {"playground",
     N_("Playground"),
     N_("Draw points, and watch three models vote."),
     "tutti-playground-symbolic",
     {{tutti_playground_lesson_fill}}},
    {"bagging-boosting",
     N_("Bagging and Boosting"),
     N_("Step through both, and see what each one cuts."),
     "tutti-bagging-symbolic",
     {{tutti_five_rows_lesson_fill}}},
    {NULL},
};

struct _TuttiLessons {
    GtkBox parent_instance;

    GtkMenuButton *menu_button;
    AdwViewStack *stack; /* For each lesson, a GtkStack of its views. */
};

G_DEFINE_FINAL_TYPE(TuttiLessons, tutti_lessons, GTK_TYPE_BOX)

const TuttiLessonKind *
tutti_lesson_kinds(void)
{
    return kinds;
}

static void
fill_once(GtkStack *views, const TuttiLessonKind *kind)
{
    if (gtk_stack_get_visible_child(views) != NULL)
        return;
    for (guint i = 0; i < TUTTI_LESSON_MOST_VIEWS && kind->views[i].fill != NULL; i++) {
        TuttiLesson *frame = g_object_new(TUTTI_TYPE_LESSON, NULL);
        GtkStackPage *page = gtk_stack_add_child(views, GTK_WIDGET(frame));

        kind->views[i].fill(frame);
        if (kind->views[i].title != NULL) {
            gtk_stack_page_set_title(page, Q_(kind->views[i].title));
            tutti_lesson_offer_views(frame, views);
        }
    }
}

void
tutti_lessons_show(TuttiLessons *self, const char *id)
{
    if (adw_view_stack_get_child_by_name(self->stack, id) != NULL)
        adw_view_stack_set_visible_child_name(self->stack, id);
}

TuttiLesson *
tutti_lessons_get_current(TuttiLessons *self)
{
    return TUTTI_LESSON(
        gtk_stack_get_visible_child(GTK_STACK(adw_view_stack_get_visible_child(self->stack))));
}

static void
lift_toasts(GtkWidget *self)
{
    tutti_widget_set_css_class(gtk_widget_get_ancestor(self, ADW_TYPE_TOAST_OVERLAY), "teaching",
                               gtk_widget_get_mapped(self));
}

static gboolean
swallow(GtkWidget *widget, GVariant *arguments, gpointer data)
{
    return TRUE;
}

static void
tutti_lessons_class_init(TuttiLessonsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("lessons.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiLessons, menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiLessons, stack);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK,
                                        "win.leave-lessons", NULL);

    /* These must not undo a step of the work that is out of sight. */
    gtk_widget_class_add_binding(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, swallow, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                 swallow, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_y, GDK_CONTROL_MASK, swallow, NULL);
}

static void
tutti_lessons_init(TuttiLessons *self)
{
    tutti_widget_init_template(self);
    g_signal_connect_after(self, "map", G_CALLBACK(lift_toasts), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(lift_toasts), NULL);
    for (const TuttiLessonKind *kind = kinds; kind->id != NULL; kind++) {
        GtkWidget *views = gtk_stack_new();

        g_signal_connect(views, "map", G_CALLBACK(fill_once), (gpointer)kind);
        adw_view_stack_add_titled_with_icon(self->stack, views, kind->id, Q_(kind->title),
                                            kind->icon);
    }
}

TuttiLessons *
tutti_lessons_new(GMenuModel *main_menu)
{
    TuttiLessons *self = g_object_new(TUTTI_TYPE_LESSONS, NULL);

    gtk_menu_button_set_menu_model(self->menu_button, main_menu);
    return self;
}
