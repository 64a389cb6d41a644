/* What the name of a column says about it, going by the habits of the common tools. */
#pragma once

#include "engine/table/table.h"

typedef enum {
    TUTTI_NAME_UNKNOWN,
    TUTTI_NAME_ID,
    TUTTI_NAME_LIKELY_ID,   /* An id if its values hardly repeat. */
    TUTTI_NAME_POSSIBLE_ID, /* An id if its values never repeat. */
    TUTTI_NAME_ROW_NUMBER,  /* The row of the dataset, from 1. */
    TUTTI_NAME_INDEX,       /* A data frame's index, which may merely count the rows. */
    TUTTI_NAME_FOLD,
    TUTTI_NAME_REPEAT,
    TUTTI_NAME_SPLIT,
    TUTTI_NAME_TRUTH,
    TUTTI_NAME_TARGET, /* Usually the truth, but the prediction in a submission. */
    TUTTI_NAME_EXTRA,  /* Errors, bounds and other columns that are no predictions. */
    TUTTI_NAME_PREDICTION,
    TUTTI_NAME_PROBABILITY,
    TUTTI_NAME_CONFIDENCE,
    TUTTI_NAME_SCORE, /* A probability if its values could be. */
    TUTTI_NAME_MODEL, /* A learning method. */

    /* One of several columns that each name a class, from the surest sign to the weakest. */
    TUTTI_NAME_CLASS_OF_TOOL,
    TUTTI_NAME_CLASS_PROBABILITY,
    TUTTI_NAME_CLASS_PREDICTION,
    TUTTI_NAME_CLASS_ALONE,
    TUTTI_NAME_CLASS_SUFFIX,
} TuttiNameKind;

typedef struct {
    TuttiNameKind kind;
    char *model, *class_name, *target; /* The parts of the name; NULL where it has none. */
} TuttiName;

/* The first reading of the column's name that involves no class. A column of words such as `Fold1`
 * is known by those instead. */
TuttiName tutti_name_read(const TuttiColumn *column);
TuttiNameKind tutti_name_kind(const TuttiColumn *column);

/* A name can be split into a model and a class in several ways, numbered from 0. The kind is
 * TUTTI_NAME_UNKNOWN where this way does not apply. */
guint tutti_name_count_class_readings(void);
guint tutti_name_whole_class_reading(void); /* The way that takes all of it for the class. */
TuttiName tutti_name_read_class(const TuttiColumn *column, guint way);

void tutti_name_clear(TuttiName *self);

/* What a name can suggest besides its kind. */
typedef enum {
    TUTTI_HINT_ANSWER,       /* Some tools call the truth so, and others a model's own label. */
    TUTTI_HINT_BOUND,        /* `pred_low`, `pred_q10` */
    TUTTI_HINT_QUANTILE,     /* `0.1`, `p90`: unlike `m1`, no model's number. */
    TUTTI_HINT_METRIC,       /* `auc`, `cv_score` */
    TUTTI_HINT_CLASSES,      /* Whole numbers under it are classes, not amounts. */
    TUTTI_HINT_TARGET,       /* It has a word for the target in it. */
    TUTTI_HINT_FEATURE,      /* `x1` */
    TUTTI_HINT_NAMES_MODELS, /* In a long table, it says which model each row is from. */
} TuttiHint;

gboolean tutti_name_hints(const char *name, TuttiHint hint);

/* Whether a part of a name, which may be NULL, is a learning method. */
gboolean tutti_name_is_method(const char *stem);

/* Whether the names differ only in a number or a last letter, as `m1` and `m2` do. */
gboolean tutti_names_are_siblings(const TuttiColumn *a, const TuttiColumn *b);

gboolean tutti_file_is_named_as_truth(const TuttiTable *table);
gboolean tutti_file_is_named_as_outputs(const TuttiTable *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiName, tutti_name_clear)
