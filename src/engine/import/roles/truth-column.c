#include "engine/import/roles/truth-column.h"

#include "engine/import/roles/model-columns.h"
#include "engine/import/roles/target-column.h"
#include "engine/table/twins.h"

/* A reading with no truth has 0. */
enum {
    POINTS_STATED = 30,       /* The user named it as the target. */
    POINTS_TRUTH = 24,        /* `y_true` */
    POINTS_NAMESAKE = 21,     /* It has the name of the dataset's target. */
    POINTS_IN_HEADER = 20,    /* `price` beside `Prediction (price)` */
    POINTS_TARGET = 16,       /* `y`, `label` */
    POINTS_STEM = 12,         /* `price` beside `price_pred` */
    POINTS_ERROR = 15,        /* Added where another column holds the errors from it. */
    POINTS_NAME_IN_DOUBT = 5, /* `y`, where the values speak against it. */
    POINTS_CLOSENESS = 4,     /* Times tutti_sketch_closeness(). */
    POINTS_HINT = 3,          /* Added for each: a usual name, the same words, no other column. */
    POINTS_PLACE = 1,         /* Added where it stands just before the outputs, or last. */
};

/* Closer than this is no surer sign, since two models often come closer than a model and a truth.
 */
#define MOST_CLOSENESS 0.8

/* Enough to stand for the rest, in a file of hundreds. */
#define MOST_PREDICTORS 12
#define MOST_WITNESSES 48

/* What a candidate is held against: a named model, or else any other open column. */
typedef struct {
    TuttiSketch sketch;
    int column; /* -1 for a model that is named as a prediction. */
} Predictor;

typedef struct {
    const TuttiMapping *mapping;
    const TuttiMappingContext *context;
    const TuttiSketch *known;
    GArray *predictors;
    GArray *chances; /* TuttiChances, of the models that have no labels. */
    int target, before_outputs, last_open;
    guint n_open, n_binary;
} File;

double
tutti_weigh_as_truth(const TuttiSketch *truth, const TuttiSketch *prediction)
{
    if (!tutti_sketch_fits(prediction, truth))
        return -INFINITY;
    return POINTS_CLOSENESS * MIN(tutti_sketch_closeness(prediction, truth), MOST_CLOSENESS) +
           POINTS_HINT * tutti_sketch_shares_words(prediction, truth);
}

double
tutti_weigh_target_name(const TuttiColumn *column)
{
    return tutti_target_name_rank(column) > 0 || tutti_name_hints(column->name, TUTTI_HINT_TARGET)
               ? POINTS_HINT
               : 0;
}

static double
weigh_name(const File *file, guint column)
{
    const TuttiMapping *self = file->mapping;
    const char *name = self->table->columns[column].name;
    TuttiNameKind kind = self->names[column].kind;
    double points = kind == TUTTI_NAME_TRUTH    ? POINTS_TRUTH
                    : kind == TUTTI_NAME_TARGET ? POINTS_TARGET
                                                : 0;

    if ((int)column == file->target)
        return file->context->truth == NULL ? POINTS_STATED : MAX(points, POINTS_NAMESAKE);
    for (guint m = 0; m < MIN(self->models->len, MOST_PREDICTORS); m++) {
        g_autoptr(GArray) columns = tutti_model_dup_columns(self->models->pdata[m]);
        const TuttiName *output = &self->names[g_array_index(columns, guint, 0)];

        if (output->target != NULL && g_ascii_strcasecmp(output->target, name) == 0)
            points = MAX(points, POINTS_IN_HEADER);
        else if (output->model != NULL && g_ascii_strcasecmp(output->model, name) == 0)
            points = MAX(points, POINTS_STEM);
        else if (output->model != NULL && strlen(output->model) > 2 && kind == TUTTI_NAME_UNKNOWN &&
                 strstr(name, output->model) != NULL)
            points = MAX(points, POINTS_HINT);
    }
    return points;
}

static gboolean
has_errors_from(const File *file, guint column, const Predictor *predictor)
{
    const TuttiMapping *self = file->mapping;

    for (guint i = self->table->n_columns, n_seen = 0; i-- > 0 && n_seen < MOST_WITNESSES;)
        if (i != column && (int)i != predictor->column && !self->taken[i] && ++n_seen > 0 &&
            tutti_sketch_is_error(&self->sketches[i], &self->sketches[column], &predictor->sketch))
            return TRUE;
    return FALSE;
}

/* Against a column that no name marks as a prediction, the candidate may be just another model. It
 * is plainly none only if it is coarser: classes beside probabilities, or rounded beside a method.
 */
static gboolean
could_be_peer(const File *file, guint column, const Predictor *predictor)
{
    const TuttiSketch *own = &file->mapping->sketches[column];

    if (predictor->column < 0 ||
        (tutti_sketch_is_binary(own) && tutti_sketch_is_probability(&predictor->sketch)))
        return FALSE;
    return file->mapping->names[predictor->column].kind != TUTTI_NAME_MODEL ||
           own->decimals >= predictor->sketch.decimals;
}

static TuttiCandidate
weigh_values(const File *file, guint column)
{
    const TuttiMapping *self = file->mapping;
    const TuttiColumn *columns = self->table->columns;
    const TuttiSketch *own = &self->sketches[column];
    TuttiCandidate best = {(int)column, -INFINITY, TUTTI_SIGN_VALUES};
    double hints = tutti_weigh_target_name(&columns[column]);

    for (guint i = 0; i < file->predictors->len; i++) {
        const Predictor *predictor = &g_array_index(file->predictors, Predictor, i);
        double points = tutti_weigh_as_truth(own, &predictor->sketch);
        gboolean is_peer = could_be_peer(file, column, predictor), has_errors;
        gboolean in_place = (int)column == file->before_outputs ||
                            (predictor->column < 0 && (int)column == file->last_open);

        if (predictor->column == (int)column || isinf(points) ||
            (is_peer && tutti_names_are_siblings(&columns[column], &columns[predictor->column])))
            continue;
        has_errors = file->n_open <= MOST_WITNESSES &&
                     self->names[column].kind != TUTTI_NAME_EXTRA &&
                     has_errors_from(file, column, predictor);
        if (is_peer && hints == 0 && own->n_present < TUTTI_FEW_ROWS)
            continue;
        points += POINTS_PLACE * in_place;
        if (is_peer)
            points = MIN(points / 10 - 1, 0);
        else if (file->n_open == 1 && self->names[column].kind != TUTTI_NAME_EXTRA)
            points += POINTS_HINT;
        /* Among many features of two values, the model is bound to lean on one. */
        else if (!in_place && file->n_binary > 1 && tutti_sketch_is_binary(own) &&
                 own->n_present >= TUTTI_FEW_ROWS &&
                 !tutti_sketch_shares_words(&predictor->sketch, own))
            points = MIN(points, TUTTI_DECISIVE_LEAD - 0.1);
        /* The truth is as much a function of its errors, so closeness must not part those two. */
        if (has_errors &&
            (predictor->column < 0 || self->names[predictor->column].kind == TUTTI_NAME_MODEL))
            points = POINTS_ERROR + points / 3;
        if (points > best.points)
            best = (TuttiCandidate){(int)column, points,
                                    has_errors ? TUTTI_SIGN_ERROR : TUTTI_SIGN_VALUES};
    }
    /* A usual name is enough to tell the truth from its peers. */
    best.points = hints > 0 && !isinf(best.points) ? MAX(best.points, 0) + hints : best.points;
    return best;
}

static TuttiAnswer
find_answer(const File *file, guint column)
{
    TuttiAnswer answer = TUTTI_ANSWER_NO;

    for (guint i = 0; i < file->chances->len; i++) {
        TuttiAnswer own = tutti_chances_answer(
            file->mapping, &g_array_index(file->chances, TuttiChances, i), column);

        answer = MAX(answer, own);
    }
    return answer;
}

/* A model's own answer is never the truth, but a confident model that makes no mistake looks just
 * the same, so the surer the name, the more it takes. */
static double
doubt_answer(const File *file, guint column, double name_points, double points)
{
    const TuttiSketch *own = &file->mapping->sketches[column];
    const char *name = file->mapping->table->columns[column].name;
    TuttiAnswer answer = find_answer(file, column);

    if (answer == TUTTI_ANSWER_NO || file->mapping->names[column].kind == TUTTI_NAME_TRUTH)
        return points;
    if (file->known != NULL)
        return tutti_sketch_copies(own, file->known) ? points : -INFINITY;
    if (name_points >= POINTS_IN_HEADER || name_points == POINTS_STEM) {
        const TuttiChances *first = &g_array_index(file->chances, TuttiChances, 0);

        return name_points == POINTS_STATED && file->mapping->names[first->column].target == NULL
                   ? points
                   : -INFINITY;
    }
    if (name_points == POINTS_TARGET && !tutti_name_hints(name, TUTTI_HINT_ANSWER))
        return answer == TUTTI_ANSWER_SURELY ? POINTS_NAME_IN_DOUBT : points;
    if (answer == TUTTI_ANSWER_SURELY)
        return -INFINITY;
    if (own->n_present < TUTTI_FEW_ROWS)
        return points;
    return name_points == POINTS_TARGET ? TUTTI_DECISIVE_LEAD : MIN(points, 1);
}

/* Under another name, the known truth still must not vote. On few rows a model may be perfect. */
static gboolean
repeats_known_truth(const File *file, guint column)
{
    return file->mapping->sketches[column].n_present >= 5 * TUTTI_FEW_ROWS &&
           file->mapping->names[column].kind == TUTTI_NAME_UNKNOWN &&
           tutti_sketch_copies(&file->mapping->sketches[column], file->known);
}

static TuttiCandidate
weigh(const File *file, guint column)
{
    const TuttiMapping *self = file->mapping;
    double name_points = weigh_name(file, column);
    TuttiNameKind kind = self->names[column].kind;
    TuttiCandidate candidate = {(int)column, -INFINITY};

    if (name_points >= POINTS_STEM && kind != TUTTI_NAME_MODEL) {
        TuttiCandidate by_values = weigh_values(file, column);
        gboolean contradicted = isinf(by_values.points) && self->models->len > 0;

        /* One word on every row, such as a list of the classes, that no model ever gives. */
        if (contradicted && name_points == POINTS_TARGET && self->sketches[column].n_labels == 1)
            return candidate;
        candidate = (TuttiCandidate){(int)column, name_points, TUTTI_SIGN_NAME};
        if (contradicted && name_points < POINTS_STATED)
            candidate.points = name_points > POINTS_TARGET ? name_points - 4 : TUTTI_DECISIVE_LEAD;
        candidate.points += 0.1 * ((int)column == file->before_outputs);
        if (by_values.sign == TUTTI_SIGN_ERROR)
            candidate.points += POINTS_ERROR;
    } else if (file->known != NULL) {
        if (repeats_known_truth(file, column))
            candidate = (TuttiCandidate){(int)column, POINTS_HINT, TUTTI_SIGN_VALUES};
    } else if (!file->context->without_truth && self->sketches[column].n_distinct > 1 &&
               (kind == TUTTI_NAME_UNKNOWN || kind == TUTTI_NAME_SCORE ||
                (kind == TUTTI_NAME_EXTRA && self->sketches[column].whole)) &&
               self->table->columns[column].type != TUTTI_COLUMN_DATE) {
        candidate = weigh_values(file, column);
        candidate.points += name_points;
    }
    if (!isinf(candidate.points))
        candidate.points = doubt_answer(file, column, name_points, candidate.points);
    return candidate;
}

static void
add_open_predictors(File *file, gboolean methods)
{
    const TuttiMapping *self = file->mapping;

    for (guint i = self->table->n_columns; i-- > 0 && file->predictors->len < MOST_PREDICTORS;)
        if (tutti_mapping_is_open(self, i) && (self->names[i].kind == TUTTI_NAME_MODEL) == methods)
            g_array_append_vals(file->predictors, &(Predictor){self->sketches[i], (int)i}, 1);
}

static void
survey(File *file)
{
    const TuttiMapping *self = file->mapping;
    gboolean outputs_began = FALSE;
    TuttiChances chances;

    for (guint m = 0; m < MIN(self->models->len, MOST_PREDICTORS); m++) {
        const TuttiModelColumns *model = self->models->pdata[m];

        g_array_append_vals(file->predictors, &(Predictor){tutti_model_sketch(self, model), -1}, 1);
        /* Labels that are cut at a tuned threshold come closer than the most probable class. */
        if (model->prediction >= 0 && model->class_names->len > 1) {
            Predictor labels = {self->sketches[model->prediction], -1};

            labels.sketch.of_classes = TRUE;
            g_array_append_val(file->predictors, labels);
        }
        if ((model->prediction < 0 || model->probabilities->len == 0) &&
            tutti_model_chances(self, model, &chances))
            g_array_append_val(file->chances, chances);
    }
    for (guint i = 0; i < self->table->n_columns; i++) {
        gboolean is_method = self->names[i].kind == TUTTI_NAME_MODEL;

        outputs_began |=
            self->roles[i].role >= TUTTI_ROLE_PREDICTION || (is_method && self->models->len == 0);
        if (!tutti_mapping_is_open(self, i) || is_method || self->sketches[i].n_distinct < 2 ||
            find_answer(file, i) == TUTTI_ANSWER_SURELY)
            continue;
        file->n_open++;
        file->n_binary += tutti_sketch_is_binary(&self->sketches[i]);
        file->last_open = (int)i;
        file->before_outputs = outputs_began ? file->before_outputs : (int)i;
    }
    if (file->predictors->len == 0)
        add_open_predictors(file, TRUE);
    if (file->predictors->len == 0)
        add_open_predictors(file, FALSE);
}

int
tutti_candidate_compare(gconstpointer a, gconstpointer b)
{
    double first = ((const TuttiCandidate *)a)->points,
           second = ((const TuttiCandidate *)b)->points;

    return (first < second) - (first > second);
}

GArray *
tutti_list_truths(const TuttiMapping *self, const TuttiMappingContext *context,
                  const TuttiSketch *known)
{
    g_autoptr(GArray) predictors = g_array_new(FALSE, FALSE, sizeof(Predictor));
    g_autoptr(GArray) chances = g_array_new(FALSE, FALSE, sizeof(TuttiChances));
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TuttiCandidate));
    File file = {self,       context, known,
                 predictors, chances, tutti_mapping_find_target(self, context),
                 -1,         -1};

    survey(&file);
    g_array_append_vals(candidates, &(TuttiCandidate){-1}, 1);
    for (guint i = 0; i < self->table->n_columns; i++) {
        TuttiCandidate candidate = {(int)i, -INFINITY};

        if (!self->taken[i])
            candidate = weigh(&file, i);
        if (!isinf(candidate.points))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, tutti_candidate_compare);
    return candidates;
}
