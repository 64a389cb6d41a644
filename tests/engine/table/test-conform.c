/* A second file is read through the first one's schema, after both have been through a project. */
#include "engine/base/format.h"
#include "engine/data/dataset.h"
#include "reading.h"
#include "support/support.h"

typedef struct {
    const char *name;
    const char *first, *second; /* Cells, with | between them. */
    const char *expected;       /* The feature's values, or a part of the error. */
} Case;

static const Case cases[] = {
    {"percent-left-off", "40%|55%|30%", "45|2", "0.45|0.02"},
    {"percent-as-share", "40%|55%|30%", "0.45", "0.45"},
    {"small-percent-left-off", "0.4%|0.6%|0.3%", "0.5", "0.005"},
    {"percent-added", "40|55|30", "50%|25%", "50|25"},
    {"percent-added-to-shares", "0.4|0.55|0.3", "50%", "0.5"},
    {"unit-left-off", "3 kg|4 kg|5 kg", "6", "6"},
    {"unit-respelled", "$3|$4|$5", "USD 6", "6"},
    {"other-unit", "3 kg|4 kg|5 kg", "7 lb|8 lb", "“x” is in kg in the training data, but in lb"},
    {"comma-is-decimal", "1,5|2,25|3", "1,234|2|4,000", "1.234|2|4"},
    {"comma-is-thousands", "1500|2250|3000", "1,234|900", "1234|900"},
    {"point-is-thousands", "1.500,5|2.250|3.000", "1.234|900|2.000", "1234|900|2000"},
    {"point-is-decimal", "1,5|2,25|3", "1.234", "1.234"},
    {"code-once", "20|30|-999|-999", "-999|25", "|25"},
    {"code-is-value", "20|700|1500", "20|21|999|999", "20|21|999|999"},
    {"new-code", "20|30|25", "20|21|-999|-999", "20|21||"},
    {"known-word", "1.5|2.5|3.5|4.5|call", "call|$2.5", "|2.5"},
    {"unknown-word", "1.5|2.5|3.5", "red|2.5", "line 2 of test.csv has “red”"},
    {"day-first", "31/01/1970|01/02/1970", "02/01/1970", "1"},
    {"month-first", "01/31/1970|01/02/1970", "02/01/1970", "31"},
    {"no-order", "1970-01-31|1970-01-02", "02/01/1970", "Choose the date order"},
    {"region", "NA|EU|AS", "NA|AS", "NA|AS"},
    {"top-category", "1|2|3+|3+", "1|2|1|2|3+", "1|2|1|2|3+"},
    {"postcode", "00501|10001|K1A", "501|10001", "00501|10001"},
};

static TuttiTable *
read_cells(const char *cells)
{
    g_autoptr(GString) text = g_string_new(cells);
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(GVariant) stored = NULL;

    g_string_replace(text, "|", "\na\t", 0);
    g_string_prepend(text, "k\tx\na\t");
    table =
        reading_try(text->str, &(TuttiReadOptions){.header_line = 1, .kept_lines = "2"}, 1, NULL);
    stored = g_variant_ref_sink(tutti_table_to_variant(table, "test.csv"));
    return tutti_table_from_variant(stored, "/", NULL);
}

static TuttiSchema *
schema_of(const char *cells)
{
    g_autoptr(TuttiTable) table = read_cells(cells);
    g_autoptr(TuttiDataset) dataset =
        tutti_dataset_new(table, (gboolean[]){FALSE, TRUE}, NULL, NULL);
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_schema_to_variant(schema));

    return tutti_schema_from_variant(stored);
}

static void
test_case(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiSchema) schema = schema_of(self->first);
    g_autoptr(TuttiTable) second = read_cells(self->second);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_matched(schema, second, NULL, NULL, &error);
    g_autoptr(GString) found = g_string_new(NULL);

    if (strchr(self->expected, ' ') != NULL) {
        g_assert_null(dataset);
        support_assert_contains(error->message, self->expected);
        return;
    }
    g_assert_no_error(error);
    for (gsize row = 0; row < dataset->n_rows; row++) {
        const TuttiFeature *feature = &dataset->features[0];

        g_string_append(found, row > 0 ? "|" : "");
        if (feature->numbers != NULL)
            g_string_append(found, tutti_format_exact(feature->numbers[row]).text);
        else if (feature->codes[row] >= 0)
            g_string_append(found, feature->levels[feature->codes[row]]);
    }
    g_assert_cmpstr(found->str, ==, self->expected);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/table/conform/", cases[i].name, NULL);

        g_test_add_data_func(name, &cases[i], test_case);
    }
    return g_test_run();
}
