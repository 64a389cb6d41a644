/* SPSS, Stata and SAS, through ReadStat. Stata keeps its value labels after the data, and whether
 * they make a variable a category depends on its values, so a file is gone through up to three
 * times: for its variables and labels, for the labelled values, and for the cells. */
#include "engine/table/codecs/codecs.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/table/codecs/calendar.h"
#include "engine/table/double.h"

#include <glib/gi18n-lib.h>
#include <readstat.h>

/* A scale that is labelled only at its ends is still a category; an age with one label is not. */
#define MOST_UNLABELLED 10

typedef struct {
    char *label_set;
    GHashTable *labels;     /* By the value's text; NULL unless it is read as categories. */
    GHashTable *unlabelled; /* The texts of its other values. */
    gboolean uses_labels, is_chosen_number;
    const TuttiCalendar *calendar;
} Variable;

typedef struct {
    TuttiBook *book;
    TuttiGrid *grid;
    const char *data;
    gsize size, offset;
    GArray *variables;
    GHashTable *label_sets; /* Of the variables' tables of labels. */
    guint64 n_steps_back, n_surveyed, n_declared;
} File;

static void
variable_clear(gpointer data)
{
    Variable *self = data;

    g_free(self->label_set);
    g_hash_table_unref(self->unlabelled);
}

static int
on_open(const char *path, void *file)
{
    ((File *)file)->offset = 0;
    return 0;
}

static int
on_close(void *file)
{
    return 0;
}

static readstat_off_t
on_seek(readstat_off_t offset, readstat_io_flags_t whence, void *file)
{
    File *self = file;
    gsize target = offset + (whence == READSTAT_SEEK_SET   ? 0
                             : whence == READSTAT_SEEK_CUR ? self->offset
                                                           : self->size);

    /* A damaged length could lead back to where it was read, and round for ever. */
    if (target > self->size ||
        (whence == READSTAT_SEEK_CUR && offset < 0 && ++self->n_steps_back > self->size))
        return -1;
    return (readstat_off_t)(self->offset = target);
}

static ssize_t
on_read(void *buffer, size_t size, void *file)
{
    File *self = file;

    size = MIN(size, self->size - self->offset);
    if (size > 0)
        memcpy(buffer, self->data + self->offset, size);
    self->offset += size;
    return (ssize_t)size;
}

static readstat_error_t
on_update(long size, readstat_progress_handler handler, void *user_data, void *file)
{
    return tutti_run_is_cancelled(((File *)file)->book->source->run) ? READSTAT_ERROR_USER_ABORT
                                                                     : READSTAT_OK;
}

static double
number_of(readstat_value_t value)
{
    return value.type == READSTAT_TYPE_FLOAT ? tutti_double_from_float(readstat_float_value(value))
                                             : readstat_double_value(value);
}

static const char *
text_of(readstat_value_t value, char digits[TUTTI_DOUBLE_TEXT_SIZE + 1])
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return readstat_string_value(value) != NULL ? readstat_string_value(value) : "";
    *tutti_double_print(number_of(value), digits) = '\0';
    return digits;
}

/* Stata before 14 and SAS transport files do not say how their text is encoded. */
static gboolean
names_its_encoding(const File *self)
{
    const char *id = self->book->format->id;

    return !g_str_equal(id, "stata-old") && !g_str_equal(id, "sas-transport") &&
           memmem(self->data, MIN(self->size, 64), "<release>117", strlen("<release>117")) == NULL;
}

/* ReadStat passes on Stata's field as it is, and a damaged one has no terminator. */
static char *
dup_label_set(const File *self, const char *name)
{
    return g_strndup(name, names_its_encoding(self)                  ? 128
                           : *self->data > 108 || *self->data == '<' ? 32
                                                                     : 8);
}

static int
on_variable(int index, readstat_variable_t *variable, const char *label_set, void *file)
{
    File *self = file;
    const char *name = readstat_variable_get_name(variable) != NULL ? variable->name : "";
    GHashTable *chosen = self->book->source->options->column_types;
    gpointer type;
    Variable own = {dup_label_set(self, label_set),
                    .unlabelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .is_chosen_number = chosen != NULL &&
                                        g_hash_table_lookup_extended(chosen, name, NULL, &type) &&
                                        GPOINTER_TO_INT(type) == TUTTI_COLUMN_NUMBER,
                    .calendar = tutti_calendar_find(self->book->format->id,
                                                    readstat_variable_get_format(variable))};

    tutti_grid_add_unchecked(self->grid, (TuttiPlace){0, self->variables->len}, name, strlen(name));
    g_array_append_val(self->variables, own);
    return self->grid->is_done ? READSTAT_HANDLER_ABORT : READSTAT_HANDLER_OK;
}

static int
on_label(const char *label_set, readstat_value_t value, const char *label, void *file)
{
    File *self = file;
    GHashTable *labels = g_hash_table_lookup(self->label_sets, label_set);
    char digits[TUTTI_DOUBLE_TEXT_SIZE + 1];

    if (labels == NULL) {
        labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(self->label_sets, g_strdup(label_set), labels);
    }
    if (label != NULL && *label != '\0')
        g_hash_table_insert(labels, g_strdup(text_of(value, digits)), g_strdup(label));
    return READSTAT_HANDLER_OK;
}

static Variable *
find_variable(const File *self, const readstat_variable_t *variable)
{
    return variable != NULL && (guint)variable->index < self->variables->len
               ? &g_array_index(self->variables, Variable, variable->index)
               : NULL;
}

static int
survey_value(int row, readstat_variable_t *variable, readstat_value_t value, void *file)
{
    File *self = file;
    Variable *own = find_variable(self, variable);
    char digits[TUTTI_DOUBLE_TEXT_SIZE + 1];
    const char *text;

    if (own == NULL || ++self->n_surveyed > self->book->most_bytes)
        return READSTAT_HANDLER_ABORT;
    if (own->labels == NULL || readstat_value_is_missing(value, variable))
        return READSTAT_HANDLER_OK;
    text = text_of(value, digits);
    if (g_hash_table_contains(own->labels, text))
        own->uses_labels = TRUE;
    else if (!g_hash_table_contains(own->unlabelled, text))
        g_hash_table_add(own->unlabelled, g_strdup(text));
    if (g_hash_table_size(own->unlabelled) > MOST_UNLABELLED + g_hash_table_size(own->labels) / 2)
        own->labels = NULL;
    return READSTAT_HANDLER_OK;
}

static int
add_value(int row, readstat_variable_t *variable, readstat_value_t value, void *file)
{
    File *self = file;
    const Variable *own = find_variable(self, variable);
    char digits[TUTTI_DOUBLE_TEXT_SIZE + 1];
    TuttiPlace place;

    if (own == NULL)
        return READSTAT_HANDLER_ABORT;
    place = (TuttiPlace){(guint32)row + 1, variable->index};
    if (readstat_value_is_missing(value, variable)) {
        self->n_declared += !readstat_value_is_system_missing(value);
        tutti_grid_add_missing(self->grid, place);
    } else if (own->labels != NULL ||
               readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING) {
        const char *text = text_of(value, digits);
        const char *label = own->labels != NULL ? g_hash_table_lookup(own->labels, text) : NULL;

        text = label != NULL ? label : text;
        tutti_grid_add_unchecked(self->grid, place, text, strlen(text));
    } else if (own->calendar != NULL) {
        tutti_calendar_add(own->calendar, self->grid, place, readstat_double_value(value));
    } else {
        tutti_grid_add_number(self->grid, place, number_of(value));
    }
    return self->grid->is_done ? READSTAT_HANDLER_ABORT : READSTAT_HANDLER_OK;
}

/* Without a handler for them, ReadStat does not set the variables up. */
static int
keep_variable(int index, readstat_variable_t *variable, const char *label_set, void *file)
{
    return READSTAT_HANDLER_OK;
}

static gboolean
parse(File *self, readstat_value_handler on_value, GError **error)
{
    const TuttiReadSource *source = self->book->source;
    const char *id = self->book->format->id, *encoding = source->options->encoding;
    readstat_io_t io = {on_open, on_close, on_seek, on_read, on_update, self};
    readstat_parser_t parser = {{.variable = on_value == NULL ? on_variable : keep_variable,
                                 .value = on_value,
                                 .value_label = on_value == NULL ? on_label : NULL},
                                &io,
                                encoding != NULL || names_its_encoding(self) ? encoding : "UTF-8",
                                "UTF-8"};
    readstat_error_t status = (g_str_has_prefix(id, "spss")    ? readstat_parse_sav
                               : g_str_has_prefix(id, "stata") ? readstat_parse_dta
                               : g_str_equal(id, "sas")        ? readstat_parse_sas7bdat
                                                        : readstat_parse_xport)(&parser, "", self);

    /* The book reports the grid's own error. */
    if (status == READSTAT_OK || self->grid->error != NULL)
        return TRUE;
    if (!tutti_run_check(source->run, error))
        return FALSE;
    if (status == READSTAT_ERROR_UNSUPPORTED_CHARSET || status == READSTAT_ERROR_CONVERT_BAD_STRING)
        return tutti_fail_encoding(source->name, error);
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%1$s” is damaged, or of a version that Tutti does not read (%2$s). Save "
                        "it again as CSV."),
                      source->name, readstat_error_message(status));
}

static gboolean
choose_categories(File *self, GError **error)
{
    Variable *variables = (Variable *)self->variables->data;
    gboolean has_labels = FALSE;

    for (guint i = 0; i < self->variables->len; i++) {
        if (variables[i].label_set != NULL && !variables[i].is_chosen_number)
            variables[i].labels = g_hash_table_lookup(self->label_sets, variables[i].label_set);
        has_labels |= variables[i].labels != NULL;
    }
    if (has_labels && !parse(self, survey_value, error))
        return FALSE;
    for (guint i = 0; i < self->variables->len; i++) {
        variables[i].labels = variables[i].uses_labels ? variables[i].labels : NULL;
        g_array_index(self->grid->columns, TuttiTwinColumn, i).is_category =
            variables[i].labels != NULL;
    }
    return TRUE;
}

gboolean
tutti_codec_statistics(TuttiBook *book, GBytes *bytes, GError **error)
{
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_autoptr(GHashTable) label_sets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    File self = {book,
                 tutti_book_open_bare(book, TRUE),
                 g_bytes_get_data(bytes, NULL),
                 g_bytes_get_size(bytes),
                 .variables = variables,
                 .label_sets = label_sets};

    g_array_set_clear_func(variables, variable_clear);
    if (!parse(&self, NULL, error))
        return FALSE;
    if (self.grid->is_done || variables->len == 0)
        return TRUE;
    if (!choose_categories(&self, error) || !parse(&self, add_value, error))
        return FALSE;
    if (self.n_declared > 0)
        tutti_note(book->source->notes, "declared-missing", tutti_arg_count(self.n_declared), NULL);
    return TRUE;
}
