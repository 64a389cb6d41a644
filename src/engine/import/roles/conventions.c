#include "engine/import/roles/conventions.h"

/* Longer names follow no convention, and would make the patterns backtrack for long. */
#define LONGEST_NAME 160

/* What lies between two words: a mark, or the step in camelCase or before a digit. Korean
 * compounds have none. */
#define GAP                                                                                        \
    "(?:[ "                                                                                        \
    "._:/"                                                                                         \
    "-]|(?-i:(?<=[a-z])(?=[A-Z0-9]))|(?<=[가-힣])(?=확률|예측|오차)|(?<=예측|실제)(?=[가-힣]))"
#define PRED "(?:pred(?:s|ict|icted|ictions?)?|y_?hat|ypred|forecast|fitted|oof|예측값?)"
#define PROB "(?:prob(?:a?s?|ability|abilities)|확률)"
#define TRUE_ "(?:true|truth|actuals?|obs|observed|real|gold(?=.)|실제값?|정답)"
#define FILLER "(?:y|class|labels?|values?|ground|target|test|val|cv|" PRED ")"
#define MODEL "(?<model>.+?)"
#define CLASS "(?<class>.+)"
#define MODELER "\\$(?<model>X[FRS]|KNN|[A-Z])" /* SPSS Modeler's letters for a method. */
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
    {TUTTI_NAME_ROW_NUMBER, "\\.row|rowIndex|row_ids"}, /* tidymodels, caret, mlr3 */
    {TUTTI_NAME_INDEX, "Unnamed: 0|row(?:[ ._]?names?)?|index|idx|\\.\\.\\.1"},
    {TUTTI_NAME_FOLD,
     "(?:k|cv" GAP "?)?fold(?:" GAP "?(?:id|no|number|index|assignment))?|Resample|폴드"},
    {TUTTI_NAME_REPEAT,
     "(?:rep(?:eat|etition)?|run|seed|iter(?:ation)?)(?:" GAP "?(?:id|no|number))?|반복"},
    {TUTTI_NAME_SPLIT, "(?:data" GAP "?|sub)?(?:split|set|partition|phase)|is" GAP
                       "?(?:train(?:ing)?|test|val(?:id(?:ation)?)?|holdout)"},
    {TUTTI_NAME_LIKELY_ID, ".+" GAP "id|id" GAP ".+|.+" GAP "id" GAP ".+|rowid"},
    {TUTTI_NAME_POSSIBLE_ID, "(?:.+" GAP ")?(?:key|no\\.?|number)|.*번호"},

    {TUTTI_NAME_EXTRA, "inst#|\\.config|rawPrediction|sample_weight"}, /* Weka, tidymodels, Spark */
    {TUTTI_NAME_EXTRA, "trend|(?:additive|multiplicative)_terms"},     /* Prophet */
    {TUTTI_NAME_EXTRA, "_LEVEL_|Lin\\[.+\\]"},                         /* SAS, JMP */
    {TUTTI_NAME_EXTRA, "(?:.+" GAP ")?" PROB GAP "(?:rank|decile|percentile|bin)"},
    {TUTTI_NAME_EXTRA, "top_?[2-9](?:_(?:label|class|score|conf(?:idence)?|" PROB "))?"},
    {TUTTI_NAME_EXTRA, "(?!(?:actual|true).*(?:std|sd|variance)$)\\.?(?:.+" GAP
                       "\\(?)?(?:err(?:or)?s?|resid(?:uals?)?|diff|loss|correct|"
                       "std|sd|se|standard" GAP "deviation|variance|threshold|오차|잔차)\\)?"},
    {TUTTI_NAME_EXTRA, "\\.?(?:.+" GAP ")?(?:lower|upper|lwr|upr|lo|hi|하한|상한)(?:" GAP
                       "(?:bound|limit|ci|[0-9.]+%?))*"},

    {TUTTI_NAME_CONFIDENCE, "prediction_score"},                                  /* PyCaret */
    {TUTTI_NAME_CONFIDENCE, "Prediction ?\\((?<target>.+)\\) ?\\(Confidence\\)"}, /* KNIME */
    {TUTTI_NAME_PREDICTION, "(?:PRE|PGR)_(?<model>\\d+)"},                        /* SPSS */
    {TUTTI_NAME_PREDICTION, "Prediction ?\\((?<target>.+)\\)" MODEL "??"},        /* KNIME */
    {TUTTI_NAME_PREDICTION, "Most Likely (?<target>.+)"},                         /* JMP */
    {TUTTI_NAME_PREDICTION, "_INTO_|Scored Label(?:s| Mean)|(?-i:Dis)_\\d+"}, /* SAS, Azure, SPSS */
    {TUTTI_NAME_PREDICTION, "(?<model>top_?1)(?:_label|_class)?"},
    {TUTTI_NAME_PREDICTION, MODELER "-(?<target>.+)"},
    {TUTTI_NAME_CONFIDENCE, MODELER "C-(?<target>.+)"},
    {TUTTI_NAME_EXTRA, MODELER "(?:I|R?P)-.+"},
    {TUTTI_NAME_TRUTH, "_FROM_"},                             /* SAS */
    {TUTTI_NAME_PROBABILITY, "prediction_0_for_.+_1_for_.+"}, /* MLJAR */
    {TUTTI_NAME_CONFIDENCE, LEAD "conf(?:idence)?"},
    {TUTTI_NAME_PROBABILITY, LEAD PROB TRAIL},
    {TUTTI_NAME_SCORE, "(?:" FILLER GAP ")?scores?|p|p1|logits?|margin|decision_function"},
    {TUTTI_NAME_PREDICTION, LEAD PRED TRAIL}, /* H2O, caret, tidymodels, MLJAR, PyCaret, Weka */

    {TUTTI_NAME_TRUTH, "(?:" FILLER GAP "?)?" TRUE_ "(?:" GAP FILLER ")?|y_?(?:test|val|valid)"},
    {TUTTI_NAME_TRUTH, "(?:true|actual|observed|실제)" GAP "(?<target>.+)|(?<target>.+)" GAP
                       "(?:true|actual|observed|real)"},
    {TUTTI_NAME_TARGET, "y|target|labels?|class|outcome|response|gold|타깃|타겟|레이블|라벨"},

    {TUTTI_NAME_POSSIBLE_ID, ".*id"}, /* After those, so that `pred_mid` and `y_valid` are not. */

    {TUTTI_NAME_MODEL,
     "(?:.+" GAP ")?(?:model|rf|(?:random ?)?forest|(?:decision ?)?tree|xgb(?:oost)?|lgbm?|"
     "lightgbm|catboost|gbm|adaboost|boost(?:ing)?|bagging|sv[mcr]|knn|mlp|nn|neural ?net(?:work)?|"
     "elastic "
     "?net|linear|ridge|lasso|logreg|logistic|regression|bayes|ensemble|blend|stack|baseline|모델)"
     "(?:" GAP ".+)?"},
    {TUTTI_NAME_MODEL,
     "lr|dt|nb|gb|hgb|et|cb|[lq]da|glm(?:net)?|enet|ranger|rpart|nnet|(?:auto)?(?:arima|ets)|"
     "prophet|lstm|cnn"}, /* With other words, these mean other things. */

    {TUTTI_NAME_CLASS_OF_TOOL, "P ?\\((?<target>.+?)=" CLASS "\\)" MODEL "??"}, /* KNIME */
    {TUTTI_NAME_CLASS_OF_TOOL, "\\.pred_(?!class$|lower|upper)" CLASS},         /* tidymodels */
    {TUTTI_NAME_CLASS_OF_TOOL, "prediction_score_" CLASS},                      /* PyCaret */
    {TUTTI_NAME_CLASS_OF_TOOL,
     "Scored Probabilities(?: for Class \"|_)(?<class>.+?)\"?"}, /* Azure */
    {TUTTI_NAME_CLASS_PROBABILITY,                               /* RapidMiner, JMP */
     "(?:p|confidence|" PROB ") ?[([] ?(?:(?<target>[^=<>]+?) ?==? ?)?(?<class>.+?) ?[])]"},
    {TUTTI_NAME_CLASS_PROBABILITY, "p(?<class>-?\\d+)|(?-i:IP)_" CLASS}, /* H2O, SAS */
    {TUTTI_NAME_CLASS_PROBABILITY, MODEL "\\[(?<class>\\d+)\\]"},        /* Spark */
    {TUTTI_NAME_CLASS_PROBABILITY,
     LEAD "(?:" PROB "|p|score|confidence)" GAP "(?:class" GAP ")?" CLASS}, /* mlr3, OpenML */
    {TUTTI_NAME_CLASS_PROBABILITY, "(?:class" GAP ")?" CLASS GAP PROB},
    {TUTTI_NAME_CLASS_PROBABILITY, PROB GAP MODEL GAP CLASS},
    {TUTTI_NAME_CLASS_PROBABILITY, MODEL GAP CLASS GAP PROB},
    {TUTTI_NAME_CLASS_PREDICTION, LEAD PRED GAP "(?:class" GAP ")?" CLASS},   /* MLJAR */
    {TUTTI_NAME_CLASS_PREDICTION, MODEL " \\(" CLASS "\\)"},                  /* Orange */
    {TUTTI_NAME_CLASS_PREDICTION, MODEL ":" CLASS},                           /* Tutti */
    {TUTTI_NAME_CLASS_PREDICTION, "(?-i:Dis)(?<class>\\d+)_(?<model>\\d+)"},  /* SPSS */
    {TUTTI_NAME_CLASS_PREDICTION, MODEL "_(?<class>[^_]+)_(?-i:PREDICTION)"}, /* DataRobot */
    {TUTTI_NAME_CLASS_ALONE, CLASS},                                          /* caret, Kaggle */
    {TUTTI_NAME_CLASS_SUFFIX, "(?<model>.*[^ ._:/-])" GAP CLASS},
    {TUTTI_NAME_CLASS_SUFFIX, MODEL GAP CLASS},
};

/* These are about the words in a column, all of which must match. */
static const Convention contents[] = {
    {TUTTI_NAME_REPEAT, "Repeat\\d+"}, /* tidymodels */
    {TUTTI_NAME_FOLD, "(?:Fold|Resample|Bootstrap|Slice)\\d+|validation|train/test split"},
    {TUTTI_NAME_SPLIT,
     "(?:train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?|dev|hold" GAP "?out|(?:in|out" GAP
     "?of)" GAP "?sample|학습|훈련|검증|테스트|평가)(?:" GAP "?(?:set|data))?"},
};

static const char *const hints[] = {
    [TUTTI_HINT_ANSWER] = "labels?|class|response|레이블|라벨", /* PyCaret 2, MLJAR, mlr3 */
    [TUTTI_HINT_BOUND] =
        "(?:.+" GAP ")?(?:low|high|min|max|[lu]b|(?:[pq]|quantile)?[ ._]?[0-9.]+%?)",
    [TUTTI_HINT_QUANTILE] = "(?:(?:.+" GAP ")?(?:q|quantile)[ _-]?)?0\\.\\d+|[pq]\\d\\d|[0-9.]+%",
    [TUTTI_HINT_METRIC] =
        "(?:.+" GAP
        ")?(?:auc|acc(?:uracy)?|f1|r2|r?msl?e|map?e|log_?loss|multiclass|(?:cv|lb|mean|test)" GAP
        "score)(?:" GAP ".+)?",
    [TUTTI_HINT_CLASSES] = "(?:.+" GAP ")?(?:labels?|class|category|digit|레이블|라벨)",
    [TUTTI_HINT_TARGET] = "(?:target|label|outcome)" GAP ".+|.+" GAP "(?:outcome|여부)|.+여부",
    [TUTTI_HINT_FEATURE] = "x\\d*|(?:x|f|feat(?:ure)?|var)_?\\d+",
    [TUTTI_HINT_NAMES_MODELS] =
        ("\\.?(?:(?:model|method|algo(?:rithm)?|learner|classifier|regressor|estimator|wflow|모델)"
         "(?:[ ._]?(?:name|id|type|명))?|config|variable|name)"),
};

static gboolean
matches(GRegex **compiled, const char *pattern, const char *text, GMatchInfo **match)
{
    if (g_once_init_enter(compiled)) {
        g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);

        g_once_init_leave(compiled,
                          g_regex_new(whole, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL));
    }
    return strlen(text) <= LONGEST_NAME && g_regex_match(*compiled, text, 0, match);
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
    static GRegex *compiled[G_N_ELEMENTS(conventions)];
    g_autoptr(GMatchInfo) match = NULL;

    if (!column->named ||
        !matches(&compiled[index], conventions[index].pattern, column->name, &match))
        return (TuttiName){TUTTI_NAME_UNKNOWN};
    return (TuttiName){conventions[index].kind, dup_part(match, "model"), dup_part(match, "class"),
                       dup_part(match, "target")};
}

static guint
first_of_kind(TuttiNameKind kind)
{
    guint index = 0;

    while (conventions[index].kind != kind)
        index++;
    return index;
}

static TuttiNameKind
read_contents(const TuttiColumn *column)
{
    static GRegex *compiled[G_N_ELEMENTS(contents)];

    for (guint i = 0; column->n_levels > 0 && i < G_N_ELEMENTS(contents); i++) {
        guint level = 0;

        while (level < column->n_levels &&
               matches(&compiled[i], contents[i].pattern, column->levels[level], NULL))
            level++;
        if (level == column->n_levels)
            return contents[i].kind;
    }
    return TUTTI_NAME_UNKNOWN;
}

TuttiName
tutti_name_read(const TuttiColumn *column)
{
    TuttiName name = {TUTTI_NAME_UNKNOWN};
    guint end = first_of_kind(TUTTI_NAME_CLASS_OF_TOOL);

    for (guint i = 0; i < end && name.kind == TUTTI_NAME_UNKNOWN; i++)
        name = read_by(column, i);
    if (name.kind < TUTTI_NAME_TRUTH && read_contents(column) != TUTTI_NAME_UNKNOWN &&
        name.kind != TUTTI_NAME_SPLIT)
        name.kind = read_contents(column);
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
    return G_N_ELEMENTS(conventions) - first_of_kind(TUTTI_NAME_CLASS_OF_TOOL);
}

guint
tutti_name_whole_class_reading(void)
{
    return first_of_kind(TUTTI_NAME_CLASS_ALONE) - first_of_kind(TUTTI_NAME_CLASS_OF_TOOL);
}

TuttiName
tutti_name_read_class(const TuttiColumn *column, guint way)
{
    return read_by(column, first_of_kind(TUTTI_NAME_CLASS_OF_TOOL) + way);
}

void
tutti_name_clear(TuttiName *self)
{
    g_clear_pointer(&self->model, g_free);
    g_clear_pointer(&self->class_name, g_free);
    g_clear_pointer(&self->target, g_free);
}

gboolean
tutti_name_hints(const char *name, TuttiHint hint)
{
    static GRegex *compiled[G_N_ELEMENTS(hints)];

    return matches(&compiled[hint], hints[hint], name, NULL);
}

gboolean
tutti_name_is_method(const char *stem)
{
    return stem != NULL && tutti_name_kind(&(TuttiColumn){(char *)stem, TRUE}) == TUTTI_NAME_MODEL;
}

/* The length of the name without its last number, or its last letter where that stands alone. */
static gsize
stem_length(const char *name)
{
    gsize whole = strlen(name), length = whole;

    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    if (length == whole && g_ascii_isalpha(name[whole - 1]) &&
        (whole == 1 || !g_ascii_isalpha(name[whole - 2])))
        length--;
    return length;
}

gboolean
tutti_names_are_siblings(const TuttiColumn *a, const TuttiColumn *b)
{
    gsize length = stem_length(a->name);

    return a != b && a->named && b->named && length == stem_length(b->name) &&
           strncmp(a->name, b->name, length) == 0 && a->name[length] != '\0' &&
           g_ascii_isdigit(a->name[length]) == g_ascii_isdigit(b->name[length]) &&
           b->name[length] != '\0';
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
