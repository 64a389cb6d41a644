/* A name such as `pred_1` may be a class's probability or the first of several models. So columns
 * are grouped by each way of reading their names, and a group is believed if it names the known
 * classes or adds up to 1. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/classes.h"
#include "engine/import/roles/target-column.h"
#include "engine/import/roles/weka.h"
#include "engine/table/answers.h"

typedef struct {
    TuttiNameKind kind;
    GArray *all;    /* guint, as are the next three. */
    GArray *shares; /* Those that hold numbers from 0 to 1. */
    GArray *clean;  /* Those among them that are no flags, errors or confidences. */
    GArray *known;  /* Those that name a known class. */
    gboolean fractions, numbered;
} Group;

static void
free_group(gpointer data)
{
    Group *group = data;

    g_array_unref(group->all);
    g_array_unref(group->shares);
    g_array_unref(group->clean);
    g_array_unref(group->known);
    g_free(group);
}

static Group *
group_for(GHashTable *groups, const TuttiName *name)
{
    const char *model = name->model != NULL ? name->model : "";
    Group *group = g_hash_table_lookup(groups, model);

    if (group == NULL) {
        group = g_new0(Group, 1);
        group->kind = name->kind;
        group->all = g_array_new(FALSE, FALSE, sizeof(guint));
        group->shares = g_array_new(FALSE, FALSE, sizeof(guint));
        group->clean = g_array_new(FALSE, FALSE, sizeof(guint));
        group->known = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(groups, g_strdup(model), group);
    }
    return group;
}

/* Of two classes, `prob_0` and `prob_no` are the first one's, however the truth spells it. */
static gboolean
names_known_class(const TuttiName *name, const TuttiClasses *known)
{
    if (tutti_classes_find(known, name->class_name) >= 0)
        return TRUE;
    return name->kind <= TUTTI_NAME_CLASS_PROBABILITY && known->names->len == 2 &&
           (tutti_class_index(name->class_name, 1) == 0 ||
            tutti_answer_find(tutti_classes_names(known), 2, name->class_name) >= 0);
}

static GHashTable *
gather_groups(const TuttiMapping *self, guint way, const TuttiClasses *known)
{
    GHashTable *groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_group);

    for (guint i = 0; i < self->table->n_columns; i++) {
        const TuttiColumn *column = &self->table->columns[i];
        g_auto(TuttiName) name = {TUTTI_NAME_UNKNOWN};
        TuttiNameKind plain = self->names[i].kind;
        const TuttiSketch *sketch = &self->sketches[i];
        Group *group;
        gboolean is_known;

        if (!self->taken[i] && column->type == TUTTI_COLUMN_NUMBER && plain != TUTTI_NAME_TRUTH)
            name = tutti_name_read_class(column, way);
        if (name.class_name == NULL)
            continue;
        is_known = names_known_class(&name, known);
        if (!is_known && sketch->whole && self->names[i].model == NULL &&
            (plain == TUTTI_NAME_TARGET || plain == TUTTI_NAME_PREDICTION))
            continue;
        group = group_for(groups, &name);
        g_array_append_val(group->all, i);
        if (sketch->shares)
            g_array_append_val(group->shares, i);
        if (tutti_sketch_is_probability(sketch) && plain != TUTTI_NAME_EXTRA &&
            plain != TUTTI_NAME_CONFIDENCE)
            g_array_append_val(group->clean, i);
        if (is_known)
            g_array_append_val(group->known, i);
        group->fractions |= !sketch->whole && (sketch->shares || is_known);
        group->numbered |= is_known && g_ascii_isdigit(*name.class_name);
    }
    return groups;
}

/* By how many the rows that add up to 1 outnumber the others. Raw scores will once they are
 * converted. */
static int
count_sums(const TuttiMapping *self, const GArray *columns)
{
    int balance = 0;

    for (guint i = 0; columns->len >= 2 && i < self->sketches[0].n_values; i++) {
        double sum = 0;

        for (guint k = 0; k < columns->len; k++)
            sum += self->sketches[g_array_index(columns, guint, k)].values[i];
        if (self->conversion == TUTTI_CONVERT_SOFTMAX)
            return !self->sketches[g_array_index(columns, guint, 0)].whole;
        if (!isnan(sum))
            balance += fabs(sum - 1) <= tutti_rounding_allowance(columns->len) ? 1 : -1;
    }
    return balance;
}

/* The part of a group that adds up in the most rows, if any does in most. Where the names do not
 * say that they are probabilities, the known classes come first. */
static const GArray *
find_best_sum(const TuttiMapping *self, const Group *group)
{
    gboolean known_first = group->kind > TUTTI_NAME_CLASS_PREDICTION;
    const GArray *parts[] = {known_first ? group->known : group->shares,
                             known_first ? group->shares : group->known, group->clean};
    const GArray *best = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (count_sums(self, parts[i]) > (best != NULL ? count_sums(self, best) : 0))
            best = parts[i];
    return best;
}

/* A category spread over columns of 0 and 1 adds up too, but is a feature or the truth. */
static gboolean
is_one_hot(const TuttiMapping *self, const Group *group, const char *model)
{
    int namesake;

    if (group->kind != TUTTI_NAME_CLASS_SUFFIX || group->fractions)
        return FALSE;
    namesake = tutti_table_find(self->table, model);
    return group->numbered || (namesake >= 0 && self->names[namesake].kind != TUTTI_NAME_MODEL);
}

static const GArray *
believe_by_names(const TuttiMapping *self, const Group *group, const char *model, guint n_known)
{
    gboolean says_probability = group->kind <= TUTTI_NAME_CLASS_PROBABILITY;
    gboolean all_known = group->known->len == group->all->len;

    if (group->known->len == 0)
        return NULL;
    if (group->kind == TUTTI_NAME_CLASS_OF_TOOL)
        return group->all;
    if (find_best_sum(self, group) != NULL)
        return find_best_sum(self, group);
    /* From here on the numbers do not add up, which reading them will report. */
    if (group->kind == TUTTI_NAME_CLASS_SUFFIX && self->conversion == TUTTI_CONVERT_NONE &&
        !tutti_name_is_method(model))
        return NULL; /* A dataset may have a feature for each class, such as each brand's price. */
    if (group->known->len == 1)
        return all_known && n_known <= 2 && group->kind <= TUTTI_NAME_CLASS_PREDICTION &&
                       (says_probability || !group->numbered)
                   ? group->known
                   : NULL;
    if (group->numbered && !says_probability && group->kind != TUTTI_NAME_CLASS_ALONE)
        return NULL;
    return all_known || (group->known->len == n_known && !group->numbered) ? group->known : NULL;
}

static gboolean
names_a_prediction(const TuttiMapping *self)
{
    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->names[i].kind == TUTTI_NAME_PREDICTION && self->names[i].model == NULL)
            return TRUE;
    return FALSE;
}

static const GArray *
believe_by_sums(const TuttiMapping *self, const Group *group, gboolean has_prediction)
{
    if (group->kind == TUTTI_NAME_CLASS_OF_TOOL)
        return group->all;
    if (group->kind > TUTTI_NAME_CLASS_PREDICTION && (!group->fractions || has_prediction))
        return NULL;
    return find_best_sum(self, group);
}

static void
claim(TuttiMapping *self, const GArray *columns, guint way)
{
    for (guint i = 0; columns != NULL && i < columns->len; i++) {
        guint column = g_array_index(columns, guint, i);
        TuttiName *name = &self->names[column];

        tutti_name_clear(name);
        *name = tutti_name_read_class(&self->table->columns[column], way);
        tutti_mapping_assign(self, column, TUTTI_ROLE_PROBABILITY, name->model, name->class_name);
    }
}

static gboolean
has_open_labels(const TuttiMapping *self)
{
    for (guint i = 0; i < self->table->n_columns; i++)
        if (!self->taken[i] && self->sketches[i].whole)
            return TRUE;
    return FALSE;
}

/* Any name can be a class's as it stands, so beside labels that are not those names, that way of
 * reading them is tried last. */
static void
claim_groups(TuttiMapping *self, const TuttiClasses *known, gboolean by_names)
{
    gboolean has_prediction = names_a_prediction(self);
    guint n_ways = tutti_name_count_class_readings();
    gboolean whole_names_first = by_names || (known->names->len == 0 && !has_open_labels(self));

    for (guint turn = 0; turn < n_ways + !whole_names_first; turn++) {
        guint way = turn < n_ways ? turn : tutti_name_whole_class_reading();
        g_autoptr(GHashTable) groups = gather_groups(self, way, known);
        GHashTableIter iter;
        gpointer model, group;

        g_hash_table_iter_init(&iter, groups);
        while (g_hash_table_iter_next(&iter, &model, &group)) {
            const GArray *columns = by_names
                                        ? believe_by_names(self, group, model, known->names->len)
                                        : believe_by_sums(self, group, has_prediction);

            if (columns != NULL && !is_one_hot(self, group, model) &&
                (whole_names_first || turn != tutti_name_whole_class_reading()))
                claim(self, columns, way);
        }
    }
}

/* LightGBM and XGBoost write no header, and one column for each class in order. Raw scores are
 * claimed too, so that they are reported rather than taken for several models. */
static void
claim_headerless(TuttiMapping *self, const TuttiClasses *known)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    gboolean fractions = TRUE;

    for (guint i = 0; i < self->table->n_columns; i++) {
        const TuttiColumn *column = &self->table->columns[i];

        if (self->taken[i])
            continue;
        if (column->named || column->type != TUTTI_COLUMN_NUMBER)
            return;
        fractions = fractions && !self->sketches[i].whole;
        g_array_append_val(columns, i);
    }
    if (count_sums(self, columns) <= 0 &&
        !(fractions && columns->len >= 2 &&
          (known->names->len == columns->len || (known->names->len == 0 && columns->len > 2))))
        return;
    for (guint k = 0; k < columns->len; k++) {
        g_autofree char *number = g_strdup_printf("%u", k);

        tutti_mapping_assign(self, g_array_index(columns, guint, k), TUTTI_ROLE_PROBABILITY, NULL,
                             number);
    }
}

static gboolean
ends_a_name(const TuttiTable *table, const char *label)
{
    for (guint i = 0; i < table->n_columns; i++)
        if (g_str_has_suffix(table->columns[i].name, label))
            return TRUE;
    return FALSE;
}

/* The column that is likeliest to show the classes; NULL for none. */
static const TuttiColumn *
find_labels(const TuttiMapping *self, const TuttiMappingContext *context)
{
    const int columns[] = {self->truth, tutti_mapping_find_kind(self, TUTTI_NAME_TRUTH),
                           tutti_mapping_find_target(self, context),
                           tutti_mapping_find_kind(self, TUTTI_NAME_TARGET),
                           tutti_mapping_find_kind(self, TUTTI_NAME_PREDICTION)};
    int favourite;

    if (context->truth != NULL)
        return context->truth;
    for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
        if (columns[i] >= 0 && (i < 3 || self->sketches[columns[i]].whole))
            return &self->table->columns[columns[i]];
    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->sketches[i].n_labels > 1 && !self->taken[i] &&
            ends_a_name(self->table, self->sketches[i].labels[0]) &&
            ends_a_name(self->table, self->sketches[i].labels[1]))
            return &self->table->columns[i];
    favourite = context->data != NULL ? tutti_guess_target(context->data, NULL) : -1;
    return favourite >= 0 &&
                   tutti_task_guess(&context->data->columns[favourite]) == TUTTI_TASK_CLASSIFICATION
               ? &context->data->columns[favourite]
               : NULL;
}

void
tutti_claim_class_columns(TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiColumn *column = find_labels(self, context);
    gboolean is_whole = column != NULL && tutti_sketch_column(column).whole;
    g_autoptr(TuttiClasses) known = tutti_classes_new();
    g_autoptr(TuttiTarget) labels = NULL;

    if (tutti_weka_wrote(self->table))
        tutti_weka_claim_columns(self);
    if (context->task == TUTTI_TASK_REGRESSION ||
        (context->task == TUTTI_TASK_GUESS && column != NULL && !is_whole))
        return;
    if (context->classes != NULL)
        tutti_classes_add(known, context->classes);
    else if (is_whole &&
             (labels = tutti_target_from_column(column, TUTTI_TASK_CLASSIFICATION, NULL)) != NULL)
        tutti_classes_add(known, (const char *const *)labels->class_names);
    if (known->names->len > 0)
        claim_groups(self, known, TRUE);
    claim_groups(self, known, FALSE);
    claim_headerless(self, known);
}
