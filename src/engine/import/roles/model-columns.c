#include "engine/import/roles/model-columns.h"

#include "engine/table/label.h"

static void
free_model(gpointer data)
{
    TuttiModelColumns *model = data;

    g_free(model->name);
    g_array_unref(model->probabilities);
    g_ptr_array_unref(model->class_names);
    g_free(model);
}

static TuttiModelColumns *
add_model(TuttiMapping *self, const char *name)
{
    TuttiModelColumns *model = g_new0(TuttiModelColumns, 1);

    model->name = g_strdup(name);
    model->prediction = model->confidence = -1;
    model->probabilities = g_array_new(FALSE, FALSE, sizeof(guint));
    model->class_names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(self->models, model);
    return model;
}

static gboolean
has_room(const TuttiMapping *self, const TuttiModelColumns *model, guint column)
{
    const TuttiColumnRole *role = &self->roles[column];
    gboolean has_chances = model->confidence >= 0 || model->probabilities->len > 0;

    if (role->role == TUTTI_ROLE_PREDICTION)
        return model->prediction < 0 && self->sketches[column].whole;
    if (model->prediction >= 0 && !self->sketches[model->prediction].whole)
        return FALSE;
    if (role->role == TUTTI_ROLE_CONFIDENCE)
        return model->confidence < 0;
    if (role->class_name == NULL)
        return !has_chances;
    return model->probabilities->len == 0 ||
           self->roles[g_array_index(model->probabilities, guint, 0)].class_name != NULL;
}

static int
compare_classes(gconstpointer a, gconstpointer b, gpointer user_data)
{
    const TuttiColumnRole *roles = user_data;

    return tutti_label_compare(roles[*(const guint *)a].class_name,
                               roles[*(const guint *)b].class_name);
}

static void
list_classes(TuttiMapping *self, TuttiModelColumns *model)
{
    g_array_sort_with_data(model->probabilities, compare_classes, self->roles);
    for (guint k = 0; k < model->probabilities->len; k++) {
        char *name = self->roles[g_array_index(model->probabilities, guint, k)].class_name;

        if (name != NULL)
            g_ptr_array_add(model->class_names, name);
    }
}

/* `predicted_species` beside `prob_setosa` is one model, though only one of them has a stem. */
static void
merge_label_with_chances(TuttiMapping *self)
{
    TuttiModelColumns *first, *second, *label, *chances;

    if (self->models->len != 2)
        return;
    first = self->models->pdata[0];
    second = self->models->pdata[1];
    label = first->prediction >= 0 ? first : second;
    chances = label == first ? second : first;
    if (label->prediction < 0 || label->confidence >= 0 || label->probabilities->len > 0 ||
        chances->prediction >= 0 || (label->name != NULL && chances->name != NULL) ||
        self->chosen[label->prediction] || !self->sketches[label->prediction].whole)
        return;
    chances->prediction = label->prediction;
    g_ptr_array_remove(self->models, label);
}

void
tutti_mapping_gather_models(TuttiMapping *self)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

    g_clear_pointer(&self->models, g_ptr_array_unref);
    self->models = g_ptr_array_new_with_free_func(free_model);
    for (guint i = 0; i < self->table->n_columns; i++) {
        const TuttiColumnRole *role = &self->roles[i];
        const char *key = role->model != NULL ? role->model : "";
        TuttiModelColumns *model = g_hash_table_lookup(by_name, key);

        if (role->role < TUTTI_ROLE_PREDICTION)
            continue;
        if (model == NULL || !has_room(self, model, i)) {
            model = add_model(self, role->model);
            g_hash_table_insert(by_name, (gpointer)key, model);
        }
        if (role->role == TUTTI_ROLE_PREDICTION)
            model->prediction = (int)i;
        else if (role->role == TUTTI_ROLE_CONFIDENCE)
            model->confidence = (int)i;
        else
            g_array_append_val(model->probabilities, i);
    }
    for (guint i = 0; i < self->models->len; i++)
        list_classes(self, self->models->pdata[i]);
    merge_label_with_chances(self);
}

GArray *
tutti_model_dup_columns(const TuttiModelColumns *model)
{
    GArray *columns = g_array_copy(model->probabilities);

    if (model->confidence >= 0)
        g_array_prepend_val(columns, model->confidence);
    if (model->prediction >= 0)
        g_array_prepend_val(columns, model->prediction);
    return columns;
}

static void
name_model(TuttiMapping *self, TuttiModelColumns *model)
{
    g_autoptr(GArray) columns = tutti_model_dup_columns(model);
    guint first = g_array_index(columns, guint, 0);
    gboolean named_by_user = FALSE;

    for (guint i = 0; i < columns->len; i++) {
        guint column = g_array_index(columns, guint, i);

        named_by_user |= self->chosen[column] && self->roles[column].model != NULL;
    }
    if (!named_by_user && self->models->len == 1) {
        g_clear_pointer(&model->name, g_free);
    } else if (!named_by_user && (columns->len == 1 || model->name == NULL)) {
        g_free(model->name);
        model->name = g_strdup(self->table->columns[first].name);
    }
    for (guint i = 0; i < columns->len; i++) {
        TuttiColumnRole *role = &self->roles[g_array_index(columns, guint, i)];

        g_free(role->model);
        role->model = g_strdup(model->name);
    }
}

void
tutti_mapping_name_models(TuttiMapping *self)
{
    for (guint i = 0; i < self->models->len; i++)
        name_model(self, self->models->pdata[i]);
}

gboolean
tutti_model_chances(const TuttiMapping *self, const TuttiModelColumns *model, TuttiChances *chances)
{
    const guint *columns = (guint *)model->probabilities->data;
    guint n_classes = model->probabilities->len;
    TuttiSketch *likeliest = &chances->likeliest;

    if (n_classes == 0 && model->prediction < 0)
        return FALSE;
    chances->column = n_classes > 0 ? columns[n_classes - 1] : (guint)model->prediction;
    chances->top = chances->confidence = *likeliest = self->sketches[chances->column];
    for (guint i = 0; i < likeliest->n_values; i++) {
        double *best = &chances->confidence.values[i];

        *best = n_classes > 1 ? -INFINITY : fmax(*best, 1 - *best);
        for (guint k = 0; n_classes > 1 && k < n_classes; k++) {
            double value = self->sketches[columns[k]].values[i];

            if (!(value < *best))
                likeliest->values[i] = value > *best ? (double)k : NAN;
            *best = fmax(*best, value);
        }
    }
    if (n_classes > 1) {
        likeliest->labels = (char **)model->class_names->pdata;
        likeliest->n_labels = n_classes;
        tutti_sketch_summarise(likeliest);
    }
    likeliest->of_classes = n_classes > 0;
    if (n_classes > 2)
        chances->top = *likeliest;
    return n_classes > 0 || tutti_sketch_is_probability(likeliest);
}

gboolean
tutti_is_confidence(const TuttiSketch *labels, const TuttiSketch *chance)
{
    return labels->whole && chance->shares &&
           (labels->n_distinct > 2 || (labels->n_distinct == 2 && chance->min >= 0.5));
}

TuttiAnswer
tutti_chances_answer(const TuttiMapping *self, const TuttiChances *chances, guint column)
{
    const TuttiSketch *labels = &self->sketches[column];
    TuttiNameKind kind = self->names[chances->column].kind;
    const char *name = self->table->columns[column].name;

    /* Text classifiers write their label with its own probability. */
    if ((kind == TUTTI_NAME_SCORE || kind == TUTTI_NAME_CONFIDENCE) &&
        tutti_name_hints(name, TUTTI_HINT_ANSWER) && tutti_is_confidence(labels, &chances->top))
        return TUTTI_ANSWER_SURELY;
    if (!tutti_sketch_fits(&chances->likeliest, labels))
        return TUTTI_ANSWER_NO;
    return tutti_sketch_answers(labels, &chances->top, &chances->confidence);
}

TuttiSketch
tutti_model_sketch(const TuttiMapping *self, const TuttiModelColumns *model)
{
    TuttiChances chances;
    TuttiSketch sketch;

    if ((model->prediction < 0 || model->class_names->len > 1) &&
        tutti_model_chances(self, model, &chances))
        return chances.likeliest;
    sketch = self->sketches[model->prediction >= 0 ? model->prediction : model->confidence];
    sketch.of_classes = model->confidence >= 0 || model->probabilities->len > 0;
    return sketch;
}
