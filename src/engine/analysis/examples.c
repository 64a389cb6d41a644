#include "engine/analysis/examples.h"

#include "engine/analysis/edits.h"
#include "engine/base/error.h"
#include "engine/table/read.h"

#include <glib/gi18n-lib.h>

static const TuttiExample examples[] = {
    {.id = "cars",
     .title = N_("Fuel Economy"),
     .summary = N_("Five models against guessing the mean. Data: Ramos and Donoho."),
     .panel = "baseline",
     .data = "cars.csv",
     .target = "miles_per_gallon",
     .learners = "linear,tree,forest,adaboost,lgbm"},
    {.id = "penguins",
     .title = N_("Penguin Species"),
     .summary = N_("Watch AdaBoost shift its weights. Data: Gorman, Palmer Station."),
     .panel = "boosting",
     .data = "penguins.csv",
     .target = "species",
     .learners = "bayes,tree,forest,adaboost,lgbm"},
    {.id = "penguin-predictions",
     .title = N_("Four Models Vote"),
     .summary = N_("Imported predictions of each penguin’s sex, combined by every rule."),
     .panel = "voting",
     .outputs = "penguin-predictions.csv",
     .target = "sex"},
    {.id = "apartments",
     .title = N_("Same MSE: Apartments"),
     .summary = N_("An MSE of 2,500 is excellent where prices vary widely."),
     .worked = TRUE,
     .panel = "baseline",
     .outputs = "apartments.csv",
     .target = "price_thousand_dollars",
     .task = TUTTI_TASK_REGRESSION},
    {.id = "bread",
     .title = N_("Same MSE: Bread"),
     .summary = N_("The same MSE of 2,500 is worse than guessing the mean."),
     .worked = TRUE,
     .panel = "baseline",
     .outputs = "bread.csv",
     .target = "price_cents",
     .task = TUTTI_TASK_REGRESSION},
    {.id = "mean-baseline",
     .title = N_("R² by Hand"),
     .summary = N_("A variance of 10 and an MSE of 2 make an R² of 0.8."),
     .worked = TRUE,
     .panel = "baseline",
     .outputs = "my-model.csv",
     .target = "actual",
     .task = TUTTI_TASK_REGRESSION},
    {.id = "constant",
     .title = N_("A Constant Target"),
     .summary = N_("With no variance there is an MSE but no R²."),
     .worked = TRUE,
     .panel = "baseline",
     .outputs = "any-model.csv",
     .target = "actual",
     .task = TUTTI_TASK_REGRESSION},
    {.id = "hard-vote",
     .title = N_("Ten Hard Votes"),
     .summary = N_("Three classes get 2, 5 and 3 votes."),
     .worked = TRUE,
     .panel = "voting",
     .outputs = "hard-vote.csv",
     .target = "actual",
     .task = TUTTI_TASK_CLASSIFICATION},
    {.id = "soft-vote",
     .title = N_("Hard Against Soft"),
     .summary = N_("One sure model outweighs two unsure ones."),
     .worked = TRUE,
     .panel = "voting",
     .outputs = "soft-vote.csv",
     .target = "actual",
     .task = TUTTI_TASK_CLASSIFICATION},
    {.id = "weighted-vote",
     .title = N_("A Weighted Vote"),
     .summary = N_("Accuracies of 0.4, 0.5 and 0.95 overturn the soft vote on the first row."),
     .worked = TRUE,
     .panel = "voting",
     .outputs = "weighted-vote.csv",
     .target = "actual",
     .task = TUTTI_TASK_CLASSIFICATION,
     .weights = "A=0.4,B=0.5,C=0.95"},
    {.id = "average",
     .title = N_("Averaging Numbers"),
     .summary = N_("The average and the median of three predictions."),
     .worked = TRUE,
     .panel = "voting",
     .outputs = "average.csv",
     .target = "actual",
     .task = TUTTI_TASK_REGRESSION},
    {NULL},
};

const TuttiExample *
tutti_examples(void)
{
    return examples;
}

const TuttiExample *
tutti_example_find(const char *id, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);

    for (const TuttiExample *example = examples; example->id != NULL; example++) {
        if (g_ascii_strcasecmp(example->id, id) == 0)
            return example;
        g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", example->id);
    }
    tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no example “%1$s”. The examples are: %2$s."),
               id, ids->str);
    return NULL;
}

static TuttiTable *
read_resource(const char *name, const TuttiRun *run, GError **error)
{
    g_autofree char *path = g_strconcat("/org/tutti/Tutti/examples/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

    return bytes != NULL ? tutti_table_read_bytes(name, bytes, NULL, run, error) : NULL;
}

static GStrv
split_list(const char *list)
{
    return g_strsplit_set(list != NULL ? list : "", ",=", -1);
}

TuttiSettings *
tutti_example_load(const TuttiExample *self, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiTable) table =
        read_resource(self->data != NULL ? self->data : self->outputs, run, error);
    g_auto(GStrv) learners = split_list(self->learners);
    g_auto(GStrv) weights = split_list(self->weights);
    TuttiSettings *settings;

    if (table == NULL)
        return NULL;
    settings = tutti_settings_new();
    if (self->data != NULL)
        settings->data = tutti_table_ref(table);
    else
        g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
    settings->target = g_strdup(self->target);
    settings->task = self->task;
    for (char **id = learners; *id != NULL; id++)
        g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find(*id, NULL), NULL));
    for (char **pair = weights; *pair != NULL; pair += 2)
        tutti_edit_weight(settings, pair[0], g_ascii_strtod(pair[1], NULL));
    return settings;
}
