#include "app/panels/predict/policy-card.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/typed-number.h"
#include "engine/analysis/deciding.h"
#include "present/findings-deciding.h"

#include <glib/gi18n-lib.h>

struct _TuttiPolicyCard {
    GtkGrid parent_instance;

    GtkEntry *miss, *false_alarm, *capacity, *threshold;
    GtkLabel *problem;

    TuttiSession *session;
    TuttiActionPolicy shown;
    gboolean showing;
};

G_DEFINE_FINAL_TYPE(TuttiPolicyCard, tutti_policy_card, GTK_TYPE_GRID)

/* NaN where the text is no number. */
static double
read_entry(GtkEntry *entry, double when_empty)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));

    return *text != '\0' ? tutti_typed_number(text) : when_empty;
}

static gboolean
is_empty(GtkEntry *entry)
{
    return isinf(read_entry(entry, INFINITY));
}

/* A NULL `entry` says that all is well. */
static void
show_problem(TuttiPolicyCard *self, GtkEntry *entry, const char *problem)
{
    GtkEntry *entries[] = {self->miss, self->false_alarm, self->capacity, self->threshold};

    for (guint i = 0; i < G_N_ELEMENTS(entries); i++) {
        tutti_widget_set_css_class(entries[i], "error", entries[i] == entry);
        tutti_widget_set_description(entries[i], entries[i] == entry ? problem : "");
    }
    gtk_label_set_text(self->problem, problem);
    gtk_widget_set_visible(GTK_WIDGET(self->problem), entry != NULL);
}

/* Leaves alone a text that says the same, such as one that is being typed. NaN is no text. */
static void
show_number(GtkEntry *entry, double value, double when_empty)
{
    if (isnan(value) || read_entry(entry, when_empty) != value)
        gtk_editable_set_text(GTK_EDITABLE(entry), tutti_format_exact(value).text);
}

void
tutti_policy_card_show(TuttiPolicyCard *self, TuttiSession *session, double threshold,
                       guint64 n_acted)
{
    const TuttiActionPolicy *policy = &tutti_session_get_settings(session)->policy;
    gboolean has_costs = policy->costs.miss > 0;

    self->session = session;
    gtk_entry_set_placeholder_text(self->threshold, tutti_format_threshold(threshold).text);
    gtk_entry_set_placeholder_text(self->capacity, tutti_format_count(n_acted).text);
    gtk_entry_set_placeholder_text(self->miss, has_costs ? "1" : "");
    gtk_entry_set_placeholder_text(self->false_alarm, "1");
    if (tutti_policy_equal(policy, &self->shown))
        return;
    self->shown = *policy;
    self->showing = TRUE;
    show_number(self->miss, has_costs ? policy->costs.miss : NAN, NAN);
    show_number(self->false_alarm, has_costs ? policy->costs.false_alarm : NAN, 1);
    show_number(self->capacity, policy->cut == TUTTI_CUT_CAPACITY ? (double)policy->capacity : NAN,
                NAN);
    show_number(self->threshold, policy->cut == TUTTI_CUT_THRESHOLD ? policy->threshold : NAN, NAN);
    show_problem(self, NULL, "");
    self->showing = FALSE;
}

/* Each of these three returns what is wrong with the text, or else makes its edit. */
static const char *
edit_costs(TuttiPolicyCard *self, TuttiSettings *settings)
{
    TuttiCosts costs = {read_entry(self->miss, 1), read_entry(self->false_alarm, 1)};

    if (!tutti_cost_is_sound(costs.miss) || !tutti_cost_is_sound(costs.false_alarm))
        return _("Type a cost above 0.");
    tutti_edit_costs(settings,
                     is_empty(self->miss) && is_empty(self->false_alarm) ? (TuttiCosts){0} : costs);
    return NULL;
}

static const char *
edit_capacity(TuttiPolicyCard *self, TuttiSettings *settings)
{
    double n_rows = read_entry(self->capacity, 0);

    if (!is_empty(self->capacity) &&
        !(n_rows >= 1 && n_rows <= G_MAXUINT32 && n_rows == floor(n_rows)))
        return _("Type a whole number of rows.");
    tutti_edit_capacity(settings, (guint64)n_rows);
    return NULL;
}

static const char *
edit_threshold(TuttiPolicyCard *self, TuttiSettings *settings)
{
    double threshold = read_entry(self->threshold, 0);

    if (!(threshold >= 0 && threshold <= 1))
        return _("Type a probability from 0 to 1.");
    if (is_empty(self->threshold))
        tutti_edit_capacity(settings, 0);
    else
        tutti_edit_threshold(settings, threshold);
    return NULL;
}

static void
on_typed(TuttiPolicyCard *self, GtkEntry *entry)
{
    if (self->showing || self->session == NULL)
        return;

    g_autoptr(TuttiSettings) settings = tutti_session_edit(self->session);
    const char *problem = entry == self->capacity    ? edit_capacity(self, settings)
                          : entry == self->threshold ? edit_threshold(self, settings)
                                                     : edit_costs(self, settings);

    show_problem(self, problem != NULL ? entry : NULL, problem != NULL ? problem : "");
    if (problem != NULL || tutti_policy_equal(&settings->policy, &self->shown))
        return;

    /* The latest of the three ways to choose replaces the others. */
    self->showing = TRUE;
    if (entry != self->capacity)
        show_number(self->capacity, NAN, NAN);
    if (entry != self->threshold)
        show_number(self->threshold, NAN, NAN);
    self->showing = FALSE;
    self->shown = settings->policy;
    tutti_session_submit_live(self->session, g_steal_pointer(&settings));
}

static gboolean
tutti_policy_card_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(TUTTI_POLICY_CARD(widget)->miss));
}

static void
tutti_policy_card_class_init(TuttiPolicyCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    widget_class->grab_focus = tutti_policy_card_grab_focus;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("policy-card.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiPolicyCard, miss);
    gtk_widget_class_bind_template_child(widget_class, TuttiPolicyCard, false_alarm);
    gtk_widget_class_bind_template_child(widget_class, TuttiPolicyCard, capacity);
    gtk_widget_class_bind_template_child(widget_class, TuttiPolicyCard, threshold);
    gtk_widget_class_bind_template_child(widget_class, TuttiPolicyCard, problem);
    gtk_widget_class_bind_template_callback(widget_class, on_typed);
}

static void
tutti_policy_card_init(TuttiPolicyCard *self)
{
    tutti_widget_init_template(self);
}
