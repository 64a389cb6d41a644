#include "charts/kinds/diagnosis/tree-boxes.h"

#include "charts/kinds/diagnosis/kinds.h"
#include "charts/layers/tree.h"
#include "present/conditions.h"

#define MOST_LEVELS_IN_BOX 2
#define MOST_LEVELS_IN_TIP 12

typedef struct {
    TuttiChart *chart;
    const TuttiShownTree *shown;
    const TuttiTreeReading *reading;
    GArray *boxes, *path; /* The latter is empty without a row. */
    const char *toggled;  /* The key, and then each node's number, all followed by commas. */
    guint n_levels;
} Drawing;

static const char *
print_answer(const Drawing *self, const TuttiBranch *branch)
{
    const TuttiTreeReading *reading = self->reading;

    if (reading->tree->n_classes > 0)
        return reading->dataset->target->class_names[(guint)branch->answer];
    return tutti_chart_print(self->chart, "%s%s", reading->adds && branch->answer > 0 ? "+" : "",
                             tutti_format_number(branch->answer).text);
}

static const char *
print_rows(const Drawing *self, const TuttiBranch *branch)
{
    gsize n = (gsize)round(branch->n_rows);

    return tutti_chart_print(self->chart, g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", n),
                             tutti_format_count(n).text);
}

static const char *
print_question(const Drawing *self, const TuttiQuestion *question, guint most_levels)
{
    return tutti_chart_keep(
        self->chart, tutti_question_dup_words(question, self->reading->dataset, most_levels));
}

/* Whether the node is toggled. `next` is the list once it has been toggled again. */
static gboolean
find_toggle(const Drawing *self, guint32 node, const char **next)
{
    const char *item = tutti_chart_print(self->chart, ",%u,", node);
    const char *found = strstr(self->toggled, item);

    *next = found != NULL
                ? tutti_chart_print(self->chart, "%.*s%s", (int)(found + 1 - self->toggled),
                                    self->toggled, found + strlen(item))
                : tutti_chart_print(self->chart, "%s%s", self->toggled, item + 1);
    return found != NULL;
}

static gboolean
is_on_path(const Drawing *self, guint32 node, guint depth)
{
    return depth < self->path->len && g_array_index(self->path, guint32, depth) == node;
}

/* The way that the chosen row takes also tells its value. */
static const char *
print_edge(const Drawing *self, const TuttiQuestion *question, gboolean yes, gboolean is_taken)
{
    const TuttiFeature *feature = &self->shown->scored->features[question->feature];
    const char *answer = yes ? C_("a tree's branch", "yes") : C_("a tree's branch", "no");
    g_autofree char *value = NULL;

    if (is_taken) {
        value = tutti_feature_dup_value(feature, tutti_feature_at(feature, self->shown->view->row));
        return tutti_chart_print(self->chart, "%s (%s)", answer, value);
    }
    if (question->has_missing && question->missing_is_yes == yes)
        return yes ? _("yes, or missing") : _("no, or missing");
    return answer;
}

/* Returns whether it is unfolded. `question` is NULL for a leaf. */
static gboolean
word_box(const Drawing *self, guint32 node, const TuttiQuestion *question, TuttiTreeBox *box)
{
    TuttiChart *chart = self->chart;
    TuttiBranch branch = tutti_tree_read_branch(self->reading, node);
    gboolean of_classes = self->reading->tree->n_classes > 0;
    const char *answer = print_answer(self, &branch), *rows = print_rows(self, &branch);
    const char *counted = of_classes ? tutti_chart_print(chart, "%s · %s", rows,
                                                         tutti_format_percent(branch.share).text)
                                     : rows;

    box->heading = answer;
    box->detail = counted;
    box->brief = rows;
    box->tip = tutti_chart_print(chart, "%s\n%s", answer, counted);
    box->n_rows = branch.n_rows;
    box->group = of_classes ? (int)branch.answer : -1;
    box->level = of_classes ? pow(branch.share, 2) : branch.answer;
    if (question == NULL)
        return FALSE;
    box->is_question = TRUE;
    if (find_toggle(self, node, &box->toggled) != (box->depth < self->n_levels || box->is_marked)) {
        box->heading = print_question(self, question, MOST_LEVELS_IN_BOX);
        box->detail =
            self->reading->adds ? rows : tutti_chart_print(chart, "%s · %s", rows, answer);
    } else {
        /* Translators: under a folded branch of a tree; %s counts its questions. Keep it short. */
        box->folded =
            tutti_chart_print(chart, _("+%s more"), tutti_format_count(branch.n_questions).text);
    }
    box->tip = tutti_chart_print(chart, "%s\n%s\n%s",
                                 print_question(self, question, MOST_LEVELS_IN_TIP), box->tip,
                                 box->folded != NULL ? _("Click or press Enter to unfold")
                                                     : _("Click or press Enter to fold"));
    return box->folded == NULL;
}

static void
add_boxes(const Drawing *self)
{
    typedef struct {
        guint32 node;
        TuttiTreeBox box;
    } Waiting;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Waiting));

    g_array_append_vals(waiting, &(Waiting){0, {-1, .is_marked = is_on_path(self, 0, 0)}}, 1);
    while (waiting->len > 0) {
        Waiting own = g_array_index(waiting, Waiting, waiting->len - 1);
        gboolean is_leaf = tutti_tree_is_leaf(self->reading->tree, own.node), is_unfolded;
        g_auto(TuttiQuestion) question = {0};

        g_array_set_size(waiting, waiting->len - 1);
        if (!is_leaf)
            question = tutti_tree_read_question(self->reading, own.node, self->shown->scored);
        is_unfolded = word_box(self, own.node, is_leaf ? NULL : &question, &own.box);
        for (int yes = 0; is_unfolded && yes < 2; yes++) {
            Waiting child = {yes ? question.yes : question.no,
                             {(int)self->boxes->len, own.box.depth + 1}};

            child.box.is_marked = is_on_path(self, child.node, child.box.depth);
            child.box.edge = print_edge(self, &question, yes, child.box.is_marked);
            g_array_append_val(waiting, child);
        }
        g_array_append_val(self->boxes, own.box);
    }
}

/* Numbers are coloured by how far they lie from the root's, or from 0 where they are added. */
static void
scale_levels(const Drawing *self)
{
    TuttiTreeBox *boxes = (TuttiTreeBox *)self->boxes->data;
    double middle = self->reading->adds ? 0 : boxes->level, reach = G_MINDOUBLE;

    for (guint i = 0; i < self->boxes->len; i++)
        reach = fmax(reach, fabs(boxes[i].level - middle));
    for (guint i = 0; i < self->boxes->len; i++) {
        if (boxes[i].group < 0)
            boxes[i].level = (boxes[i].level - middle) / reach;
        if (isnan(boxes[i].level))
            boxes[i].level = 0;
    }
}

static char *
describe_tree(const Drawing *self)
{
    TuttiBranch root = tutti_tree_read_branch(self->reading, 0);
    g_auto(TuttiQuestion) first = {0};

    if (root.n_questions == 0)
        return g_strdup_printf(_("This tree asks nothing: it gives %s for every row."),
                               print_answer(self, &root));
    first = tutti_tree_read_question(self->reading, 0, self->shown->scored);
    if (root.n_questions == 1)
        return g_strdup_printf(_("This tree is a stump. It asks only “%s”"),
                               print_question(self, &first, MOST_LEVELS_IN_BOX));
    return g_strdup_printf(_("This tree has %1$s questions, up to %2$u deep.\nThe first is “%3$s”"),
                           tutti_format_count(root.n_questions).text, root.depth,
                           print_question(self, &first, MOST_LEVELS_IN_BOX));
}

static char *
describe_path(const Drawing *self, const char *row_name)
{
    guint n_questions = self->path->len - 1;
    TuttiBranch leaf =
        tutti_tree_read_branch(self->reading, g_array_index(self->path, guint32, n_questions));

    /* Translators: %2$s is such as “Row 7”, %3$s such as “12 rows”, and %4$s a class or a number.
     */
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE,
                    "%2$s is asked %1$u question, and joins %3$s in a leaf that gives %4$s.",
                    "%2$s is asked %1$u questions, and joins %3$s in a leaf that gives %4$s.",
                    n_questions),
        n_questions, row_name, print_rows(self, &leaf), print_answer(self, &leaf));
}

char *
tutti_chart_show_tree(TuttiChart *chart, const TuttiShownTree *shown, const char *row_name)
{
    const TuttiView *view = shown->view;
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(TuttiTreeBox));
    g_autoptr(GArray) path = view->row >= 0
                                 ? tutti_tree_read_path(shown->reading, shown->scored, view->row)
                                 : g_array_new(FALSE, FALSE, sizeof(guint32));
    const char *key = tutti_chart_print(chart, "%x/%u/%" G_GSSIZE_FORMAT ",",
                                        g_str_hash(shown->key), view->tree_levels, view->row);
    gboolean is_toggled = view->tree_toggled != NULL && g_str_has_prefix(view->tree_toggled, key);
    Drawing self = {chart,
                    shown,
                    shown->reading,
                    boxes,
                    path,
                    is_toggled ? view->tree_toggled : key,
                    view->tree_levels > 0 ? view->tree_levels : TUTTI_USUAL_TREE_LEVELS};

    add_boxes(&self);
    scale_levels(&self);
    tutti_chart_add_tree(
        chart, tutti_chart_keep(chart, g_memdup2(boxes->data, boxes->len * sizeof(TuttiTreeBox))),
        boxes->len);
    return view->row >= 0 ? describe_path(&self, row_name) : describe_tree(&self);
}
