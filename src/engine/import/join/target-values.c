#include "engine/import/join/target-values.h"

#include "engine/import/roles/model-columns.h"
#include "engine/import/roles/question.h"
#include "engine/import/roles/readings.h"
#include "engine/import/roles/target-column.h"
#include "engine/import/roles/truth-column.h"
#include "engine/table/twins.h"

/* Outputs with ids may be for a test file, which has no truth at all. So it takes this many points
 * to be their target. */
#define LEAST_POINTS 2

#define NEARLY_THE_SAME 0.85
#define MOST_PREDICTIONS 8

/* Class numbers fit the words that they stand for, though only the dataset's likeliest target is
 * given that benefit. */
static gboolean
numbers_labels(const TuttiSketch *prediction, const TuttiSketch *truth)
{
    return truth->labels != NULL && prediction->labels == NULL && prediction->whole &&
           prediction->min == 0 && prediction->max == truth->n_labels - 1.0;
}

/* The one column of `data` that the file repeats, as tools do the target; else -1. */
static int
find_only_twin(const TuttiTable *data, const TuttiMapping *mapping)
{
    g_autofree int *twins = tutti_find_twins(mapping->table, data);
    int only = -1, n_twins = 0;

    for (guint i = 0; i < mapping->table->n_columns; i++)
        if (twins[i] >= 0 && (int)i != mapping->id && mapping->table->columns[i].named && ++n_twins)
            only = twins[i];
    return n_twins == 1 ? only : -1;
}

static gboolean
has_named_model(const TuttiMapping *mapping)
{
    for (guint i = 0; i < mapping->table->n_columns; i++)
        if (mapping->roles[i].role >= TUTTI_ROLE_PREDICTION &&
            mapping->names[i].kind != TUTTI_NAME_UNKNOWN)
            return TRUE;
    return FALSE;
}

/* A truth that is named stands for the file. One that is only guessed may be just another model,
 * and so may any column where no model is named. */
static GArray *
sketch_predictions(const TuttiMapping *mapping)
{
    GArray *sketches = g_array_new(FALSE, FALSE, sizeof(TuttiSketch));

    if (mapping->truth >= 0)
        g_array_append_val(sketches, mapping->sketches[mapping->truth]);
    for (guint m = 0; m < MIN(mapping->models->len, MOST_PREDICTIONS) &&
                      (mapping->truth < 0 || mapping->sign < TUTTI_SIGN_NAME);
         m++) {
        TuttiSketch sketch = tutti_model_sketch(mapping, mapping->models->pdata[m]);

        g_array_append_val(sketches, sketch);
    }
    for (guint i = 0; mapping->sign < TUTTI_SIGN_NAME && i < mapping->table->n_columns &&
                      sketches->len < MOST_PREDICTIONS && !has_named_model(mapping);
         i++)
        if (tutti_mapping_is_open(mapping, i))
            g_array_append_val(sketches, mapping->sketches[i]);
    return sketches;
}

/* By the mean over the predictions, one that does not fit counting as 0; -INFINITY if none fits. */
static double
weigh(const TuttiSketch *truth, const GArray *predictions, gboolean is_favourite)
{
    double sum = 0;
    gboolean fits = FALSE;

    for (guint i = 0; i < predictions->len; i++) {
        const TuttiSketch *prediction = &g_array_index(predictions, TuttiSketch, i);
        double points = is_favourite && numbers_labels(prediction, truth) &&
                                !tutti_sketch_fits(prediction, truth)
                            ? LEAST_POINTS
                            : tutti_weigh_as_truth(truth, prediction);

        fits |= !isinf(points);
        sum += MAX(points, 0);
    }
    return fits ? sum / predictions->len : -INFINITY;
}

/* TuttiCandidate, best first: the columns of `data` that the file may be about. Where the likeliest
 * target fits but nothing bears it out, there may as well be none. */
static GArray *
list_targets(const TuttiTable *data, const TuttiSourceFile *file, int favourite)
{
    const TuttiMapping *mapping = file->mapping;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TuttiCandidate));
    g_autoptr(GArray) predictions = sketch_predictions(mapping);
    const TuttiSketch *first = (TuttiSketch *)predictions->data;
    int twin = find_only_twin(data, mapping);

    for (guint i = 0; i < data->n_columns; i++) {
        TuttiSketch truth =
            tutti_sketch_rows(&data->columns[i], file->rows, mapping->table->n_rows);
        gboolean is_favourite = (int)i == favourite;
        double points = weigh(&truth, predictions, is_favourite), hints;

        if (isinf(points) || !tutti_column_could_be_target(data, i))
            continue;
        hints = tutti_weigh_target_name(&data->columns[i]) + ((int)i == twin ? LEAST_POINTS : 0);
        /* Any feature of two values suits a probability, and the model may well lean on it. */
        if (is_favourite)
            points += mapping->id < 0 ? LEAST_POINTS : 1;
        else if (hints == 0 && tutti_sketch_is_binary(&truth) &&
                 !tutti_sketch_shares_words(first, &truth) &&
                 tutti_sketch_closeness(first, &truth) < NEARLY_THE_SAME)
            continue;
        points += hints;
        if (points >= LEAST_POINTS || (is_favourite && truth.n_present >= TUTTI_FEW_ROWS))
            g_array_append_vals(candidates, &(TuttiCandidate){(int)i, points}, 1);
        if (points < LEAST_POINTS && is_favourite && truth.n_present >= TUTTI_FEW_ROWS)
            g_array_append_vals(candidates, &(TuttiCandidate){-1, points}, 1);
    }
    g_array_sort(candidates, tutti_candidate_compare);
    return candidates;
}

static gboolean
ask_for_target(const TuttiTable *data, const TuttiSourceFile *file, const GArray *candidates,
               GError **error)
{
    g_autoptr(GPtrArray) choices = tutti_choice_list_new();
    const TuttiCandidate *ranked = (TuttiCandidate *)candidates->data;

    for (guint i = 0; i < MIN(candidates->len, TUTTI_MOST_CHOICES) &&
                      ranked[i].points > ranked[0].points - TUTTI_DECISIVE_LEAD;
         i++) {
        const TuttiColumn *column = ranked[i].column >= 0 ? &data->columns[ranked[i].column] : NULL;
        g_autoptr(TuttiMapping) reading = tutti_mapping_new(
            file->outputs,
            &(TuttiMappingContext){data, column != NULL ? column->name : NULL, column, file->rows});
        TuttiReadingChoice *choice = tutti_choice_new();

        choice->target = g_strdup(column != NULL ? column->name : "");
        choice->roles = tutti_mapping_dup_roles(reading);
        choice->summary =
            column != NULL
                ? tutti_note_new("choice-of-target", tutti_arg_text(column->name),
                                 tutti_arg_text(data->name), NULL)
                : tutti_note_new("choice-of-no-target", tutti_arg_text(data->name), NULL);
        g_ptr_array_add(choices, choice);
    }
    return choices->len < 2 || tutti_ask(error, file->label, choices);
}

/* The dataset's likeliest target needs no more than to come first. Any other needs a clear lead. */
gboolean
tutti_find_target_by_values(const TuttiTable *data, const TuttiSourceFile *file, int *found,
                            GError **error)
{
    const TuttiMapping *mapping = file->mapping;
    int favourite = tutti_guess_target(data, NULL);
    g_autoptr(GArray) candidates = NULL;
    TuttiCandidate best;

    *found = tutti_source_file_find_truth(file, data, file->rows);
    if (mapping->truth >= 0 && favourite >= 0 && (*found < 0 || mapping->sign >= TUTTI_SIGN_NAME)) {
        TuttiSketch truth =
            tutti_sketch_rows(&data->columns[favourite], file->rows, mapping->table->n_rows);

        if (truth.whole && (*found >= 0 || truth.n_present >= TUTTI_FEW_ROWS) &&
            tutti_sketch_mirrors(&mapping->sketches[mapping->truth], &truth) &&
            tutti_task_guess(&data->columns[favourite]) == TUTTI_TASK_CLASSIFICATION)
            *found = favourite;
    }
    if (*found < 0 && mapping->models->len == 0)
        *found = favourite;
    if (*found >= 0 || mapping->models->len == 0)
        return TRUE;
    candidates = list_targets(data, file, favourite);
    if (candidates->len == 0)
        return TRUE;
    best = g_array_index(candidates, TuttiCandidate, 0);
    *found = best.column;
    return (best.column == favourite && best.points >= LEAST_POINTS) ||
           ask_for_target(data, file, candidates, error);
}
