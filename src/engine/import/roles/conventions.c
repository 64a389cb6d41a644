#include "engine/import/roles/conventions.h"

/* Longer names follow no convention, and would make the patterns backtrack for long. */
#define LONGEST_NAME 160

/* What lies between two words: a mark, or the step in camelCase or before a digit. Korean
 * compounds have none. */
#define GAP                                                                                        \
    "(?:[ "                                                                                        \
    "._:-]|(?-i:(?<=[a-z])(?=[A-Z0-9]))|(?<=[가-힣])(?=확률|예측|오차)|(?<=예측|실제)(?=[가-힣]))"
#define PRED "(?:pred(?:s|ict|icted|ictions?)?|y_?hat|ypred|forecast|fitted|oof|예측값?)"
#define PROB "(?:prob(?:a?s?|ability|abilities)|확률)"
#define TRUE_ "(?:true|truth|actuals?|obs|observed|gold|실제값?|정답)"
#define FILLER "(?:y|class|labels?|values?|ground|target|test|val|cv|" PRED ")"
#define MODEL "(?<model>.+?)"
#define CLASS "(?<class>.+)"
#define LEAD                                                                                       \
    "\\.?(?:" MODEL GAP ")??"                                                                      \
    "(?:" FILLER GAP "){0,3}"
#define TRAIL "(?:" GAP FILLER "){0,3}(?:" GAP MODEL ")??"

typedef struct {
    TuttiNameKind kind;
    const char *pattern; /* Matches the whole name, in any letter case. */
} Convention;

/* The first match wins. Those that name a class come last, and are tried one at a time. */
static const Convention conventions[] = {
    {TUTTI_NAME_ID, "id|uuid|아이디"},
    {TUTTI_NAME_ROW_NUMBER, "\\.row|rowIndex"}, /* tidymodels, caret */
    {TUTTI_NAME_INDEX, "Unnamed: 0|row(?:[ ._]?names?)?|index|idx|\\.\\.\\.1"},
    {TUTTI_NAME_FOLD, "(?:k|cv" GAP "?)?fold(?:" GAP "?(?:id|no|number|index))?|Resample|폴드"},
    {TUTTI_NAME_REPEAT,
     "(?:rep(?:eat|etition)?|run|iter(?:ation)?)(?:" GAP "?(?:id|no|number))?|반복"},
    {TUTTI_NAME_SPLIT,
     "(?:data" GAP "?|sub)?(?:split|set|partition|phase)|is" GAP "?(?:train(?:ing)?|test)"},
    {TUTTI_NAME_LIKELY_ID, ".+" GAP "id|id" GAP ".+|.+" GAP "id" GAP ".+|rowid"},
    {TUTTI_NAME_POSSIBLE_ID, ".*id|(?:.+" GAP ")?(?:key|no\\.?|number)|.*번호"},

    {TUTTI_NAME_EXTRA, "inst#|\\.config|rawPrediction|sample_weight"}, /* Weka, tidymodels, Spark */
    {TUTTI_NAME_EXTRA, "\\.?(?:.+" GAP ")?(?:err(?:or)?|resid(?:uals?)?|diff|loss|correct|lower|"
                       "upper|lwr|upr|std|threshold|오차|잔차)"},

    {TUTTI_NAME_CONFIDENCE, "prediction_score"},                           /* PyCaret */
    {TUTTI_NAME_PREDICTION, "Prediction ?\\((?<target>.+)\\)" MODEL "??"}, /* KNIME */
    {TUTTI_NAME_PROBABILITY, "prediction_0_for_.+_1_for_.+"},              /* MLJAR */
    {TUTTI_NAME_CONFIDENCE, LEAD "conf(?:idence)?"},
    {TUTTI_NAME_PROBABILITY, LEAD PROB TRAIL},
    {TUTTI_NAME_SCORE, "(?:" FILLER GAP ")?scores?|p|p1"},
    {TUTTI_NAME_PREDICTION, LEAD PRED TRAIL}, /* H2O, caret, tidymodels, MLJAR, PyCaret, Weka */

    {TUTTI_NAME_TRUTH, "(?:" FILLER GAP "?)?" TRUE_ "(?:" GAP FILLER ")?|y_?(?:test|val|valid)"},
    {TUTTI_NAME_TRUTH, "(?:true|actual|observed|실제)" GAP "(?<target>.+)|(?<target>.+)" GAP
                       "(?:true|actual|observed)"},
    {TUTTI_NAME_TARGET, "y|target|labels?|class|outcome|response|타깃|타겟|레이블|라벨"},

    {TUTTI_NAME_MODEL,
     "(?:.+" GAP ")?(?:model|rf|(?:random ?)?forest|(?:decision ?)?tree|xgb(?:oost)?|lgbm?|"
     "lightgbm|catboost|gbm|adaboost|boost(?:ing)?|bagging|sv[mcr]|knn|mlp|nn|neural ?net(?:work)?|"
     "linear|ridge|lasso|logreg|logistic|regression|bayes|ensemble|blend|stack|baseline|모델)"
     "(?:" GAP ".+)?"},
    {TUTTI_NAME_MODEL, "lr|dt|nb|gb|hgb|et|cb|[lq]da|glm(?:net)?|enet|ranger|rpart|nnet|arima|"
                       "prophet|lstm|cnn"}, /* With other words, these mean other things. */

    {TUTTI_NAME_CLASS_OF_TOOL, "P ?\\((?<target>.+?)=" CLASS "\\)" MODEL "??"}, /* KNIME */
    {TUTTI_NAME_CLASS_OF_TOOL, "\\.pred_(?!class$|lower|upper)" CLASS},         /* tidymodels */
    {TUTTI_NAME_CLASS_OF_TOOL, "prediction_score_" CLASS},                      /* PyCaret */
    {TUTTI_NAME_CLASS_PROBABILITY, "(?:p|confidence|" PROB ") ?\\(" CLASS "\\)"},
    {TUTTI_NAME_CLASS_PROBABILITY,
     LEAD "(?:" PROB "|p|score)" GAP "(?:class" GAP ")?" CLASS}, /* H2O, scikit-learn */
    {TUTTI_NAME_CLASS_PROBABILITY, "(?:class" GAP ")?" CLASS GAP PROB},
    {TUTTI_NAME_CLASS_PROBABILITY, PROB GAP MODEL GAP CLASS},
    {TUTTI_NAME_CLASS_PROBABILITY, MODEL GAP CLASS GAP PROB},
    {TUTTI_NAME_CLASS_PREDICTION, LEAD PRED GAP "(?:class" GAP ")?" CLASS}, /* MLJAR */
    {TUTTI_NAME_CLASS_PREDICTION, MODEL " \\(" CLASS "\\)"},                /* Orange */
    {TUTTI_NAME_CLASS_PREDICTION, MODEL ":" CLASS},                         /* Tutti */
    {TUTTI_NAME_CLASS_ALONE, CLASS},                                        /* caret, Kaggle */
    {TUTTI_NAME_CLASS_SUFFIX, MODEL GAP CLASS},
    {TUTTI_NAME_CLASS_SUFFIX, "(?<model>.+)" GAP CLASS},
};

static GRegex *
compiled(guint index)
{
    static GRegex *regexes[G_N_ELEMENTS(conventions)];

    if (g_once_init_enter(&regexes[index])) {
        g_autofree char *whole = g_strdup_printf("^(?:%s)$", conventions[index].pattern);

        g_once_init_leave(&regexes[index],
                          g_regex_new(whole, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL));
    }
    return regexes[index];
}

static char *
dup_part(const GMatchInfo *match, const char *part)
{
    g_autofree char *text = g_match_info_fetch_named(match, part);

    return text != NULL && *g_strstrip(text) != '\0' ? g_steal_pointer(&text) : NULL;
}

static TuttiName
read_by(const TuttiColumn *column, guint index)
{
    g_autoptr(GMatchInfo) match = NULL;

    if (!column->named || strlen(column->name) > LONGEST_NAME ||
        !g_regex_match(compiled(index), column->name, 0, &match))
        return (TuttiName){TUTTI_NAME_UNKNOWN};
    return (TuttiName){conventions[index].kind, dup_part(match, "model"), dup_part(match, "class"),
                       dup_part(match, "target")};
}

static guint
first_class_reading(void)
{
    guint index = 0;

    while (conventions[index].kind < TUTTI_NAME_CLASS_OF_TOOL)
        index++;
    return index;
}

TuttiName
tutti_name_read(const TuttiColumn *column)
{
    TuttiName name = {TUTTI_NAME_UNKNOWN};
    guint end = first_class_reading();

    for (guint i = 0; i < end && name.kind == TUTTI_NAME_UNKNOWN; i++)
        name = read_by(column, i);
    return name;
}

TuttiNameKind
tutti_name_kind(const TuttiColumn *column)
{
    g_auto(TuttiName) name = tutti_name_read(column);

    return name.kind;
}

guint
tutti_name_count_class_readings(void)
{
    return G_N_ELEMENTS(conventions) - first_class_reading();
}

TuttiName
tutti_name_read_class(const TuttiColumn *column, guint way)
{
    return read_by(column, first_class_reading() + way);
}

void
tutti_name_clear(TuttiName *self)
{
    g_clear_pointer(&self->model, g_free);
    g_clear_pointer(&self->class_name, g_free);
    g_clear_pointer(&self->target, g_free);
}

gboolean
tutti_column_could_name_models(const TuttiColumn *column)
{
    static GRegex *pattern;

    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern,
                          g_regex_new("^\\.?(?:(?:model|method|algo(?:rithm)?|learner|classifier|"
                                      "regressor|estimator|wflow|모델)(?:[ ._]?(?:name|id|명))?|"
                                      "config|variable|name)$",
                                      G_REGEX_CASELESS, 0, NULL));
    return g_regex_match(pattern, column->name, 0, NULL);
}

gboolean
tutti_file_is_named_as_outputs(const TuttiTable *table)
{
    return g_regex_match_simple("(?<![a-z])(?:" PRED "|" PROB "|sub|submission|scores|outputs?)"
                                "(?![a-z])",
                                table->name, G_REGEX_CASELESS, 0);
}

gboolean
tutti_file_is_named_as_truth(const TuttiTable *table)
{
    return !tutti_file_is_named_as_outputs(table) &&
           g_regex_match_simple(
               "(?<![a-z])(?:" TRUE_ "|solutions?|answers?)(?![a-z])|"
               "^(?:y(?:_train|_test|_val)?|(?:train_|test_)?(?:labels|targets?))\\.",
               table->name, G_REGEX_CASELESS, 0);
}
