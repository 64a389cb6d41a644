#include "engine/import/join/probabilities.h"

#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What a float can be off by. Sums this near to 1 are left exactly as they were written. */
#define FLOAT_ERROR 1e-6

/* Networks with an output for each class, such as KNIME's, miss 1 by a few hundredths. */
#define MOST_RESCALED 0.05

#define ROWS_AHEAD 16
#define ROWS_PER_BLOCK 16384

static gboolean
fail_chance(const TuttiSourceFile *file, const TuttiColumn *column, gsize row, GError **error)
{
    g_autofree char *text = tutti_column_dup_text(column, row);

    return tutti_source_file_fail(
        file, error,
        _("Line %1$lu has “%2$s” in the column “%3$s”, which is not a probability between 0 and 1. "
          "If these are raw scores, have them converted by sigmoid or softmax."),
        tutti_source_file_line(file, row), text, column->name);
}

/* NaN where the cell is empty. */
static inline gboolean
read_chance(const TuttiSourceFile *file, guint index, gsize row, double *chance, GError **error)
{
    const TuttiColumn *column = &file->outputs->table->columns[index];

    if (column->numbers != NULL)
        *chance = column->numbers[row];
    else
        *chance =
            column->codes[row] < 0 ? NAN : tutti_label_number(column->levels[column->codes[row]]);
    if (file->mapping->conversion != TUTTI_CONVERT_NONE && !isnan(*chance))
        return TRUE;
    if (!(*chance >= -FLOAT_ERROR && *chance <= 1 + FLOAT_ERROR))
        return tutti_column_is_missing(column, row) || fail_chance(file, column, row, error);
    *chance = CLAMP(*chance, 0, 1);
    return TRUE;
}

static gboolean
normalise(const TuttiSourceFile *file, gsize row, double *chances, guint n_classes, double sum,
          gsize *n_rescaled, GError **error)
{
    if (fabs(sum - 1) > MOST_RESCALED)
        return tutti_source_file_fail(
            file, error,
            _("The probabilities on line %1$lu add up to %2$s instead of 1. Check that every class "
              "has its column, and that the columns belong to one model."),
            tutti_source_file_line(file, row), tutti_format_number(sum).text);
    for (guint k = 0; fabs(sum - 1) > FLOAT_ERROR * n_classes && k < n_classes; k++)
        chances[k] /= sum;
    *n_rescaled += fabs(sum - 1) > tutti_rounding_allowance(n_classes);
    return TRUE;
}

static double
sigmoid(double score)
{
    return 1 / (1 + exp(-score));
}

/* Turns the raw scores of `classes` into probabilities, and returns their sum. */
static double
convert(TuttiConversion conversion, double *chances, const int *classes, guint n_columns)
{
    double highest = -INFINITY, sum = 0;

    if (n_columns == 1)
        return chances[classes[0]] = sigmoid(chances[classes[0]]);
    for (guint i = 0; i < n_columns; i++)
        highest = MAX(highest, chances[classes[i]]);
    /* Very low scores would all become 0. Their sigmoids are in the ratios of the softmax. */
    for (guint i = 0; i < n_columns; i++) {
        double *chance = &chances[classes[i]];

        *chance = conversion == TUTTI_CONVERT_SOFTMAX || highest < -40 ? exp(*chance - highest)
                                                                       : sigmoid(*chance);
        sum += *chance;
    }
    for (guint i = 0; i < n_columns; i++)
        chances[classes[i]] /= sum;
    return 1;
}

static gboolean
read_row(const TuttiSourceFile *file, const TuttiModelColumns *model, const int *classes, gsize row,
         TuttiPredictions *predictions, gsize *n_rescaled, GError **error)
{
    guint n_columns = model->probabilities->len, n_classes = predictions->n_classes;
    double *chances = predictions->probabilities + (gsize)file->rows[row] * n_classes, sum = 0;
    gint32 *label = &predictions->labels[file->rows[row]];

    for (guint i = 0; i < n_columns; i++) {
        if (!read_chance(file, g_array_index(model->probabilities, guint, i), row,
                         &chances[classes[i]], error))
            return FALSE;
        sum += chances[classes[i]];
    }
    if (isnan(sum) || (model->prediction >= 0 && *label < 0)) {
        memset(chances, 0, n_classes * sizeof *chances);
        *label = -1;
        return TRUE;
    }
    if (file->mapping->conversion != TUTTI_CONVERT_NONE)
        sum = convert(file->mapping->conversion, chances, classes, n_columns);
    if (n_columns == 1 && n_classes == 2)
        chances[1 - classes[0]] = 1 - sum;
    else if (!normalise(file, row, chances, n_classes, sum, n_rescaled, error))
        return FALSE;
    if (model->prediction < 0)
        *label = (gint32)tutti_most_probable(chances, n_classes);
    return TRUE;
}

static gboolean
read_block(const TuttiSourceFile *file, const TuttiModelColumns *model, const int *classes,
           gsize start, TuttiPredictions *predictions, gsize *n_rescaled, GError **error)
{
    gsize end = MIN(start + ROWS_PER_BLOCK, file->outputs->table->n_rows);

    for (gsize row = start; row < end; row++) {
        gsize ahead = file->rows[MIN(row + ROWS_AHEAD, end - 1)];

        /* A shuffled file writes all over the predictions. */
        __builtin_prefetch(predictions->probabilities + ahead * predictions->n_classes, 1);
        __builtin_prefetch(predictions->labels + ahead, 1);
        if (!read_row(file, model, classes, row, predictions, n_rescaled, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_read_probabilities(const TuttiSourceFile *file, const TuttiModelColumns *model,
                         const int *classes, TuttiPredictions *predictions, GPtrArray *notes,
                         const TuttiRun *run, GError **error)
{
    gsize n_rows = file->outputs->table->n_rows, n_rescaled = 0, faulty = G_MAXSIZE;

#pragma omp parallel for num_threads(tutti_run_threads(run)) if (n_rows > ROWS_PER_BLOCK) reduction(+ : n_rescaled) reduction(min : faulty)
    for (gsize start = 0; start < n_rows; start += ROWS_PER_BLOCK)
        if (start < faulty && !tutti_run_is_cancelled(run) &&
            !read_block(file, model, classes, start, predictions, &n_rescaled, NULL))
            faulty = start;
    if (!tutti_run_check(run, error))
        return FALSE;
    /* The first fault is the one to report, whichever thread found it. */
    if (faulty < n_rows)
        return read_block(file, model, classes, faulty, predictions, &n_rescaled, error);
    if (n_rescaled > 0)
        tutti_note(notes, "probabilities-scaled", tutti_arg_text(file->label),
                   tutti_arg_count(n_rescaled), NULL);
    return TRUE;
}

gboolean
tutti_read_confidence(const TuttiSourceFile *file, const TuttiModelColumns *model,
                      TuttiPredictions *predictions, GError **error)
{
    for (gsize row = 0; row < file->outputs->table->n_rows; row++) {
        double *chances = predictions->probabilities + (gsize)file->rows[row] * 2, chance;
        gint32 *label = &predictions->labels[file->rows[row]];

        if (!read_chance(file, model->confidence, row, &chance, error))
            return FALSE;
        if (file->mapping->conversion != TUTTI_CONVERT_NONE)
            chance = sigmoid(chance);
        if (isnan(chance))
            *label = -1;
        if (*label >= 0) {
            chances[*label] = chance;
            chances[1 - *label] = 1 - chance;
        }
    }
    return TRUE;
}
