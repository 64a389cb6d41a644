#include "present/round-story.h"

#include "engine/inspect/boosting.h"
#include "engine/table/summary.h"
#include "present/findings-ensembles.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#define MOST_LISTED_LEVELS 4

static TuttiFigure
format_value(const TuttiFeature *feature, double value)
{
    return feature->date_part == TUTTI_DATE_DAYS
               ? tutti_format_date(floor(value) * (G_TIME_SPAN_DAY / (double)G_TIME_SPAN_SECOND))
               : tutti_format_significant(value, 6);
}

static char *
ask_about_category(const TuttiFeature *feature, const gint32 *codes, guint n_codes)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint n_listed = n_codes > MOST_LISTED_LEVELS ? MOST_LISTED_LEVELS - 1 : n_codes;

    if (n_codes == 1)
        /* Translators: a tree's question about a column, as in: Is island “Dream”? */
        return g_strdup_printf(_("Is %1$s “%2$s”?"), feature->name, feature->levels[codes[0]]);
    if (n_codes == 2)
        return g_strdup_printf(_("Is %1$s either “%2$s” or “%3$s”?"), feature->name,
                               feature->levels[codes[0]], feature->levels[codes[1]]);
    for (guint i = 0; i < n_listed; i++)
        g_string_append_printf(list, "%s“%s”", i > 0 ? ", " : "", feature->levels[codes[i]]);
    if (n_codes == n_listed)
        /* Translators: a column's name, then a list of its values. */
        return g_strdup_printf(_("Is %1$s one of %2$s?"), feature->name, list->str);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Is %1$s one of %2$s and %3$u other?",
                                       "Is %1$s one of %2$s and %3$u others?", n_codes - n_listed),
                           feature->name, list->str, n_codes - n_listed);
}

/* Asks for the side of the first split that missing values do not take, so that “if not” covers
 * them, and tells whether that is the right-hand one. */
static char *
ask_first(const TuttiStudy *study, const TuttiTree *tree, gboolean *is_right)
{
    const TuttiEnsemble *ensemble = &study->boosting->boosted->ensemble;
    TuttiRule rule = tutti_ensemble_rule(ensemble, tree, 0);
    const TuttiFeature *feature = &study->plan->train->features[rule.feature];
    g_autoptr(GArray) levels = tutti_ensemble_list_levels(ensemble, tree, 0);

    *is_right = !rule.missing_right;
    if (levels->len > 0)
        return ask_about_category(feature, (const gint32 *)levels->data, levels->len);
    if (rule.is_category || !isfinite(rule.threshold))
        /* Translators: whether a row has a value in this column. */
        return g_strdup_printf(_("Is %s known?"), feature->name);
    /* XGBoost asks “below 3?”, which is held as “up to 2.9999999?” and must not be rounded to 3. */
    if (study->plan->is_for_file &&
        (float)rule.threshold < (float)nextafter(rule.threshold, INFINITY))
        return g_strdup_printf(*is_right ? _("Is %1$s ≥ %2$s?") : _("Is %1$s < %2$s?"),
                               feature->name, format_value(feature, rule.threshold).text);
    return g_strdup_printf(*is_right ? _("Is %1$s > %2$s?") : _("Is %1$s ≤ %2$s?"), feature->name,
                           format_value(feature, rule.threshold).text);
}

static char *
leaf_answer(const TuttiStudy *study, const TuttiTree *tree, guint32 node)
{
    TuttiLeafValue leaf = tree->leaves[tutti_tree_leaf_at(tree, node)];

    return tutti_study_dup_answer(study, tree->n_classes > 0 ? leaf.top_class : leaf.value);
}

/* The sentence that follows the first question. */
static char *
tell_answers(const TuttiStudy *study, const TuttiTree *tree, gboolean is_right)
{
    guint n_leaves = tutti_tree_n_leaves(tree);
    g_autofree char *yes = NULL, *no = NULL;

    if (n_leaves > 2)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "That is the first question of a tree with %u leaf.",
                        "That is the first question of a tree with %u leaves.", n_leaves),
            n_leaves);
    yes = leaf_answer(study, tree, tree->nodes[0].left + is_right);
    no = leaf_answer(study, tree, tree->nodes[0].left + !is_right);
    if (!tutti_boosting_reweights(study))
        return g_strdup_printf(_("If so, the tree adds %1$s; if not, %2$s."), yes, no);
    if (tree->n_classes == 0)
        return g_strdup_printf(_("If so, the tree predicts %1$s; if not, %2$s."), yes, no);
    if (g_str_equal(yes, no))
        return g_strdup_printf(_("Either way, the tree says “%s”."), yes);
    return g_strdup_printf(_("If so, the tree says “%1$s”; if not, “%2$s”."), yes, no);
}

static char *
tell_rule(const TuttiStudy *study, const TuttiRound *round)
{
    const TuttiTree *tree = round->trees;
    guint n_trees = study->boosting->boosted->n_trees;
    g_autofree char *question = NULL, *answers = NULL;
    gboolean is_right;

    if (n_trees > 1)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u tree, one for each class, learns the residuals.",
                        "%u trees, one for each class, learn the residuals.", n_trees),
            n_trees);
    if (tutti_tree_is_leaf(tree, 0)) {
        answers = leaf_answer(study, tree, 0);
        return g_strdup_printf(_("No split helps, so every row gets %s."), answers);
    }
    question = ask_first(study, tree, &is_right);
    answers = tell_answers(study, tree, is_right);
    return g_strjoin(" ", question, answers, NULL);
}

static char *
alpha_formula(const TuttiBoosted *boosted, const TuttiRound *round)
{
    TuttiFigure error = tutti_format_number(round->error);
    g_autoptr(GString) formula = g_string_new(NULL);

    g_string_printf(formula, "ln((1 − %s) / %s)", error.text, error.text);
    if (boosted->scheme == TUTTI_SCHEME_SAMME && boosted->n_present > 2) {
        g_string_append_printf(formula, " + ln(%u − 1)", boosted->n_present);
        if (boosted->rate != 1)
            g_string_append_c(g_string_prepend_c(formula, '('), ')');
    }
    if (boosted->rate != 1)
        g_string_prepend(g_string_prepend(formula, " × "), tutti_format_number(boosted->rate).text);
    return g_strdup_printf("α = %s = %s", formula->str, tutti_format_number(round->alpha).text);
}

static void
tell_adaboost(TuttiRoundStory *self, const TuttiBoosted *boosted, const TuttiRound *round)
{
    TuttiFigure factor = tutti_format_significant(exp(round->alpha), 3);

    if (round->error < DBL_MIN || tutti_boosting_kept_weak_round(boosted)) {
        self->formula = g_strdup_printf("α = %s", tutti_format_number(round->alpha).text);
        self->effect = g_strdup(
            round->error < DBL_MIN
                ? _("It makes no error, so it is kept as it is and boosting stops.")
                : _("Its weighted error is too large to go on, but one tree is better than none."));
        return;
    }
    self->formula = alpha_formula(boosted, round);
    self->effect = g_strdup_printf(
        boosted->scheme == TUTTI_SCHEME_SAMME
            ? _("It is wrong on %1$s of the weight, which earns its vote the weight α. The rows it "
                "got wrong now weigh exp(α) = %2$s times as much.")
            : _("Its weighted error is %1$s of its largest, which earns it the weight α. The row "
                "it missed most now weighs exp(α) = %2$s times as much against one it hit."),
        tutti_format_percent(round->error).text, factor.text);
}

static void
tell_gradient(TuttiRoundStory *self, const TuttiStudy *study, guint round)
{
    gboolean is_held_out = !tutti_study_has_curve(study, TUTTI_CURVE_TRAINING);
    const double *errors = study->curves[is_held_out ? TUTTI_CURVE_HELD_OUT : TUTTI_CURVE_TRAINING];
    TuttiFigure now = tutti_study_format_error(study, errors[round - 1]);
    TuttiFigure rate = tutti_format_number(study->boosting->boosted->rate);

    if (round == 1) {
        self->formula = g_strdup_printf(_("Round 1 = baseline + %s × correction"), rate.text);
        self->effect =
            g_strdup_printf(is_held_out ? _("The held-out error after this round is %s.")
                                        : _("The training error after this round is %s."),
                            now.text);
        return;
    }
    self->formula = g_strdup_printf(_("Round %1$u = round %2$u + %3$s × correction"), round,
                                    round - 1, rate.text);
    self->effect =
        g_strdup_printf(is_held_out ? _("This round takes the held-out error from %1$s to %2$s.")
                                    : _("This round takes the training error from %1$s to %2$s."),
                        tutti_study_format_error(study, errors[round - 2]).text, now.text);
}

TuttiRoundStory
tutti_round_story(const TuttiStudy *study, guint round)
{
    const TuttiBoosted *boosted = study->boosting->boosted;
    TuttiRoundStory self = {NULL};

    g_return_val_if_fail(round >= 1 && round <= study->n_steps, self);

    self.rule = tell_rule(study, &boosted->rounds[round - 1]);
    if (tutti_boosting_reweights(study))
        tell_adaboost(&self, boosted, &boosted->rounds[round - 1]);
    else
        tell_gradient(&self, study, round);
    return self;
}

void
tutti_round_story_clear(TuttiRoundStory *self)
{
    g_free(self->rule);
    g_free(self->formula);
    g_free(self->effect);
}
