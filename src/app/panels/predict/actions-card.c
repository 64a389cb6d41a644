#include "app/panels/predict/actions-card.h"

#include "app/widgets/stock.h"
#include "engine/base/format.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

/* The lines of the grid. Each has a title and then two cells. */
enum {
    LINE_HEADING,
    LINE_POSITIVE,
    LINE_OTHER,
    LINE_SCORES,
};

struct _TuttiActionsCard {
    GtkGrid parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiActionsCard, tutti_actions_card, GTK_TYPE_GRID)

static void
add_label(TuttiActionsCard *self, int column, int line, int width, const char *text,
          const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "hexpand", column > 0, NULL);

    if (column == 0) {
        gtk_label_set_xalign(GTK_LABEL(label), 0);
        gtk_label_set_max_width_chars(GTK_LABEL(label), 10);
    }
    if (column == 0 && line != LINE_SCORES)
        g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 2, "width-chars", 10, NULL);
    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_justify(GTK_LABEL(label), column > 0 ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT);
    gtk_widget_add_css_class(label, style);
    gtk_grid_attach(GTK_GRID(self), label, column, line, width, 1);
}

/* Takes `text`. */
static void
show_text(TuttiActionsCard *self, int column, int line, char *text)
{
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(GTK_GRID(self), column, line)), text);
    g_free(text);
}

static void
show_count(TuttiActionsCard *self, int column, int line, const char *title, double count)
{
    show_text(self, column, line,
              g_strjoin("\n", tutti_format_count((guint64)count).text, title, NULL));
}

static char *
dup_scores(const TuttiComparison *comparison, TuttiActions actions)
{
    GString *text = g_string_new(NULL);

    for (TuttiMetric metric = TUTTI_METRIC_PRECISION; metric <= TUTTI_METRIC_RECALL; metric++) {
        double score = tutti_actions_score(actions, metric, (TuttiCosts){0});

        g_string_append_printf(text, "%s%s\u00a0%s", text->len > 0 ? " · " : "",
                               _(tutti_metric_info(metric)->title),
                               tutti_format_metric(comparison, metric, score).text);
    }
    return g_string_free(text, FALSE);
}

void
tutti_actions_card_show(TuttiActionsCard *self, const TuttiComparison *comparison,
                        TuttiActions actions)
{
    const TuttiTarget *target = comparison->target;
    guint positive = tutti_target_positive(target);

    show_text(self, 0, LINE_POSITIVE, g_strdup_printf(_("Is “%s”"), target->class_names[positive]));
    show_text(self, 0, LINE_OTHER, g_strdup_printf(_("Is “%s”"), target->class_names[!positive]));
    show_count(self, 1, LINE_POSITIVE, _("found"), actions.found);
    show_count(self, 2, LINE_POSITIVE, _("missed"), actions.missed);
    show_count(self, 1, LINE_OTHER, _("false alarms"), actions.false_alarms);
    show_count(self, 2, LINE_OTHER, _("rightly left"), actions.passed);
    show_text(self, 0, LINE_SCORES, dup_scores(comparison, actions));
}

static void
tutti_actions_card_class_init(TuttiActionsCardClass *klass)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "actionscard");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tutti_actions_card_init(TuttiActionsCard *self)
{
    g_object_set(self, "row-spacing", 4, "column-spacing", 4, "hexpand", FALSE, NULL);
    tutti_widget_set_spoken_name(self, "%s", _("Confusion matrix"));
    add_label(self, 1, LINE_HEADING, 1, _("Acted on"), "dim-label");
    add_label(self, 2, LINE_HEADING, 1, _("Not acted on"), "dim-label");
    for (int line = LINE_POSITIVE; line <= LINE_OTHER; line++) {
        add_label(self, 0, line, 1, NULL, "dim-label");
        for (int column = 1; column <= 2; column++)
            add_label(self, column, line, 1, NULL, column == line ? "right" : "wrong");
    }
    add_label(self, 0, LINE_SCORES, 3, NULL, "heading");
}
