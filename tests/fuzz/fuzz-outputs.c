/* Joins up to four files, which form feeds separate. The first byte also says whether the first
 * file is the dataset, and what the task is. */
#include "engine/import/join/join.h"
#include "engine/import/roles/long-format.h"
#include "engine/table/read.h"

#include <math.h>

#define MOST_FILES 4

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static void
check_member(const TuttiMember *member, const TuttiTarget *target)
{
    const TuttiPredictions *predictions = &member->predictions;

    g_assert_cmpuint(predictions->n_rows, ==, target->n_rows);
    g_assert_cmpuint(predictions->n_classes, ==, target->n_classes);
    for (gsize row = 0; predictions->probabilities != NULL && row < target->n_rows; row++) {
        double sum = 0;

        for (guint k = 0; k < target->n_classes; k++)
            sum += predictions->probabilities[row * target->n_classes + k];
        g_assert_true(predictions->labels[row] < 0 || fabs(sum - 1) < 0.01);
    }
}

/* Restoring checks every index and value, and whatever was joined must be storable. */
static void
check_join(const TuttiJoin *join)
{
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_join_to_variant(join));
    g_autoptr(TuttiJoin) restored = tutti_join_from_variant(stored, join->table, NULL);

    g_assert_nonnull(restored);
    for (guint i = 0; i < join->members->len; i++)
        check_member(join->members->pdata[i], join->target);
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(TuttiTable) dataset = NULL;
    g_autoptr(TuttiJoin) join = NULL;
    g_autoptr(GError) error = NULL;
    guint mode = size > 0 ? data[0] : 0;
    TuttiRun run = {.n_threads = 1};

    for (gsize start = 0, count = 0; start < size && count < MOST_FILES; count++) {
        const guint8 *feed = memchr(data + start, '\f', size - start);
        gsize length = (feed != NULL ? (gsize)(feed - data) : size) - start;
        g_autoptr(GBytes) bytes = g_bytes_new(data + start, length);
        g_autoptr(TuttiTable) table =
            tutti_table_read_bytes(count == 3 ? "truth.csv" : "m.csv", bytes, NULL, &run, NULL);

        start += length + 1;
        if (table == NULL)
            continue;
        if (count == 0 && feed != NULL && (mode % 2 == 0 || !tutti_table_looks_like_outputs(table)))
            dataset = g_steal_pointer(&table);
        else
            g_ptr_array_add(outputs, tutti_outputs_new(table, NULL));
    }
    tutti_split_long_outputs(outputs, NULL, &run, NULL);
    join =
        tutti_join_new(&(TuttiJoinRequest){dataset, outputs, .target = mode % 5 == 0 ? "2" : NULL,
                                           .task = mode % 3},
                       &run, &error);
    g_assert_true((join == NULL) == (error != NULL));
    if (join != NULL)
        check_join(join);
    return 0;
}
