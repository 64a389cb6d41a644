#include "engine/import/roles/readings.h"

#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"
#include "engine/import/roles/question.h"
#include "engine/import/roles/target-column.h"
#include "engine/import/roles/truth-column.h"

typedef struct {
    const TuttiMapping *base; /* With the claims that hold in every reading. */
    const TuttiMappingContext *context;
    const TuttiSketch *known;
    GPtrArray *found;                    /* TuttiMapping, best first. */
    gboolean *in_doubt, *could_be_truth; /* For each column. A choice has to say what these are. */
} Readings;

static const TuttiSketch *
truth_of(const Readings *self, const TuttiMapping *reading)
{
    return reading->truth >= 0 ? &reading->sketches[reading->truth] : self->known;
}

/* Where the file gives the truth both in words and in the model's numbers, the words are the truth.
 */
static void
claim_codes(TuttiMapping *self)
{
    for (guint i = 0; self->truth >= 0 && i < self->table->n_columns; i++) {
        gboolean has_words = self->sketches[self->truth].labels != NULL;
        int words = has_words ? self->truth : (int)i, codes = has_words ? (int)i : self->truth;
        TuttiNameKind kind = self->names[codes].kind;
        const TuttiSketch *names = &self->sketches[words], *numbers = &self->sketches[codes];

        if (self->taken[i] || self->names[i].kind > TUTTI_NAME_TARGET || names->n_labels < 2 ||
            numbers->labels != NULL || !numbers->whole ||
            names->n_present < (kind == TUTTI_NAME_UNKNOWN ? TUTTI_FEW_ROWS : TUTTI_ROWS_PER_PAIR) *
                                   names->n_labels ||
            !tutti_sketch_mirrors(names, numbers))
            continue;
        if (self->chosen[codes] || kind == TUTTI_NAME_EXTRA)
            continue;
        tutti_mapping_give(self, codes, TUTTI_ROLE_IGNORED);
        tutti_mapping_give(self, words, TUTTI_ROLE_TRUTH);
        self->codes = codes;
        return;
    }
}

static void
claim_derived(TuttiMapping *reading, const TuttiSketch *truth, TuttiTask task, GArray *doubtful)
{
    if (task != TUTTI_TASK_REGRESSION && (truth == NULL || truth->whole))
        tutti_claim_answers(reading);
    tutti_claim_errors(reading, truth, doubtful);
}

static TuttiMapping *
build(const Readings *self, TuttiCandidate candidate, GArray *doubtful)
{
    TuttiMapping *reading = tutti_mapping_copy(self->base);
    TuttiTask task = self->context->task;
    const TuttiSketch *truth;
    guint n_named;

    tutti_mapping_give(reading, candidate.column, TUTTI_ROLE_TRUTH);
    reading->sign = candidate.sign;
    claim_codes(reading);
    truth = reading->codes >= 0 ? &reading->sketches[reading->codes] : truth_of(self, reading);
    tutti_claim_named_outputs(reading, truth, task);
    claim_derived(reading, truth, task, doubtful);
    n_named = reading->models->len;
    for (guint i = 0; truth != NULL && reading->truth < 0 && i < reading->table->n_columns; i++)
        reading->wants_rows |= tutti_mapping_is_open(reading, i);
    tutti_claim_unnamed_models(reading, truth, doubtful);
    if (reading->models->len > n_named)
        claim_derived(reading, truth, task, doubtful);
    return reading;
}

static gboolean
scores_alike(const TuttiMapping *a, const TuttiMapping *b)
{
    if (a->truth == b->truth) {
        for (guint i = 0; i < a->table->n_columns; i++)
            if (a->roles[i].role != b->roles[i].role)
                return FALSE;
        return TRUE;
    }
    return a->truth >= 0 && b->truth >= 0 && a->models->len == b->models->len &&
           tutti_sketch_copies(&a->sketches[a->truth], &b->sketches[b->truth]);
}

/* Takes `reading`. */
static void
keep(Readings *self, TuttiMapping *reading)
{
    gboolean is_new = self->found->len < TUTTI_MOST_CHOICES;

    for (guint i = 0; is_new && i < self->found->len; i++)
        is_new = !scores_alike(self->found->pdata[i], reading);
    if (is_new)
        g_ptr_array_add(self->found, reading);
    else
        tutti_mapping_free(reading);
}

/* The same reading with all its doubtful columns as models, with none, with the others, and
 * with each in turn the other way. */
static void
keep_variants(Readings *self, const TuttiMapping *reading, const GArray *doubtful)
{
    for (guint turn = 0; doubtful->len > 0 && turn < 3 + MIN(doubtful->len, TUTTI_MOST_CHOICES);
         turn++) {
        g_autoptr(TuttiMapping) variant = tutti_mapping_copy(reading);

        for (guint i = 0; i < doubtful->len; i++) {
            guint column = g_array_index(doubtful, guint, i);
            const char *name = reading->table->columns[column].name;
            gboolean as_models =
                turn < 2 ? turn == 0 : reading->taken[column] != (turn == 2 || turn == 3 + i);

            /* It has turned out to follow from another model. */
            if (reading->taken[column] && g_strcmp0(reading->roles[column].model, name) != 0)
                continue;
            tutti_mapping_assign(variant, column,
                                 as_models ? TUTTI_ROLE_PREDICTION : TUTTI_ROLE_IGNORED,
                                 as_models ? name : NULL, NULL);
        }
        tutti_mapping_gather_models(variant);
        if (variant->models->len > 0)
            keep(self, g_steal_pointer(&variant));
    }
}

/* A truth with no model beside it is a submission, which names its predictions for the target;
 * unless its name or the measurements beside it show that the file holds no predictions at all. */
static gboolean
stands_without_models(const Readings *self, const TuttiMapping *reading)
{
    if (reading->truth < 0 || reading->chosen[reading->truth] ||
        reading->names[reading->truth].kind == TUTTI_NAME_TRUTH)
        return TRUE;
    for (guint i = 0; self->known == NULL && i < reading->table->n_columns; i++)
        if (tutti_mapping_is_open(reading, i) && !reading->sketches[i].whole)
            return reading->sign == TUTTI_SIGN_NAME;
    return FALSE;
}

static void
list_readings(Readings *self, const GArray *candidates)
{
    double best = -INFINITY;

    for (guint i = 0; i < candidates->len; i++) {
        TuttiCandidate candidate = g_array_index(candidates, TuttiCandidate, i);
        TuttiMapping *first = self->found->len > 0 ? self->found->pdata[0] : NULL;
        /* Whoever is asked to pick a truth that has no name must be able to say that there is none.
         */
        gboolean is_way_out = candidate.column < 0 && first != NULL && self->found->len > 1 &&
                              first->sign == TUTTI_SIGN_VALUES;
        g_autoptr(TuttiMapping) reading = NULL;
        g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(guint));

        if (candidate.column >= 0)
            self->could_be_truth[candidate.column] = TRUE;
        if (first != NULL && first->runner_up < 0 && first->truth != candidate.column &&
            first->codes != candidate.column)
            first->runner_up = candidate.column;
        /* Beside a known truth, the file's own is only a check, and any one serves. */
        if (first != NULL && self->known != NULL)
            return;
        if (first != NULL && candidate.points <= best - TUTTI_DECISIVE_LEAD && !is_way_out)
            continue;
        if (candidate.column >= 0 && self->found->len >= TUTTI_MOST_CHOICES - 1)
            continue;
        reading = build(self, candidate, doubtful);
        if (reading->models->len == 0 && (first != NULL || !stands_without_models(self, reading)))
            continue;
        for (guint k = 0; k < doubtful->len; k++)
            self->in_doubt[g_array_index(doubtful, guint, k)] = TRUE;
        best = MAX(best, candidate.points);
        keep(self, g_steal_pointer(&reading));
        /* Without a truth nothing is scored, so there is nothing to ask about. */
        if (first == NULL && truth_of(self, self->found->pdata[0]) != NULL &&
            self->base->table->n_rows >= TUTTI_FEW_ROWS)
            keep_variants(self, self->found->pdata[0], doubtful);
    }
}

static TuttiReadingChoice *
describe(const Readings *self, TuttiMapping *reading)
{
    const TuttiColumn *columns = reading->table->columns;
    g_autoptr(GString) models = g_string_new(NULL);
    TuttiReadingChoice *choice = tutti_choice_new();

    for (guint i = 0; i < reading->table->n_columns; i++) {
        const TuttiColumnRole *role = &reading->roles[i];
        gboolean is_rival = reading->truth < 0 && self->could_be_truth[i];
        gboolean is_unnamed = g_strcmp0(role->model, columns[i].name) == 0 &&
                              reading->names[i].kind != TUTTI_NAME_MODEL;

        if (!reading->chosen[i] &&
            (self->in_doubt[i] || is_rival || is_unnamed || (int)i == reading->truth) &&
            (int)i != reading->codes)
            tutti_roles_set(choice->stated, columns[i].name, role->role,
                            is_unnamed ? NULL : role->model, role->class_name);
    }
    tutti_mapping_name_models(reading);
    for (guint m = 0; m < reading->models->len; m++) {
        const TuttiModelColumns *model = reading->models->pdata[m];
        g_autoptr(GArray) own = tutti_model_dup_columns(model);

        g_string_append_printf(models, m > 0 ? ", %s" : "%s",
                               model->name != NULL ? model->name
                                                   : columns[g_array_index(own, guint, 0)].name);
    }
    choice->roles = tutti_mapping_dup_roles(reading);
    if (reading->truth >= 0)
        choice->summary =
            tutti_note_new("choice-with-truth", tutti_arg_text(columns[reading->truth].name),
                           tutti_arg_text(models->str), NULL);
    else
        choice->summary = tutti_note_new("choice-without-truth", tutti_arg_text(models->str), NULL);
    return choice;
}

static GArray *
list_candidates(const Readings *self)
{
    g_autoptr(TuttiMapping) named = tutti_mapping_copy(self->base);
    GArray *candidates;

    tutti_claim_named_outputs(named, NULL, self->context->task);
    if (named->truth < 0)
        return tutti_list_truths(named, self->context, self->known);
    candidates = g_array_new(FALSE, FALSE, sizeof(TuttiCandidate));
    return g_array_append_vals(candidates, &(TuttiCandidate){named->truth, 0, named->sign}, 1);
}

/* A file such as `solution.csv` holds the truth alone, unless a column is named as a model. */
static gboolean
claim_truth_file(TuttiMapping *self, const TuttiMappingContext *context)
{
    int truth = tutti_mapping_find_target(self, context);

    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->names[i].kind == TUTTI_NAME_TRUTH ||
            self->names[i].kind >= TUTTI_NAME_PREDICTION || self->chosen[i])
            return FALSE;
    if (truth < 0 && context->truth == NULL)
        truth = tutti_guess_target(self->table, self->taken);
    tutti_mapping_give(self, truth, TUTTI_ROLE_TRUTH);
    self->sign = TUTTI_SIGN_NAME;
    tutti_mapping_gather_models(self);
    return truth >= 0;
}

/* Until the rows are matched, only the kind and the scale of the context's truth can be used. */
static TuttiSketch
sketch_known_truth(const TuttiMappingContext *context, gsize n_rows)
{
    TuttiSketch known = tutti_sketch_column(context->truth);
    TuttiSketch matched =
        context->rows != NULL ? tutti_sketch_rows(context->truth, context->rows, n_rows) : known;

    if (context->rows != NULL && matched.n_present >= MIN(known.n_present, TUTTI_FEW_ROWS))
        return matched;
    known.n_values = MIN(n_rows, TUTTI_SKETCH_ROWS);
    for (guint i = 0; i < known.n_values; i++)
        known.values[i] = NAN;
    return known;
}

TuttiMapping *
tutti_mapping_new(const TuttiOutputs *outputs, const TuttiMappingContext *context)
{
    g_autoptr(TuttiMapping) base = tutti_mapping_new_blank(outputs);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_mapping_free);
    g_autofree gboolean *in_doubt = g_new0(gboolean, base->table->n_columns + 1);
    g_autofree gboolean *could_be_truth = g_new0(gboolean, base->table->n_columns + 1);
    g_autoptr(GArray) candidates = NULL;
    Readings self = {base, context, NULL, found, in_doubt, could_be_truth};
    TuttiSketch known;
    TuttiMapping *best;

    if (context->truth != NULL) {
        known = sketch_known_truth(context, base->table->n_rows);
        self.known = &known;
    }
    tutti_claim_keys(base, context);
    if (tutti_file_is_named_as_truth(base->table) && claim_truth_file(base, context))
        return g_steal_pointer(&base);
    tutti_claim_class_columns(base, context);
    tutti_claim_bounds(base);
    candidates = list_candidates(&self);
    list_readings(&self, candidates);
    best = found->pdata[0];
    for (guint i = 0; self.known != NULL && best->truth < 0 && i < base->table->n_columns; i++)
        best->wants_rows |= !base->taken[i] && base->names[i].kind <= TUTTI_NAME_TARGET;
    if (found->len > 1 && !context->without_truth) {
        best->choices = tutti_choice_list_new();
        for (guint i = 0; i < found->len; i++)
            g_ptr_array_add(best->choices, describe(&self, found->pdata[i]));
    }
    tutti_mapping_name_models(best);
    return g_ptr_array_steal_index(found, 0);
}

GHashTable *
tutti_outputs_guess_roles(const TuttiOutputs *self)
{
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(self, &(TuttiMappingContext){0});

    return tutti_mapping_dup_roles(mapping);
}
