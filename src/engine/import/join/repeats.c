#include "engine/import/join/repeats.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/import/join/align.h"
#include "engine/import/join/id-index.h"
#include "engine/import/join/unnamed-repeats.h"
#include "engine/import/roles/table-part.h"
#include "engine/table/twins.h"

/* A file cut down to the first row of each id, which is all that aligning needs. */
typedef struct {
    TuttiSourceFile file; /* First, so that a Once can stand for a file. */
    TuttiOutputs outputs;
    TuttiMapping mapping;
    guint32 *places; /* For each row of the whole file, its id's row here. NULL if none repeats. */
} Once;

static double
cell(const TuttiTable *table, int index, gsize row)
{
    if (index < 0 || tutti_column_is_missing(&table->columns[index], row))
        return INFINITY;
    return table->columns[index].codes != NULL ? table->columns[index].codes[row]
                                               : table->columns[index].numbers[row];
}

/* An id whose truth, date or features change names a subject, and not a row. */
static gboolean
names_rows(const TuttiMapping *mapping, const TuttiTable *data, const guint32 *firsts)
{
    const TuttiTable *table = mapping->table;
    g_autofree int *twins = data != NULL ? tutti_find_twins(table, data) : NULL;

    for (int i = 0; i < (int)table->n_columns; i++) {
        gboolean is_trait =
            mapping->roles[i].role == TUTTI_ROLE_IGNORED && !tutti_column_is_position(table, i) &&
            (table->columns[i].type == TUTTI_COLUMN_DATE || (twins != NULL && twins[i] >= 0));

        for (gsize row = 0; (is_trait || i == mapping->truth) && row < table->n_rows; row++)
            if (cell(table, i, row) != cell(table, i, firsts[row]))
                return FALSE;
    }
    return TRUE;
}

static gboolean
has_runs(const TuttiMapping *mapping)
{
    return mapping->fold >= 0 || mapping->repeat >= 0;
}

/* Tuning predicts a row again in the same fold and repeat, with another setting in some column. */
static gboolean
tries_settings(const TuttiMapping *mapping, const guint32 *firsts, gsize n_again)
{
    const TuttiTable *table = mapping->table;
    g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree guint64 *prints = g_new(guint64, table->n_rows);
    g_autofree gsize *n_changes = g_new0(gsize, table->n_columns);
    gsize n_clashes = 0;

    for (gsize row = 0; row < table->n_rows; row++) {
        double run[] = {cell(table, mapping->fold, row), cell(table, mapping->repeat, row)};
        const guint64 *earlier;
        guint64 bits[2];

        memcpy(bits, run, sizeof bits);
        prints[row] = tutti_seed_derive(tutti_seed_derive(bits[0], firsts[row]) ^ bits[1], 0);
        earlier = g_hash_table_lookup(latest, &prints[row]);
        g_hash_table_add(latest, &prints[row]);
        n_clashes += earlier != NULL;
        for (int i = 0; earlier != NULL && i < (int)table->n_columns; i++)
            n_changes[i] += cell(table, i, row) != cell(table, i, earlier - prints);
    }
    for (guint i = 0; n_clashes > 0 && i < table->n_columns; i++)
        if ((has_runs(mapping) ? n_changes[i] == n_clashes : n_changes[i] > 0) &&
            mapping->roles[i].role == TUTTI_ROLE_IGNORED &&
            mapping->names[i].kind != TUTTI_NAME_EXTRA && !tutti_column_is_position(table, i))
            return TRUE;
    return has_runs(mapping) && n_clashes == n_again;
}

/* For each row, the first with its id. NULL unless the file holds repeats. */
static guint32 *
find_firsts(const TuttiMapping *mapping, const TuttiTable *data, const TuttiRun *run)
{
    const TuttiTable *table = mapping->table;
    g_autoptr(TuttiIdIndex) index = NULL;
    g_autofree guint32 *firsts = NULL;
    gsize n_again = 0;

    if (mapping->id < 0 || (!has_runs(mapping) && mapping->truth < 0) ||
        table->columns[mapping->id].n_missing > 0)
        return NULL;
    index = tutti_id_index_new(&table->columns[mapping->id], FALSE, run);
    if (tutti_id_index_first_fault(index, NULL) == TUTTI_NO_ROW)
        return NULL;
    firsts = tutti_id_index_find_all(index, &table->columns[mapping->id], run);
    if (tutti_run_is_cancelled(run))
        return NULL;
    for (gsize row = 0; row < table->n_rows; row++)
        n_again += firsts[row] != row;

    /* A few ids that come twice are a mistake in the file. Without runs, it takes half of the rows.
     */
    if ((has_runs(mapping) ? 5 : 2) * n_again < table->n_rows ||
        !names_rows(mapping, data, firsts) || tries_settings(mapping, firsts, n_again))
        return NULL;
    return g_steal_pointer(&firsts);
}

static Once *
once_new(const TuttiSourceFile *whole, const TuttiTable *data, const TuttiRun *run)
{
    Once *self = g_new(Once, 1);
    TuttiTable *table = whole->outputs->table;
    g_autofree guint32 *rows = NULL;
    gsize n_ids = 0;

    *self =
        (Once){*whole, *whole->outputs, *whole->mapping, find_firsts(whole->mapping, data, run)};
    rows = self->places != NULL ? g_new(guint32, table->n_rows) : NULL;
    for (gsize row = 0; rows != NULL && row < table->n_rows; row++) {
        rows[n_ids] = row;
        self->places[row] = self->places[row] == row ? n_ids++ : self->places[self->places[row]];
    }
    self->mapping.table = self->outputs.table =
        rows != NULL ? tutti_table_part_new(table, rows, n_ids) : tutti_table_ref(table);
    self->file.outputs = &self->outputs;
    self->file.mapping = &self->mapping;
    self->file.rows = NULL;
    return self;
}

static void
once_free(gpointer data)
{
    Once *self = data;

    tutti_table_unref(self->outputs.table);
    g_free(self->file.rows);
    g_free(self->places);
    g_free(self);
}

/* A row of the join, in the chain of its repeats. */
typedef struct {
    guint32 original, next;
} Link;

/* The rows of the table as it came. Those of a first file may be repeats already. */
static GArray *
start_chains(gsize n_rows, const guint32 *places, guint32 *heads)
{
    GArray *links = g_array_sized_new(FALSE, FALSE, sizeof(Link), n_rows);
    g_autofree guint32 *tails = g_new(guint32, n_rows);

    for (guint32 row = 0, n_chains = 0; row < n_rows; row++) {
        guint32 chain = places != NULL ? places[row] : row;

        if (chain == n_chains)
            heads[n_chains++] = row;
        else
            g_array_index(links, Link, tails[chain]).next = row;
        tails[chain] = row;
        g_array_append_vals(links, &(Link){heads[chain], TUTTI_NO_ROW}, 1);
    }
    return links;
}

/* An id's nth row in the file is the nth of its chain, which grows if it must. */
static guint32 *
follow_chains(GArray *links, const guint32 *heads, const Once *once, gsize n_rows)
{
    g_autofree guint32 *used = g_new(guint32, n_rows);
    guint32 *rows = g_new(guint32, n_rows + 1);

    memset(used, -1, n_rows * sizeof *used);
    for (gsize row = 0; row < n_rows; row++) {
        guint32 place = once->places != NULL ? once->places[row] : row;
        guint32 head = heads[once->file.rows[place]], last = used[place];

        if (last != TUTTI_NO_ROW && g_array_index(links, Link, last).next == TUTTI_NO_ROW) {
            g_array_index(links, Link, last).next = links->len;
            g_array_append_vals(links, &(Link){head, TUTTI_NO_ROW}, 1);
        }
        rows[row] = used[place] =
            last == TUTTI_NO_ROW ? head : g_array_index(links, Link, last).next;
    }
    return rows;
}

gboolean
tutti_join_append_repeats(TuttiJoin *self, gsize n_rows, GError **error)
{
    g_autoptr(TuttiTable) table = NULL;
    g_autofree guint32 *rows = NULL;

    self->n_appended = n_rows - self->table->n_rows;
    if (self->n_appended == 0)
        return TRUE;
    if (!tutti_memory_check(sizeof(double) * (self->table->n_columns + 2.0) * (double)n_rows,
                            error))
        return FALSE;
    table = self->table;
    rows = g_new(guint32, n_rows);
    for (gsize row = 0; row < n_rows; row++)
        rows[row] = row < table->n_rows ? row : (guint32)self->originals[row];
    self->table = tutti_table_part_new(table, rows, n_rows);
    return TRUE;
}

static gboolean
spread_repeats(TuttiJoin *join, GPtrArray *files, const GPtrArray *onces, gboolean is_data,
               GError **error)
{
    g_autofree guint32 *heads = g_new(guint32, join->table->n_rows);
    g_autoptr(GArray) links = start_chains(
        join->table->n_rows, is_data ? NULL : ((Once *)onces->pdata[0])->places, heads);

    for (guint i = 0; i < files->len; i++) {
        TuttiSourceFile *file = files->pdata[i];

        file->match = ((Once *)onces->pdata[i])->file.match;
        g_free(file->rows);
        file->rows = follow_chains(links, heads, onces->pdata[i], file->outputs->table->n_rows);
    }
    join->originals = g_new(gint32, links->len);
    for (guint row = 0; row < links->len; row++)
        join->originals[row] = (gint32)g_array_index(links, Link, row).original;
    return tutti_join_append_repeats(join, links->len, error);
}

gboolean
tutti_align_repeats(TuttiJoin *join, GPtrArray *files, const TuttiTable *data, const TuttiRun *run,
                    GError **error)
{
    g_autoptr(GPtrArray) onces = g_ptr_array_new_with_free_func(once_free);
    gboolean repeated = FALSE;

    for (guint i = 0; i < files->len; i++) {
        Once *once = once_new(files->pdata[i], data, run);

        g_ptr_array_add(onces, once);
        repeated |= once->places != NULL;
    }
    if (!tutti_align(repeated ? onces : files, data, &join->id_column, join->notes, run, error))
        return FALSE;
    return !repeated || spread_repeats(join, files, onces, data != NULL, error);
}

static void
copy_prediction(TuttiPredictions *self, gsize from, gsize to)
{
    if (self->values != NULL)
        self->values[to] = self->values[from];
    if (self->labels != NULL)
        self->labels[to] = self->labels[from];
    if (self->probabilities != NULL)
        memcpy(self->probabilities + to * self->n_classes,
               self->probabilities + from * self->n_classes, self->n_classes * sizeof(double));
}

static void
fill_repeat(TuttiJoin *join, gsize original, gsize row)
{
    TuttiTarget *target = join->target;

    if (!tutti_target_is_known(target, row) && tutti_target_is_known(target, original)) {
        target->n_known++;
        if (target->values != NULL)
            target->values[row] = target->values[original];
        else
            target->classes[row] = target->classes[original];
    }
    for (guint i = 0; i < join->members->len; i++) {
        TuttiMember *member = join->members->pdata[i];

        if (!tutti_member_predicts(member, row) && tutti_member_predicts(member, original))
            copy_prediction(&member->predictions, original, row);
    }
}

void
tutti_import_repeats(const TuttiImport *self)
{
    TuttiJoin *join = self->join;
    gsize n_originals = 0;

    for (guint i = 0; join->originals == NULL && i < self->files->len; i++)
        join->originals = tutti_find_unnamed_repeats(join, self->files->pdata[i], self->run);
    if (join->originals == NULL)
        return;
    for (gsize row = 0; row < join->table->n_rows; row++) {
        n_originals += join->originals[row] == (gint32)row;
        fill_repeat(join, join->originals[row], row);
    }
    tutti_note(join->notes, "repeats", tutti_arg_count(n_originals),
               tutti_arg_count(join->table->n_rows), NULL);
}
