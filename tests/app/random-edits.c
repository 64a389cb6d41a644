#include "random-edits.h"

#include "engine/analysis/changes/change.h"
#include "engine/analysis/deciding.h"
#include "engine/analysis/edits-new-rows.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/log-target.h"
#include "engine/analysis/placement.h"
#include "engine/analysis/reload.h"
#include "support/support.h"

#define N_ROWS 60
#define PICK(edit, ...)                                                                            \
    ((const char *[]){__VA_ARGS__})[below(edit, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))]

typedef struct {
    TuttiSettings *settings;
    const TuttiAnalysis *shown;
    GRand *random;
} Edit;

static guint
below(const Edit *self, guint limit)
{
    return (guint)g_rand_int_range(self->random, 0, (gint32)limit);
}

static TuttiTable *
data_new(const char *name, guint32 seed)
{
    g_autoptr(GString) text = g_string_new("id,a,b,shop,size,price,weight,sold\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    for (int row = 0; row < N_ROWS; row++) {
        int a = g_rand_int_range(random, 0, 100), b = g_rand_int_range(random, 0, 100);
        int noise = g_rand_int_range(random, 0, 60);

        g_string_append_printf(text, "r%d,%d,%d,s%d,%s,%d.5,%d.25,%s\n", row, a, b, row % 10,
                               (const char *[]){"small", "middle", "large"}[(b + noise) / 54],
                               2 * a + b + noise, a + 3 * noise, a + noise > 80 ? "yes" : "no");
    }
    return support_read_text(name, text->str);
}

/* Two models' predictions of the present target: the truth of other rows. */
static TuttiTable *
outputs_new(const Edit *self, const char *name)
{
    const TuttiJoin *join = self->shown->training_join;
    g_autoptr(GString) text = g_string_new("id,pred_one,pred_two\n");

    for (gsize row = 0; row < N_ROWS; row++) {
        g_string_append_printf(text, "r%d", (int)row);
        for (int model = 0; model < 2; model++)
            tutti_column_append_text(&join->table->columns[join->target_column],
                                     below(self, join->table->n_rows),
                                     g_string_append_c(text, ','));
        g_string_append_c(text, '\n');
    }
    return support_read_text(name, text->str);
}

static TuttiRecipe *
recipe_new(const char *id)
{
    return tutti_recipe_new(tutti_learner_find(id, NULL), NULL);
}

static const char *
any_member(const Edit *self)
{
    const GPtrArray *members = self->shown->members;

    return members->len > 0 ? ((TuttiMember *)members->pdata[below(self, members->len)])->name : "";
}

static void
edit_target(const Edit *self)
{
    tutti_edit_target(self->settings, PICK(self, "size", "price", "weight", "sold", "absent"),
                      TUTTI_TASK_GUESS, NULL);
}

static void
edit_task(const Edit *self)
{
    tutti_edit_task(self->settings,
                    below(self, 2) ? TUTTI_TASK_REGRESSION : TUTTI_TASK_CLASSIFICATION, NULL);
}

static void
edit_scoring(const Edit *self)
{
    if (below(self, 3) == 0)
        tutti_edit_positive_class(self->settings, PICK(self, "no", "yes", NULL));
    else
        tutti_edit_metric(self->settings, PICK(self, "mae", "r2", "log_loss", "auc", NULL));
}

static void
edit_feature(const Edit *self)
{
    tutti_edit_feature(self->settings, PICK(self, "a", "b", "shop"), below(self, 2));
}

static void
edit_validation(const Edit *self)
{
    TuttiValidation kind = below(self, TUTTI_VALIDATION_ORDERED + 1);

    tutti_edit_test(self->settings, NULL);
    tutti_edit_validation(self->settings, kind, kind == TUTTI_VALIDATION_GROUPED ? "shop" : NULL);
}

static void
edit_folds(const Edit *self)
{
    tutti_edit_folds(self->settings, 2 + below(self, 3));
    tutti_edit_seed(self->settings, below(self, 3));
}

static void
edit_recipes(const Edit *self)
{
    g_autoptr(GPtrArray) recipes = tutti_recipes_copy(self->settings->recipes);
    g_autoptr(TuttiRecipe) added = recipe_new(PICK(self, "linear", "tree", "bayes", "adaboost"));
    guint index;

    if (tutti_recipes_find(recipes, "tree", &index))
        tutti_recipe_set(recipes->pdata[index], "depth", PICK(self, "1", "2", "3"), NULL);
    tutti_edit_set_recipes(self->settings, recipes);
    tutti_edit_add_recipe(self->settings, added);
}

static void
edit_bias_variance(const Edit *self)
{
    g_autoptr(GPtrArray) recipes =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);

    g_ptr_array_add(recipes, recipe_new(PICK(self, "linear", "tree")));
    tutti_edit_bias_variance_recipes(self->settings, recipes);
    tutti_edit_bias_variance(self->settings, below(self, 2));
}

static void
edit_remove(const Edit *self)
{
    if (self->shown->members->len > 0)
        tutti_edit_remove_member(self->settings, self->shown,
                                 below(self, self->shown->members->len));
}

static void
edit_votes(const Edit *self)
{
    if (below(self, 2))
        tutti_edit_voting(self->settings, any_member(self), below(self, 3) == 0);
    else
        tutti_edit_weight(self->settings, any_member(self), 1 + below(self, 5));
}

static void
edit_data(const Edit *self)
{
    g_autoptr(TuttiTable) table = data_new("shops.csv", below(self, 1000));
    guint way = below(self, 3);

    if (way == 0)
        tutti_edit_data(self->settings, table);
    else if (way == 1)
        tutti_edit_replace_sheet(self->settings, table->dialect.sheet, table);
    else
        tutti_edit_reload(self->settings, self->shown, self->settings->data, table);
}

static void
edit_test(const Edit *self)
{
    g_autoptr(TuttiTable) table = data_new("later.csv", below(self, 1000));

    tutti_edit_validation(self->settings, TUTTI_VALIDATION_AUTO, NULL);
    tutti_edit_test(self->settings, table);
}

static void
edit_outputs(const Edit *self)
{
    g_autoptr(TuttiTable) table = outputs_new(self, "guesses.csv");
    g_autoptr(GPtrArray) files =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);

    tutti_outputs_list_add(files, table, NULL);
    if (self->settings->outputs->len > 0)
        tutti_edit_set_roles(self->settings,
                             ((TuttiOutputs *)self->settings->outputs->pdata[0])->table, NULL);
    else if (below(self, 2))
        tutti_edit_add_outputs(self->settings, table, NULL);
    else
        tutti_edit_place_files(self->settings, NULL, files);
}

static void
edit_condition(const Edit *self)
{
    tutti_edit_condition(self->settings, &(TuttiFilter){(char *)PICK(self, "a", "b"), TUTTI_AT_MOST,
                                                        (char *)PICK(self, "90", "95")});
}

static void
edit_rows(const Edit *self)
{
    guint32 row = below(self, N_ROWS);

    tutti_edit_rows(self->settings, FALSE, &row, 1, TRUE);
}

static void
edit_cell(const Edit *self)
{
    tutti_edit_cell(self->settings, FALSE, below(self, N_ROWS), PICK(self, "a", "price"), "77");
}

static void
edit_take_back(const Edit *self)
{
    const GPtrArray *changes = self->settings->changes;

    if (changes->len > 0)
        tutti_edit_take_back(self->settings, changes->pdata[below(self, changes->len)]);
}

static void
edit_costs(const Edit *self)
{
    tutti_edit_target(self->settings, "sold", TUTTI_TASK_CLASSIFICATION, NULL);
    tutti_edit_costs(self->settings, (TuttiCosts){1 + below(self, 9), 1});
}

static void
edit_cut(const Edit *self)
{
    if (below(self, 2))
        tutti_edit_threshold(self->settings, 0.1 * (1 + below(self, 8)));
    else
        tutti_edit_capacity(self->settings, below(self, 20));
}

static void
edit_calibrated(const Edit *self)
{
    tutti_edit_calibrated(self->settings, any_member(self), below(self, 4) > 0);
}

static void
edit_new_rows(const Edit *self)
{
    g_autoptr(TuttiTable) table = data_new("next.csv", below(self, 1000));
    g_autoptr(TuttiTable) guesses = outputs_new(self, "next-guesses.csv");
    g_autoptr(GPtrArray) files =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);

    tutti_outputs_list_add(files, guesses, NULL);
    tutti_edit_new_rows(self->settings, table);
    tutti_edit_new_outputs(self->settings, files);
}

static void
edit_model_file(const Edit *self)
{
    g_autofree char *path = support_scratch_file(
        "stump.txt",
        "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nlabel_index=0\n"
        "max_feature_idx=1\nobjective=regression\nfeature_names=a b\n"
        "feature_infos=[0:99] [0:99]\n\nTree=0\nnum_leaves=2\nnum_cat=0\nsplit_feature=0\n"
        "split_gain=1\nthreshold=50\ndecision_type=2\nleft_child=-1\nright_child=-2\n"
        "leaf_value=130 230\nleaf_weight=500 500\nleaf_count=500 500\ninternal_value=0\n"
        "internal_weight=1000\ninternal_count=1000\nis_linear=0\nshrinkage=1\n\n\nend of trees\n");

    if (tutti_edit_remove_model_file(self->settings, "stump"))
        return;
    tutti_edit_target(self->settings, "price", TUTTI_TASK_REGRESSION, NULL);
    g_assert_true(tutti_edit_open_models(self->settings, path, NULL, NULL));
    tutti_edit_model_choices(self->settings, self->settings->model_files->pdata[0]);
}

static void
edit_log_target(const Edit *self)
{
    tutti_edit_target(self->settings, "weight", TUTTI_TASK_REGRESSION, NULL);
    tutti_edit_log_twins(self->settings, below(self, 4) > 0);
}

static void
edit_horizon(const Edit *self)
{
    tutti_edit_target(self->settings, "price", TUTTI_TASK_REGRESSION, NULL);
    tutti_edit_test(self->settings, NULL);
    tutti_edit_validation(self->settings, TUTTI_VALIDATION_ORDERED, NULL);
    tutti_edit_horizon(self->settings, below(self, 3));
}

static void (*const kinds[])(const Edit *) = {
    edit_target,  edit_task,          edit_scoring,  edit_feature,    edit_validation, edit_folds,
    edit_recipes, edit_bias_variance, edit_remove,   edit_votes,      edit_data,       edit_test,
    edit_outputs, edit_condition,     edit_rows,     edit_cell,       edit_take_back,  edit_costs,
    edit_cut,     edit_calibrated,    edit_new_rows, edit_model_file, edit_log_target, edit_horizon,
};

TuttiSettings *
random_edits_first_settings(void)
{
    TuttiSettings *settings = tutti_settings_new();

    settings->data = data_new("shops.csv", 1);
    tutti_edit_target(settings, "sold", TUTTI_TASK_GUESS, NULL);
    for (const char *const *id = (const char *[]){"bayes", "tree", "linear", NULL}; *id != NULL;
         id++)
        g_ptr_array_add(settings->recipes, recipe_new(*id));
    return settings;
}

guint
random_edits_count(void)
{
    return G_N_ELEMENTS(kinds);
}

void
random_edits_make(guint kind, TuttiSettings *settings, const TuttiAnalysis *shown, GRand *random)
{
    kinds[kind](&(Edit){settings, shown, random});
}
