/* A column names subjects if its name says so, if it names the series of a panel, or if most other
 * columns change little within each of its values. */
#include "engine/validation/subjects.h"

#include "engine/base/random.h"
#include "engine/table/label.h"
#include "engine/validation/likeness.h"
#include "engine/validation/name-words.h"
#include "engine/validation/screen.h"
#include "engine/validation/timeline.h"

/* With fewer values a column is a category, unless they are numbered people or the like. */
#define LEAST_SUBJECTS 10
#define LEAST_NUMBERED_BEINGS 4

#define LEAST_SHARE_REPEATED 0.025
#define MOST_SHARE_UNNAMED 0.2
#define MOST_CANDIDATES 6
#define GLANCED_ROWS 30000

/* For judging a column by the others. */
#define FIRST_COLUMNS 24
#define LAST_COLUMNS 4
#define FIRST_ROWS 3000
#define COMPARED_PAIRS 200
#define LEAST_ROWS_EACH 3
#define MOST_CHANGE_WITHIN 0.3

/* Where the column also looks like an id: its name or its values do, or their rows lie together. */
#define MOST_CHANGE_WITHIN_ID 0.8
#define LEAST_LONG_NUMBER 1e5

/* Where it counts from 0 or 1, as ages do too. */
#define MOST_CHANGE_WITHIN_COUNT 0.6

/* So few ids, each with many rows, are as often the codes of a category. */
#define FEW_IDS 20

static const char beings[] =
    " patient subject subj usubj participant person individual user customer client student pupil "
    "child employee worker driver player athlete speaker respondent donor volunteer household hh "
    "animal mouse rat device sensor machine specimen pid uid mrn 환자 피험자 대상자 참가자 응답자 "
    "고객 회원 학생 사용자 선수 직원 가구 개체 기기 장비 센서 학번 사번 환자명 고객명 ";
static const char things[] = " store shop school hospital clinic site farm firm account email 매장 "
                             "점포 지점 학교 병원 ";
static const char labels[] =
    " id no nr num number code key name ref serial 번호 코드 아이디 이름 성명 ";

/* Values of these will come again, so a model may as well learn them. */
static const char categories[] =
    " zip zipcode postal postcode region state province district county city area zone category "
    "type class kind grade level status segment brand make manufacturer model species 우편번호 "
    "지역 시도 시군구 종류 "
    "분류 "
    "유형 등급 ";

typedef enum {
    NAMED_PLAINLY,
    NAMED_AS_CATEGORY,
    NAMED_AS_ID,
    NAMED_AS_THING,
    NAMED_AS_BEING,
} Naming;

static Naming
read_naming(const TuttiColumn *column)
{
    g_auto(GStrv) words = tutti_name_words(column);
    guint n_words = g_strv_length(words);

    if (tutti_words_have(words, categories))
        return NAMED_AS_CATEGORY;
    /* "patient_no" names a patient, and "patient_age" does not. */
    if (n_words > 1 && tutti_word_match(words[n_words - 1], labels) > 0)
        n_words--;
    if (n_words == 1 || (n_words > 1 && words[n_words] != NULL)) {
        char *word = words[n_words - 1];

        if (strlen(word) > strlen("pid") && g_str_has_suffix(word, "id"))
            word[strlen(word) - strlen("id")] = '\0';
        if (tutti_word_match(word, beings) > 0)
            return NAMED_AS_BEING;
        if (tutti_word_match(word, things) > 0)
            return NAMED_AS_THING;
    }
    return column->named && tutti_name_suggests_id(column->name) ? NAMED_AS_ID : NAMED_PLAINLY;
}

static double
distance(const TuttiColumn *column, gsize row, gsize other)
{
    double gap = fabs(tutti_column_key(column, row) - tutti_column_key(column, other));

    if (!isfinite(gap))
        return 0;
    return column->codes != NULL ? gap > 0 : gap;
}

/* How much `column` changes within a value, as a share of how much it does from one value to the
 * next. Measurements that rise together change as little either way. NaN if it never changes. */
static double
change_within(const TuttiColumn *column, const TuttiSorted *groups)
{
    double within = 0, between = 0;

    for (gsize i = 0; i < COMPARED_PAIRS; i++) {
        gsize t = i * (groups->n_ties - 1) / COMPARED_PAIRS;
        TuttiTie own = groups->ties[t], next = groups->ties[t + 1];
        guint32 row = groups->rows[own.start + i % own.size].item;

        if (own.size < 2)
            continue;
        within += distance(column, row, groups->rows[own.start + (i + 1) % own.size].item);
        between += distance(column, row, groups->rows[next.start + i % next.size].item);
    }
    return within / between;
}

static gboolean
is_numbered(const TuttiColumn *column)
{
    return column->n_levels == 0 || strpbrk(column->levels[0], "0123456789") != NULL;
}

/* The more a column looks like an id, the more the others may change within its values. `groups`
 * must still be in the file's order within each tie. */
static double
allow_change(const TuttiColumn *column, const TuttiSorted *groups)
{
    g_auto(GStrv) words = tutti_name_words(column);
    gsize n = groups->n_ties, n_together = 0, n_coded = 0;

    /* A category has more rows for each value than it has values. */
    if (n * n < groups->n_rows)
        return MOST_CHANGE_WITHIN;
    if (words[0] != NULL && tutti_word_match(words[g_strv_length(words) - 1], labels) > 0)
        return MOST_CHANGE_WITHIN_ID;
    if (n < FEW_IDS)
        return MOST_CHANGE_WITHIN;
    for (gsize t = 0; t < n; t++) {
        const TuttiKeyed *rows = groups->rows + groups->ties[t].start;
        guint32 size = groups->ties[t].size;

        n_together += rows[size - 1].item - rows[0].item < size;
        n_coded += column->codes == NULL || isinf(rows->key)
                       ? rows->key >= LEAST_LONG_NUMBER && fmod(rows->key, 10) != 0
                       : strpbrk(column->levels[(guint)rows->key], "0123456789@") != NULL;
    }
    if (5 * n_coded >= 4 * n || 20 * n_together >= 19 * n)
        return MOST_CHANGE_WITHIN_ID;
    return column->codes == NULL && groups->rows[groups->n_rows - 1].key <= (double)n
               ? MOST_CHANGE_WITHIN_COUNT
               : MOST_CHANGE_WITHIN;
}

static gboolean
fixes_other_columns(const TuttiPlanRequest *request, guint index)
{
    const TuttiTable *table = request->table;
    gsize n_rows = MIN(table->n_rows, FIRST_ROWS);
    TuttiKeyed *rows = g_new(TuttiKeyed, n_rows + 1);
    g_auto(TuttiSorted) groups = {0};
    guint n_fixed = 0, n_changing = 0, n_varying = 0;
    double most;

    for (gsize row = 0; row < n_rows; row++)
        rows[row] = (TuttiKeyed){tutti_column_key(&table->columns[index], row), row};
    groups = tutti_sorted_new(rows, n_rows);
    if (groups.n_ties < LEAST_SUBJECTS || LEAST_ROWS_EACH * groups.n_ties > n_rows)
        return FALSE;
    most = allow_change(&table->columns[index], &groups);
    tutti_sorted_shuffle_ties(&groups);
    for (guint i = 0; i < MIN(table->n_columns, FIRST_COLUMNS); i++) {
        double change = i != index && (int)i != request->target_column
                            ? change_within(&table->columns[i], &groups)
                            : NAN;

        n_varying += change > 0;
        n_fixed += change <= most;
        n_changing += change > most;
    }
    /* Rows that differ in nothing are copies. */
    return n_fixed >= 2 && (most == MOST_CHANGE_WITHIN_ID ? 2 * n_fixed : n_fixed) > n_changing &&
           n_varying > 0;
}

/* Spares a large table the sorting of ids that all differ. */
static gboolean
may_repeat(const TuttiColumn *column)
{
    gsize stride = column->n_rows / GLANCED_ROWS;
    g_auto(TuttiSorted) sorted = {0};
    TuttiRandom random = {0};
    TuttiKeyed *rows;

    if (stride < 2)
        return TRUE;
    rows = g_new(TuttiKeyed, GLANCED_ROWS);
    for (gsize i = 0; i < GLANCED_ROWS; i++) {
        /* Two neighbours at a time, since repeats may lie side by side or far apart. */
        gsize row =
            i % 2 == 1 ? rows[i - 1].item + 1 : i * stride + tutti_random_below(&random, stride);

        rows[i] = (TuttiKeyed){tutti_column_key(column, row), row};
    }
    sorted = tutti_sorted_new(rows, GLANCED_ROWS);
    return sorted.n_ties < GLANCED_ROWS;
}

static gboolean
could_name_subjects(const TuttiPlanRequest *request, guint index, Naming naming, gboolean is_series)
{
    const TuttiColumn *column = &request->table->columns[index];

    if (naming == NAMED_AS_CATEGORY || column->n_missing > MOST_SHARE_UNNAMED * column->n_rows ||
        column->n_levels > (1 - LEAST_SHARE_REPEATED) * column->n_rows)
        return FALSE;
    if (naming != NAMED_PLAINLY)
        return tutti_screen_column(column) != TUTTI_USE_ROW_NUMBER && may_repeat(column);
    /* Among outputs, one model's answers fix the others'. */
    return is_series ||
           (!request->folds_only &&
            (index < FIRST_COLUMNS || index + LAST_COLUMNS >= request->table->n_columns) &&
            !tutti_column_is_named_as_time(column) && fixes_other_columns(request, index));
}

TuttiSubjects
tutti_subjects_find(const TuttiPlanRequest *request, int series_column, const TuttiRun *run)
{
    const TuttiTable *table = request->table;
    TuttiSubjects best = {-1};

    for (guint i = 0, n_tried = 0; i < table->n_columns && n_tried < MOST_CANDIDATES; i++) {
        const TuttiColumn *column = &table->columns[i];
        g_auto(TuttiSorted) groups = {0};
        Naming naming;
        double likeness;

        if ((int)i == request->target_column || !tutti_column_holds_labels(column) ||
            tutti_run_is_cancelled(run))
            continue;
        naming = read_naming(column);
        /* Once a name has said who was measured, its traits are no rivals. */
        if ((naming == NAMED_PLAINLY && best.likeness > 0) ||
            !could_name_subjects(request, i, naming, (int)i == series_column))
            continue;
        n_tried++;
        groups = tutti_sorted_new_known(request->target, column);
        tutti_sorted_drop_missing(&groups);
        if (groups.n_ties > (1 - LEAST_SHARE_REPEATED) * groups.n_rows ||
            groups.n_ties < (naming == NAMED_AS_BEING && is_numbered(column) ? LEAST_NUMBERED_BEINGS
                                                                             : LEAST_SUBJECTS))
            continue;
        if (naming == NAMED_AS_ID && (int)i != series_column && groups.n_ties < FEW_IDS &&
            groups.n_rows > FEW_IDS * groups.n_ties && !fixes_other_columns(request, i))
            continue;
        tutti_sorted_shuffle_ties(&groups);
        likeness = tutti_likeness_in_groups(request->target, &groups);
        if (best.column < 0 || likeness > best.likeness)
            best = (TuttiSubjects){(int)i, likeness};
    }
    return best;
}
