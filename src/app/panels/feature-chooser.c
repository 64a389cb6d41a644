#include "app/panels/feature-chooser.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"

struct _TuttiFeatureChooser {
    GtkBox parent_instance;

    GtkDropDown *across, *up;
    GtkWidget *up_box;
    TuttiSession *session; /* NULL while the choosers are being set. */
    const char *x, *y;
};

G_DEFINE_FINAL_TYPE(TuttiFeatureChooser, tutti_feature_chooser, GTK_TYPE_BOX)

void
tutti_feature_chooser_show(TuttiFeatureChooser *self, TuttiSession *session,
                           const TuttiDataset *train, TuttiFeaturePair natural)
{
    const TuttiView *view = tutti_session_get_view(session);
    TuttiFeaturePair shown =
        tutti_slice_choose_features(train, natural, view->feature_x, view->feature_y);
    g_autofree const char **names = g_new0(const char *, train->n_features + 1);

    for (guint i = 0; i < train->n_features; i++)
        names[i] = train->features[i].name;
    self->session = NULL;
    tutti_choices_show(self->across, names, (int)shown.x);
    tutti_choices_show(self->up, names, (int)shown.y);
    gtk_widget_set_visible(self->up_box, shown.x != shown.y);
    self->x = g_intern_string(names[shown.x]);
    self->y = g_intern_string(names[shown.y]);
    self->session = session;
}

/* Both features are pinned, so that choosing one never moves the other; choosing the other's
 * feature swaps them. */
static void
on_chosen(TuttiFeatureChooser *self, GParamSpec *pspec, GtkDropDown *chooser)
{
    const char *chosen = g_intern_string(tutti_choices_get_label(chooser));
    TuttiView view;

    if (self->session == NULL)
        return;
    view = *tutti_session_get_view(self->session);
    if (chooser == self->across) {
        view.feature_x = chosen;
        view.feature_y = chosen == self->y ? self->x : self->y;
    } else {
        view.feature_x = chosen == self->x ? self->y : self->x;
        view.feature_y = chosen;
    }
    tutti_session_set_view(self->session, &view);
}

static void
tutti_feature_chooser_class_init(TuttiFeatureChooserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("feature-chooser.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiFeatureChooser, across);
    gtk_widget_class_bind_template_child(widget_class, TuttiFeatureChooser, up);
    gtk_widget_class_bind_template_child(widget_class, TuttiFeatureChooser, up_box);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void
tutti_feature_chooser_init(TuttiFeatureChooser *self)
{
    tutti_widget_init_template(self);
}
