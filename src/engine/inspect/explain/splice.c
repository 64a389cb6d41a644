#include "engine/inspect/explain/splice.h"

#include "engine/learners/jobs.h"

#define CHUNK_CELLS (1 << 19)
#define LEAST_CHUNK_ROWS 64
#define MOST_CHUNK_ROWS 16384
#define BATCH_ANSWERS (1 << 17)

typedef struct {
    const TuttiSplicer *splicer;
    const TuttiSplice *splices;
    gsize n, chunk;
    double *out;
} Work;

static inline gboolean
borrows(const TuttiSplice *splice, guint player)
{
    guint place = splice->places != NULL ? splice->places[player] : player;

    return place - splice->from < splice->to - splice->from;
}

static TuttiDataset *
dataset_new(const TuttiSplicer *self, const TuttiSplice *splices, gsize n)
{
    guint n_features = self->own->n_features;
    TuttiDataset *dataset = tutti_dataset_new_empty(n, n_features, NULL);
    double *cells = tutti_dataset_keep(dataset, g_malloc_n(n, n_features * sizeof(double)));

    dataset->schema = tutti_schema_ref(self->predictor->schema);
    for (guint f = 0; f < n_features; f++, cells += n) {
        const TuttiFeature *own = &self->own->features[f], *donor = &self->donors->features[f];
        guint player = self->player_of_feature[f];
        gint32 *codes = (gint32 *)cells;

        for (gsize i = 0; own->numbers != NULL && i < n; i++)
            cells[i] = borrows(&splices[i], player) ? donor->numbers[splices[i].donor]
                                                    : own->numbers[splices[i].own];
        for (gsize i = 0; own->numbers == NULL && i < n; i++)
            codes[i] = borrows(&splices[i], player) ? donor->codes[splices[i].donor]
                                                    : own->codes[splices[i].own];
        dataset->features[f] = *own;
        dataset->features[f].name = NULL;
        dataset->features[f].numbers = own->numbers != NULL ? cells : NULL;
        dataset->features[f].codes = own->numbers != NULL ? NULL : codes;
    }
    return dataset;
}

static gboolean
predict_chunk(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Work *work = data;
    const TuttiPredictor *predictor = work->splicer->predictor;
    gsize first = index * work->chunk, n = MIN(work->chunk, work->n - first);
    gsize width = tutti_schema_n_outputs(predictor->schema);
    g_autoptr(TuttiDataset) dataset = dataset_new(work->splicer, work->splices + first, n);
    g_autoptr(TuttiMember) member = tutti_predictor_predict(predictor, dataset, run, error);

    if (member == NULL)
        return FALSE;
    memcpy(work->out + first * width,
           predictor->schema->n_classes > 0 ? member->predictions.probabilities
                                            : member->predictions.values,
           n * width * sizeof(double));
    return TRUE;
}

double *
tutti_splicer_predict(const TuttiSplicer *self, const TuttiSplice *splices, gsize n,
                      const TuttiRun *run, GError **error)
{
    gsize width = tutti_schema_n_outputs(self->predictor->schema);
    gsize chunk =
        CLAMP(CHUNK_CELLS / MAX(self->own->n_features, 1), LEAST_CHUNK_ROWS, MOST_CHUNK_ROWS);
    g_autofree double *out = g_malloc_n(n + 1, width * sizeof *out);
    Work work = {self, splices, n, chunk, out};

    return tutti_jobs_run((n + chunk - 1) / chunk, TRUE, predict_chunk, &work, run, error)
               ? g_steal_pointer(&out)
               : NULL;
}

gsize
tutti_splicer_batch(const TuttiSplicer *self, gsize n_splices)
{
    return MAX(BATCH_ANSWERS / MAX(n_splices * tutti_schema_n_outputs(self->predictor->schema), 1),
               1);
}
