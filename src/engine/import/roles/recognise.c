/* Tells a file of outputs from a dataset. Almost any table can be mapped, so this weighs how much
 * the names say against how many features there are. */
#include "engine/import/roles/model-columns.h"
#include "engine/import/roles/readings.h"

typedef struct {
    gboolean certain;
    guint n_telling; /* Predictions whose names say so. */
    guint n_plain;   /* Predictions known only by their values. */
    guint n_features;
} Evidence;

/* Shares of anything add up to 1, so columns with no telling name have to name the truth's classes.
 */
static gboolean
names_true_classes(const TuttiMapping *mapping)
{
    TuttiSketch first = tutti_model_sketch(mapping, mapping->models->pdata[0]);

    return mapping->truth >= 0 && tutti_sketch_fits(&first, &mapping->sketches[mapping->truth]);
}

static Evidence
weigh_columns(const TuttiMapping *mapping)
{
    Evidence evidence = {FALSE};

    for (guint i = 0; i < mapping->table->n_columns; i++) {
        const TuttiName *name = &mapping->names[i];
        gboolean says_class =
            name->kind >= TUTTI_NAME_CLASS_OF_TOOL && name->kind <= TUTTI_NAME_CLASS_PREDICTION;

        if (mapping->roles[i].role < TUTTI_ROLE_PREDICTION)
            evidence.n_features += !mapping->taken[i] && name->kind != TUTTI_NAME_EXTRA;
        else if ((name->kind == TUTTI_NAME_PREDICTION && name->model == NULL) ||
                 (says_class && mapping->truth >= 0))
            evidence.certain = TRUE;
        else if (name->kind < TUTTI_NAME_PREDICTION || name->kind == TUTTI_NAME_SCORE ||
                 (name->kind >= TUTTI_NAME_CLASS_ALONE && !names_true_classes(mapping)))
            evidence.n_plain++;
        else
            evidence.n_telling++;
    }
    return evidence;
}

/* A submission has an id and one model, and a bare list of predictions has no header. */
static gboolean
is_one_model_alone(const TuttiMapping *mapping)
{
    const TuttiTable *table = mapping->table;

    if (mapping->models->len != 1 || mapping->truth >= 0)
        return FALSE;
    if (mapping->id >= 0)
        return mapping->names[mapping->id].kind != TUTTI_NAME_UNKNOWN;
    return table->n_columns == 1
               ? !table->columns[0].named
               : ((TuttiModelColumns *)mapping->models->pdata[0])->class_names->len > 1;
}

gboolean
tutti_table_looks_like_outputs(const TuttiTable *table)
{
    g_autoptr(TuttiOutputs) outputs = tutti_outputs_new((TuttiTable *)table, NULL);
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(outputs, &(TuttiMappingContext){0});
    Evidence evidence = weigh_columns(mapping);
    gboolean says_truth =
        mapping->truth >= 0 && mapping->names[mapping->truth].kind == TUTTI_NAME_TRUTH;

    if (mapping->models->len == 0)
        return FALSE;
    if (evidence.certain || tutti_file_is_named_as_outputs(table) ||
        (says_truth && (evidence.n_features == 0 || evidence.n_telling > 0)))
        return TRUE;
    if (evidence.n_telling > evidence.n_plain)
        return evidence.n_telling >= evidence.n_features ||
               (evidence.n_telling > 1 && mapping->truth >= 0);
    return evidence.n_features == 0 && is_one_model_alone(mapping);
}
