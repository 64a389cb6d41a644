#include "engine/table/answers.h"

#include "engine/table/label.h"

int
tutti_answer_read(const char *name)
{
    static const char *const spellings[][2] = {
        {"0", "1"},     {"no", "yes"},    {"n", "y"},       {"false", "true"},        {"f", "t"},
        {"neg", "pos"}, {"아니오", "예"}, {"아니요", "네"}, {"negative", "positive"},
    };
    g_autofree char *key = tutti_label_key(name);

    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
        for (int answer = 0; answer <= 1; answer++)
            if (g_str_equal(key, spellings[i][answer]))
                return answer;
    return -1;
}

gboolean
tutti_are_answers(const char *const *names, guint n_names)
{
    int first = n_names == 1 || n_names == 2 ? tutti_answer_read(names[0]) : -1;

    return first >= 0 && (n_names == 1 || tutti_answer_read(names[1]) == 1 - first);
}

int
tutti_answer_find(const char *const *names, guint n_names, const char *name)
{
    for (guint i = 0; i < n_names && tutti_are_answers(names, n_names); i++)
        if (tutti_answer_read(names[i]) == tutti_answer_read(name))
            return (int)i;
    return -1;
}
