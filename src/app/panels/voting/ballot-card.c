#include "app/panels/voting/ballot-card.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/stock.h"
#include "app/widgets/swatch.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

#define MOST_CLASSES 3

/* The labels of one rule, from ballot-rule.ui. */
typedef struct {
    GtkWidget *root;
    TuttiSwatch *swatch;
    GtkLabel *title, *answer, *class_names[MOST_CLASSES], *sums[MOST_CLASSES];
} Rule;

struct _TuttiBallotCard {
    GtkBox parent_instance;

    GtkLabel *heading, *footnote;
    GtkBox *list;

    GArray *rules;
};

G_DEFINE_FINAL_TYPE(TuttiBallotCard, tutti_ballot_card, GTK_TYPE_BOX)

static void
add_rule(TuttiBallotCard *self)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(TUTTI_UI("ballot-rule.ui"));
    Rule rule = {GTK_WIDGET(gtk_builder_get_object(builder, "root")),
                 TUTTI_SWATCH(gtk_builder_get_object(builder, "swatch")),
                 GTK_LABEL(gtk_builder_get_object(builder, "title")),
                 GTK_LABEL(gtk_builder_get_object(builder, "answer"))};
    GtkGrid *lines = GTK_GRID(gtk_builder_get_object(builder, "lines"));

    for (int line = 0; line < MOST_CLASSES; line++) {
        rule.class_names[line] = GTK_LABEL(gtk_grid_get_child_at(lines, 0, line));
        rule.sums[line] = GTK_LABEL(gtk_grid_get_child_at(lines, 1, line));
    }
    gtk_box_append(self->list, tutti_amend(rule.root));
    g_array_append_val(self->rules, rule);
}

static char *
describe_answer(const TuttiBallot *ballot, const TuttiBallotRule *rule)
{
    const TuttiTarget *target = ballot->comparison->target;

    if (target->task == TUTTI_TASK_REGRESSION)
        return g_strdup(tutti_format_number(rule->value).text);

    /* Translators: the name of a class. */
    return g_strdup_printf(rule->tie ? _("“%s” wins a tie") : _("“%s” wins"),
                           target->class_names[rule->winner]);
}

static void
show_line(GtkLabel *label, const char *text, gboolean faint)
{
    gtk_label_set_text(label, text != NULL ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
    tutti_widget_set_css_class(label, "dim-label", faint);
}

/* For numbers `classes` is empty, and there is one line. */
static void
show_rule(const Rule *labels, const TuttiBallot *ballot, guint index, const GArray *classes)
{
    const TuttiBallotRule *rule = &ballot->rules[index];
    char **names = ballot->comparison->target->class_names;
    g_autofree char *answer = describe_answer(ballot, rule);

    tutti_swatch_set_entry(labels->swatch, rule->entry);
    gtk_label_set_text(labels->title, tutti_entry_title(rule->entry));
    gtk_widget_set_tooltip_text(GTK_WIDGET(labels->title), _(rule->entry->combiner->help));
    gtk_label_set_text(labels->answer, answer);
    for (guint line = 0; line < MOST_CLASSES; line++) {
        gboolean named = line < classes->len;
        guint k = named ? g_array_index(classes, guint, line) : 0;
        gboolean lost = named && (gint32)k != rule->winner;
        g_autofree char *sum =
            named || line == 0 ? tutti_ballot_dup_arithmetic(ballot, index, k) : NULL;

        /* Translators: the name of a class, before the sum of its votes. */
        g_autofree char *name = named ? g_strdup_printf(_("“%s”:"), names[k]) : NULL;

        show_line(labels->class_names[line], name, lost);
        show_line(labels->sums[line], sum, lost);
    }
}

void
tutti_ballot_card_show(TuttiBallotCard *self, const TuttiBallot *ballot, const char *row_name)
{
    const TuttiComparison *comparison = ballot->comparison;
    g_autoptr(GArray) classes = tutti_ballot_dup_classes(ballot, MOST_CLASSES);
    g_autofree char *heading = g_strdup_printf(_("The arithmetic of %s"), row_name);

    gtk_label_set_text(self->heading, heading);
    gtk_widget_set_visible(GTK_WIDGET(self->footnote), comparison->baseline != NULL);
    while (self->rules->len < ballot->n_rules)
        add_rule(self);
    for (guint i = 0; i < self->rules->len; i++) {
        const Rule *labels = &g_array_index(self->rules, Rule, i);

        gtk_widget_set_visible(labels->root, i < ballot->n_rules);
        if (i < ballot->n_rules)
            show_rule(labels, ballot, i, classes);
    }
}

static void
tutti_ballot_card_finalize(GObject *object)
{
    g_array_unref(TUTTI_BALLOT_CARD(object)->rules);
    G_OBJECT_CLASS(tutti_ballot_card_parent_class)->finalize(object);
}

static void
tutti_ballot_card_class_init(TuttiBallotCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = tutti_ballot_card_finalize;

    g_type_ensure(TUTTI_TYPE_SWATCH);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("ballot-card.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotCard, heading);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotCard, footnote);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotCard, list);
}

static void
tutti_ballot_card_init(TuttiBallotCard *self)
{
    self->rules = g_array_new(FALSE, FALSE, sizeof(Rule));
    tutti_widget_init_template(self);
}
