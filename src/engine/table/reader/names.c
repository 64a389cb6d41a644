#include "engine/table/reader/columns.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/table/label.h"

#include <glib/gi18n-lib.h>

static const char *
written_name(const TuttiLayout *layout, guint column)
{
    if (layout->header == NULL || (layout->has_row_names && column == 0))
        return "";
    return tutti_record_cell(layout->header, column - layout->has_row_names);
}

/* `uses` counts how often each name has been asked for. */
static char *
make_unique(GHashTable *uses, const char *name)
{
    char *key = tutti_label_key_with_case(name);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, key)) + 1;
    g_autofree char *numbered = count > 1 ? g_strdup_printf("%s (%u)", name, count) : NULL;

    g_hash_table_insert(uses, key, GUINT_TO_POINTER(count));
    return numbered != NULL ? make_unique(uses, numbered) : g_strdup(name);
}

static void
name_columns(TuttiColumns *self)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean noted = FALSE;

    for (guint i = 0; i < self->table->n_columns; i++) {
        TuttiColumn *column = &self->table->columns[i];
        const char *written = written_name(self->layout, i);
        /* Made-up names are not translated, since projects and scripts find columns by name. */
        g_autofree char *name = *written != '\0' ? g_strdelimit(g_strdup(written), "\r\n\t", ' ')
                                                 : g_strdup_printf("Column %u", i + 1);

        /* “Unnamed: 0” is what pandas calls an index that was saved, read and saved again. */
        column->named = *written != '\0' && !g_str_has_prefix(written, "Unnamed: ");
        column->name = make_unique(uses, name);
        if (!noted && !g_str_equal(column->name, name)) {
            tutti_note(self->source->notes, "names-numbered", tutti_arg_text(column->name), NULL);
            noted = TRUE;
        }
    }
}

static gboolean
choose_types(TuttiColumns *self, GError **error)
{
    GHashTableIter chosen;
    gpointer name, type;

    if (self->source->options->column_types == NULL)
        return TRUE;
    g_hash_table_iter_init(&chosen, self->source->options->column_types);
    while (g_hash_table_iter_next(&chosen, &name, &type)) {
        int index = tutti_table_find(self->table, name);

        if (index < 0)
            return tutti_fail(error, TUTTI_ERROR_DIALECT,
                              _("“%1$s” has no column “%2$s” to set the type of."),
                              self->source->name, (const char *)name);
        self->table->columns[index].type = GPOINTER_TO_INT(type);
        self->drafts[index].type_is_chosen = TRUE;
        self->drafts[index].exact = GPOINTER_TO_INT(type) != TUTTI_COLUMN_NUMBER;
    }
    return TRUE;
}

/* A column that is absent is no fault, since the choice may be meant for another of the files. */
static gboolean
choose_codes(TuttiColumns *self, GError **error)
{
    GHashTableIter chosen;
    gpointer name, list;

    if (self->source->options->missing_codes == NULL)
        return TRUE;
    g_hash_table_iter_init(&chosen, self->source->options->missing_codes);
    while (g_hash_table_iter_next(&chosen, &name, &list)) {
        g_autofree double *codes = tutti_codes_parse(list, error);
        int index = tutti_table_find(self->table, name);

        if (codes == NULL)
            return FALSE;
        if (index >= 0 && self->drafts[index].chosen_codes == NULL)
            self->drafts[index].chosen_codes = g_steal_pointer(&codes);
    }
    return TRUE;
}

/* pandas writes whole numbers as 12.0 wherever a column has a gap. */
static gboolean
starts_with_point_zero(const TuttiLayout *layout, guint column)
{
    const GPtrArray *records = layout->sample.records;

    for (guint i = layout->first_row; i < records->len && layout->decimal_mark == '.'; i++) {
        const char *cell = tutti_record_cell(records->pdata[i], column);

        if (!tutti_cell_is_missing(cell))
            return g_str_has_suffix(cell, ".0");
    }
    return FALSE;
}

static void
follow_twin(TuttiDraft *draft, const GArray *twin_columns, guint index)
{
    TuttiTwinColumn twin = index < twin_columns->len
                               ? g_array_index(twin_columns, TuttiTwinColumn, index)
                               : (TuttiTwinColumn){0};

    draft->is_typed = TRUE;
    draft->is_percent = twin.n_percent > 0 && twin.n_percent >= twin.n_cells / 2;
    if (twin.is_category) {
        draft->column->type = TUTTI_COLUMN_CATEGORY;
        draft->type_is_chosen = draft->exact = TRUE;
    }
}

gboolean
tutti_columns_start(TuttiColumns *self, GError **error)
{
    name_columns(self);
    self->drafts = g_new0(TuttiDraft, self->layout->n_columns);
    for (guint i = 0; i < self->layout->n_columns; i++) {
        TuttiDraft *draft = &self->drafts[i];

        draft->column = &self->table->columns[i];
        draft->notes = tutti_notes_new();
        draft->wanted = TRUE;
        draft->exact = draft->is_id = tutti_name_suggests_id(draft->column->name);
        if (self->source->twin_columns != NULL)
            follow_twin(draft, self->source->twin_columns, i);
        else
            draft->point_zero = starts_with_point_zero(self->layout, i);
    }
    if (!choose_types(self, error) || !choose_codes(self, error))
        return FALSE;
    for (guint i = 0; i < self->layout->n_columns; i++) {
        TuttiDraft *draft = &self->drafts[i];

        if (!draft->type_is_chosen)
            tutti_draft_read_name(draft, self->layout, i);
        draft->is_serial_date &= !self->source->has_no_serial_dates;
    }
    return TRUE;
}

void
tutti_columns_clear(TuttiColumns *self)
{
    for (guint i = 0; self->drafts != NULL && i < self->layout->n_columns; i++) {
        g_ptr_array_unref(self->drafts[i].notes);
        tutti_words_clear(&self->drafts[i].words);
        g_free(self->drafts[i].amounts);
        g_free(self->drafts[i].chosen_codes);
        g_free(self->drafts[i].ends);
        g_free(self->drafts[i].missing_word);
    }
    g_free(self->drafts);
}
