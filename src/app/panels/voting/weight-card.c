#include "app/panels/voting/weight-card.h"

#include "app/core/ui.h"
#include "app/panels/voting/weight-row.h"
#include "app/widgets/amend.h"
#include "app/widgets/wheel.h"
#include "engine/analysis/edits.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

/* More sliders than this scroll, and leave room for the arithmetic. */
#define MOST_IN_SIGHT 6

struct _TuttiWeightCard {
    GtkBox parent_instance;

    GtkScrolledWindow *scroller;
    GtkBox *rows;
    GtkLabel *result;

    TuttiSession *session;
};

G_DEFINE_FINAL_TYPE(TuttiWeightCard, tutti_weight_card, GTK_TYPE_BOX)

static const TuttiComparison *
comparison_of(TuttiWeightCard *self)
{
    return tutti_session_get_analysis(self->session)->comparison;
}

static const char *
voter_name(const TuttiComparison *comparison, guint index)
{
    return ((const TuttiEntry *)comparison->voters->pdata[index])->member->name;
}

/* The rows are kept and filled anew, so that a slider survives the results of its own drag. */
static void
show_rows(TuttiWeightCard *self)
{
    const TuttiComparison *comparison = comparison_of(self);
    const TuttiSettings *settings = tutti_session_get_settings(self->session);
    GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows));
    double largest = 0;

    for (guint i = 0; i < comparison->voters->len; i++)
        largest = MAX(largest, tutti_settings_get_weight(settings, voter_name(comparison, i)));
    for (guint i = 0; i < comparison->voters->len; i++) {
        if (row == NULL) {
            row = tutti_weight_row_new(self->session);
            gtk_box_append(self->rows, row);
        }
        tutti_weight_row_show(TUTTI_WEIGHT_ROW(row), comparison->voters->pdata[i], largest);
        row = gtk_widget_get_next_sibling(row);
    }
    for (GtkWidget *next; row != NULL; row = next) {
        next = gtk_widget_get_next_sibling(row);
        gtk_box_remove(self->rows, row);
    }
}

static char *
describe_result(const TuttiComparison *comparison)
{
    const TuttiEntry *manual = tutti_comparison_find(comparison, "manual");

    if (manual == NULL)
        return g_strdup(_("Move a slider to add a mix of your own."));
    if (comparison->baseline == NULL)
        return g_strdup(_("Your mix is among the rules, and can be exported like them."));

    /* Translators: a metric, such as “Accuracy”, then a score. */
    return g_strdup_printf(_("%1$s with these weights: %2$s"),
                           _(tutti_metric_info(comparison->metric)->title),
                           tutti_format_score(comparison, manual, comparison->metric).text);
}

void
tutti_weight_card_show(TuttiWeightCard *self, TuttiSession *session)
{
    g_autofree char *result = NULL;

    self->session = session;
    result = describe_result(comparison_of(self));
    show_rows(self);
    gtk_scrolled_window_set_policy(
        self->scroller, GTK_POLICY_NEVER,
        comparison_of(self)->voters->len > MOST_IN_SIGHT ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER);
    gtk_label_set_text(self->result, result);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "weights.copy-blend",
                                  tutti_comparison_find(comparison_of(self), "fitted-blend") !=
                                      NULL);
}

/* NULL makes them equal. */
static void
set_weights(TuttiWeightCard *self, const double *weights)
{
    const TuttiComparison *comparison = comparison_of(self);
    TuttiSettings *settings = tutti_session_edit(self->session);

    for (guint i = 0; i < comparison->voters->len; i++)
        tutti_edit_weight(settings, voter_name(comparison, i), weights != NULL ? weights[i] : 1);
    tutti_session_submit(self->session, settings);
    tutti_weights_show_arithmetic(self->session);
    show_rows(self);
}

static void
copy_blend(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiWeightCard *self = TUTTI_WEIGHT_CARD(widget);

    set_weights(self, tutti_comparison_find(comparison_of(self), "fitted-blend")->weights);
}

static void
make_equal(GtkWidget *widget, const char *action, GVariant *parameter)
{
    set_weights(TUTTI_WEIGHT_CARD(widget), NULL);
}

static void
tutti_weight_card_class_init(TuttiWeightCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("weight-card.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightCard, rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, TuttiWeightCard, result);
    gtk_widget_class_install_action(widget_class, "weights.copy-blend", NULL, copy_blend);
    gtk_widget_class_install_action(widget_class, "weights.make-equal", NULL, make_equal);
}

static void
tutti_weight_card_init(TuttiWeightCard *self)
{
    tutti_widget_init_template(self);
    tutti_pass_wheel_on(GTK_WIDGET(self->rows));
}
