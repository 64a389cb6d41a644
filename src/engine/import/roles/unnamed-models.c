/* Tells models from features among the columns whose names say neither. A model is of the truth's
 * kind and scale, comes near it, and stands after the features. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"

/* Of tutti_sketch_closeness(). */
#define FOLLOWS 0.2
#define FOLLOWS_CLOSELY 0.5

typedef enum {
    FEATURE,
    RATHER_FEATURE,
    RATHER_MODEL,
    MODEL,
} Verdict;

typedef struct {
    const TuttiMapping *mapping;
    const TuttiSketch *like; /* The truth; without one, a column that surely is a model. */
    gboolean has_truth;
    gboolean has_named;     /* Some model is named as one. */
    gboolean has_anonymous; /* A column is simply called the prediction, so it is the only one. */
    int last_feature; /* Of the columns that are unlike the truth, before one that is like it. */
    int last_fitting, last_unfitting, last_output;
    guint n_fitting, n_unfitting, n_words;
} File;

static gboolean
fits(const File *file, guint column)
{
    return tutti_sketch_fits(&file->mapping->sketches[column], file->like) &&
           !tutti_name_hints(file->mapping->table->columns[column].name, TUTTI_HINT_FEATURE);
}

/* Sharing the truth's own words, or its centre and spread, is rare in a feature. */
static gboolean
resembles(const TuttiSketch *self, const TuttiSketch *truth)
{
    return tutti_sketch_shares_words(self, truth) ||
           (self->labels == NULL && !self->whole && truth->n_distinct > 2 &&
            pow(self->mean - truth->mean, 2) < truth->variance / 4 &&
            self->variance < 4 * truth->variance);
}

static gboolean
has_fitting_sibling(const File *file, guint column)
{
    const TuttiTable *table = file->mapping->table;

    for (guint i = column - MIN(column, 2); i < MIN(column + 3, table->n_columns); i++)
        if (tutti_names_are_siblings(&table->columns[i], &table->columns[column]) &&
            (int)i != file->mapping->truth && fits(file, i) &&
            (table->columns[i].numbers == NULL) == (table->columns[column].numbers == NULL))
            return TRUE;
    return FALSE;
}

static gboolean
is_in_place(const File *file, guint column)
{
    int truth = file->mapping->truth;

    if (column > 0 && file->mapping->roles[column - 1].role >= TUTTI_ROLE_PREDICTION)
        return TRUE;
    return (int)column > file->last_feature &&
           ((int)column > truth || MAX(file->last_fitting, file->last_output) < truth);
}

/* In a file that seems to hold nothing but models, one on another scale may just be poor. */
static Verdict
judge_unfitting(const File *file, guint column)
{
    const TuttiSketch *sketch = &file->mapping->sketches[column];

    if (file->has_named || !file->has_truth || file->n_words > 0 ||
        file->n_unfitting > file->n_fitting || (int)column < file->mapping->truth)
        return FEATURE;
    return tutti_sketch_correlation(sketch, file->like) > 0.9 ? RATHER_MODEL : FEATURE;
}

static Verdict
judge(const File *file, guint column)
{
    const TuttiSketch *sketch = &file->mapping->sketches[column];
    gboolean alone = !file->has_named && file->n_unfitting == 0, alike;
    double closeness;

    if (file->mapping->names[column].kind == TUTTI_NAME_MODEL)
        return fits(file, column) || (!file->has_anonymous && sketch->labels == NULL &&
                                      (file->like->labels == NULL || file->like->n_labels == 2))
                   ? MODEL
                   : FEATURE;
    if (!file->has_named && file->mapping->models->len == 0 &&
        file->n_fitting + file->n_unfitting == 1)
        return MODEL;
    if (!file->has_anonymous && is_in_place(file, column) && has_fitting_sibling(file, column))
        return MODEL;
    if (!fits(file, column))
        return judge_unfitting(file, column);
    closeness = tutti_sketch_closeness(sketch, file->like);
    alike = resembles(sketch, file->like);
    /* Where the models are marked as predictions, a column that is not has much to explain. */
    if (file->last_output >= 0 || file->has_anonymous) {
        if (file->n_unfitting > 0 || !is_in_place(file, column))
            return FEATURE;
        if (tutti_sketch_shares_words(sketch, file->like))
            return RATHER_MODEL;
        if (closeness < FOLLOWS_CLOSELY || (int)column < file->last_output)
            return FEATURE;
        return file->has_anonymous ? RATHER_FEATURE : RATHER_MODEL;
    }
    /* What is never wrong on many rows is likelier the truth again. */
    if (file->has_truth && sketch->n_present >= 5 * TUTTI_FEW_ROWS &&
        tutti_sketch_copies(sketch, file->like))
        return RATHER_FEATURE;
    if (!is_in_place(file, column))
        return closeness >= FOLLOWS_CLOSELY || alike || !file->has_named ? RATHER_FEATURE : FEATURE;
    /* A feature can follow the truth as well as a model does, above all one of two values. */
    if (file->n_unfitting > 0 && ((int)column < MAX(file->last_unfitting, file->mapping->truth) ||
                                  (tutti_sketch_is_binary(sketch) && !alike)))
        closeness = MIN(closeness, FOLLOWS);
    if (alone ? alike || closeness > 0 : closeness >= FOLLOWS_CLOSELY)
        return MODEL;
    if (alike || closeness >= FOLLOWS || (file->has_truth && !file->has_named))
        return RATHER_MODEL;
    /* A weak model of classes looks like any other column of them. */
    return file->has_truth && file->like->max - file->like->min < TUTTI_FEW_ROWS &&
                   file->like->whole
               ? RATHER_FEATURE
               : FEATURE;
}

/* With no truth, the column that is surest to be a model: one named for a method or as a target,
 * else the last. */
static int
find_lead(const TuttiMapping *self)
{
    int lead = tutti_mapping_find_kind(self, TUTTI_NAME_MODEL);

    if (lead < 0)
        lead = tutti_mapping_find_kind(self, TUTTI_NAME_TARGET);
    for (guint pass = 0; pass < 2; pass++)
        for (guint i = self->table->n_columns; lead < 0 && i-- > 0;)
            if (tutti_mapping_is_open(self, i) &&
                (pass == 1 || self->table->columns[i].type != TUTTI_COLUMN_TEXT))
                lead = (int)i;
    return lead;
}

static void
survey(File *file)
{
    const TuttiMapping *self = file->mapping;

    for (guint i = 0; i < self->table->n_columns; i++) {
        const TuttiName *name = &self->names[i];
        gboolean is_output = self->roles[i].role >= TUTTI_ROLE_PREDICTION;
        gboolean is_marked = is_output && name->kind > TUTTI_NAME_EXTRA &&
                             name->kind != TUTTI_NAME_MODEL && name->kind < TUTTI_NAME_CLASS_ALONE;

        file->has_named |= is_marked || (name->kind == TUTTI_NAME_MODEL &&
                                         (is_output || self->sketches[i].labels == NULL));
        file->has_anonymous |= is_output && !self->chosen[i] &&
                               (self->roles[i].model == NULL ||
                                (self->truth >= 0 && strstr(self->table->columns[self->truth].name,
                                                            self->roles[i].model) != NULL));
        file->last_output = is_marked ? (int)i : file->last_output;
        if (!tutti_mapping_is_open(self, i))
            continue;
        if (fits(file, i)) {
            file->has_named |= name->kind == TUTTI_NAME_MODEL;
            file->last_fitting = (int)i;
            file->n_fitting++;
        } else if (name->kind != TUTTI_NAME_MODEL) {
            file->last_unfitting = (int)i;
            file->n_unfitting++;
            file->n_words += self->sketches[i].labels != NULL;
        }
    }
    /* Columns that only trail the models, such as a remark, leave those in their place. */
    for (int i = 0; i < file->last_fitting; i++)
        if (tutti_mapping_is_open(self, i) && self->names[i].kind != TUTTI_NAME_MODEL &&
            !fits(file, i))
            file->last_feature = i;
}

void
tutti_claim_unnamed_models(TuttiMapping *self, const TuttiSketch *truth, GArray *doubtful)
{
    int lead = truth == NULL && self->models->len == 0 ? find_lead(self) : -1;
    File file = {
        self, truth, truth != NULL, .last_feature = -1, .last_fitting = -1, .last_output = -1};
    gboolean found = self->models->len > 0;
    TuttiSketch named;

    if (truth == NULL && found) {
        named = tutti_model_sketch(self, self->models->pdata[0]);
        file.like = &named;
    } else if (truth == NULL && lead < 0) {
        return;
    } else if (truth == NULL) {
        file.like = &self->sketches[lead];
    }
    survey(&file);
    for (guint i = 0; i < self->table->n_columns; i++) {
        Verdict verdict = (int)i == lead                   ? MODEL
                          : tutti_mapping_is_open(self, i) ? judge(&file, i)
                                                           : FEATURE;

        if (verdict >= RATHER_MODEL)
            tutti_mapping_assign(self, i, TUTTI_ROLE_PREDICTION, self->table->columns[i].name,
                                 NULL);
        if (verdict == RATHER_FEATURE || verdict == RATHER_MODEL)
            g_array_append_val(doubtful, i);
        found |= verdict >= RATHER_MODEL;
    }
    for (guint i = 0; !found && i < doubtful->len; i++) {
        guint column = g_array_index(doubtful, guint, i);

        tutti_mapping_assign(self, column, TUTTI_ROLE_PREDICTION, self->table->columns[column].name,
                             NULL);
    }
    tutti_mapping_gather_models(self);
}
