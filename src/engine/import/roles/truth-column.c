#include "engine/import/roles/guess.h"
#include "engine/import/roles/target-column.h"

/* How closely a column with no telling name must follow a prediction to pass for its truth. Any
 * feature of two values suits a probability, and the model may well have leaned on it. */
static double
least_correlation(const TuttiSketch *truth, const TuttiSketch *prediction, gboolean is_favourite)
{
    if (truth->n_labels > 2 && prediction->labels != NULL)
        return -1;
    return is_favourite ? 0.3 : truth->n_distinct > 2 ? 0.5 : 0.9;
}

int
tutti_guess_truth(const TuttiTable *table, const gboolean *taken, int favourite,
                  const TuttiSketch *prediction, const guint32 *rows)
{
    double best_score = -INFINITY;
    int best = -1;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        double correlation, score;
        TuttiSketch truth;
        int rank;

        if ((taken != NULL && taken[i]) || !tutti_column_could_be_target(table, i))
            continue;
        truth = tutti_sketch_column(column);
        rank = tutti_target_name_rank(column);
        if (rank < 0 || !tutti_sketch_fits(prediction, &truth))
            continue;
        correlation = tutti_sketch_correlation(prediction, column, rows);
        if (rank == 0 && correlation < least_correlation(&truth, prediction, (int)i == favourite))
            continue;
        score = fmax(correlation, 0) + 0.25 * rank + ((int)i == favourite ? 0.1 : 0);
        if (score > best_score) {
            best = (int)i;
            best_score = score;
        }
    }
    return best;
}

gboolean
tutti_column_suits(const TuttiTable *table, int column, const TuttiSketch *prediction)
{
    TuttiSketch truth;

    if (column < 0 || !tutti_column_could_be_target(table, column))
        return FALSE;
    truth = tutti_sketch_column(&table->columns[column]);
    return tutti_sketch_fits(prediction, &truth);
}

int
tutti_guess_copy(const TuttiTable *table, const TuttiSketch *sketch, const guint32 *rows)
{
    for (guint i = table->n_columns; i-- > 0;)
        if (tutti_sketch_mirrors(sketch, &table->columns[i], rows) &&
            tutti_column_could_be_target(table, i))
            return (int)i;
    return -1;
}
