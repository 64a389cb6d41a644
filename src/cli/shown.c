#include "cli/shown.h"

#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "cli/options.h"
#include "engine/import/join/naming.h"
#include "engine/inspect/tree-reading.h"
#include "engine/inspect/varied-settings.h"

static gboolean
fail_without_model(const char *name, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no model “%s”."), name);
}

static gboolean
choose_member(const char *name, const TuttiAnalysis *analysis, TuttiView *view, GError **error)
{
    g_autoptr(GPtrArray) names = tutti_analysis_list_names(analysis);
    gboolean may_exist = g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL) ||
                         tutti_member_name_is_reserved(name);

    view->all_members = !may_exist;
    view->applied = view->member = may_exist ? g_intern_string(name) : NULL;
    return may_exist || g_str_equal(name, "all") || fail_without_model(name, error);
}

static gboolean
choose_ensemble(const char *name, const TuttiAnalysis *analysis, TuttiView *view, GError **error)
{
    GPtrArray *recipes = analysis->settings->recipes;
    const TuttiTrained *file = tutti_analysis_find_trained(analysis, name);
    TuttiFamily family = file != NULL ? file->recipe->learner->family : TUTTI_FAMILY_SINGLE;
    guint place;

    if (tutti_recipes_find(recipes, name, &place))
        family = tutti_recipe_family(recipes->pdata[place]);
    if (family == TUTTI_FAMILY_SINGLE)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("No boosted or bagged member is called “%s”."), name);
    *(family == TUTTI_FAMILY_BOOSTED ? &view->boosted : &view->bagged) = g_intern_string(name);
    return TRUE;
}

static gboolean
choose_column(const char *name, const TuttiTable *table, TuttiView *view, GError **error)
{
    view->column = g_intern_string(tutti_option_column(table, name, error));
    return view->column != NULL;
}

static gboolean
choose_features(const TuttiShown *self, const TuttiAnalysis *analysis, TuttiView *view,
                GError **error)
{
    g_autoptr(GPtrArray) wanted = tutti_option_items((char *[]){self->features, NULL});
    const TuttiDataset *dataset = analysis->plan != NULL ? analysis->plan->train : NULL;
    const char **axes[] = {&view->feature_x, &view->feature_y};

    if (wanted->len > G_N_ELEMENTS(axes))
        return tutti_option_fail("--features", self->features, "X[,Y]", error);
    for (guint i = 0; i < wanted->len; i++) {
        *axes[i] = NULL;
        for (guint f = 0; dataset != NULL && f < dataset->n_features; f++)
            if (g_ascii_strcasecmp(dataset->features[f].name, wanted->pdata[i]) == 0)
                *axes[i] = g_intern_string(dataset->features[f].name);
        if (*axes[i] == NULL)
            return tutti_fail(error, TUTTI_ERROR_INPUT, _("There is no feature “%s”."),
                              (const char *)wanted->pdata[i]);
    }
    return TRUE;
}

gboolean
tutti_shown_apply(const TuttiShown *self, const TuttiAnalysis *analysis, TuttiView *view,
                  GError **error)
{
    const TuttiTable *table = analysis->join->table;
    guint64 row = view->row + 1, round = view->round, tree = view->tree, levels = view->tree_levels;

    if (!tutti_option_count("--row", self->row, 1, table->n_rows, &row, error) ||
        !tutti_option_count("--round", self->round, 1, G_MAXINT, &round, error) ||
        !tutti_option_count("--tree", self->tree, 1, G_MAXINT, &tree, error) ||
        !tutti_option_count("--levels", self->levels, 1, TUTTI_MOST_TREE_LEVELS, &levels, error))
        return FALSE;
    view->row = (gssize)row - 1;
    view->round = round;
    view->tree = tree;
    view->tree_levels = levels;
    if (self->setting != NULL)
        view->setting = g_intern_string(self->setting);
    return tutti_option_number("--constant", self->constant, &view->constant, error) &&
           (self->member == NULL || choose_member(self->member, analysis, view, error)) &&
           (self->ensemble == NULL || choose_ensemble(self->ensemble, analysis, view, error)) &&
           (self->column == NULL || choose_column(self->column, table, view, error)) &&
           choose_features(self, analysis, view, error);
}

/* Boosting may stop early, so only its study knows the last round. */
static gboolean
check_round(const char *round, const TuttiTrained *boosted, const TuttiRun *run, GError **error)
{
    const TuttiStudy *study = tutti_trained_measure_study(boosted, run, error);
    guint64 unused;

    return study != NULL &&
           tutti_option_count("--round", round, 1, MAX(study->n_steps, 1), &unused, error);
}

static gboolean
check_tree(const char *tree, const TuttiAnalysis *analysis, const TuttiView *view,
           const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_trained(analysis, view, tutti_trained_has_trees);
    g_autoptr(TuttiModel) model = NULL;
    guint64 unused;

    if (trained == NULL)
        return TRUE;
    model = tutti_trained_keep_fold_model(trained, tutti_view_split(analysis, view), run, error);
    return model != NULL &&
           tutti_option_count("--tree", tree, 1, MAX(tutti_model_count_trees(model), 1), &unused,
                              error);
}

static gboolean
check_setting(const TuttiAnalysis *analysis, const TuttiView *view, GError **error)
{
    const TuttiTrained *trained = tutti_view_trained(analysis, view, tutti_trained_can_vary);
    g_autoptr(GString) known = g_string_new(NULL);
    g_autoptr(GArray) settings = NULL;

    if (trained == NULL)
        return TRUE;
    settings = tutti_recipe_list_varied(trained->recipe, trained->plan->train->target->task);
    for (guint i = 0; i < settings->len; i++) {
        const char *id = g_array_index(settings, TuttiVaried, i).id;

        if (g_ascii_strcasecmp(id, view->setting) == 0)
            return TRUE;
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", id);
    }
    return tutti_fail(error, TUTTI_ERROR_USAGE,
                      _("“%1$s” has no setting “%2$s”. Its settings are: %3$s."),
                      trained->recipe->name, view->setting, known->str);
}

gboolean
tutti_shown_check(const TuttiShown *self, const TuttiAnalysis *analysis, const TuttiView *view,
                  const TuttiRun *run, GError **error)
{
    const TuttiTrained *boosted = tutti_view_boosted(analysis, view);

    if (self->round != NULL && boosted != NULL && !check_round(self->round, boosted, run, error))
        return FALSE;
    if ((self->tree != NULL && !check_tree(self->tree, analysis, view, run, error)) ||
        (self->setting != NULL && !check_setting(analysis, view, error)))
        return FALSE;
    return self->member == NULL || g_str_equal(self->member, "all") ||
           tutti_comparison_find(analysis->comparison, self->member) != NULL ||
           fail_without_model(self->member, error);
}
