#include "engine/validation/request.h"

#include "engine/table/read.h"
#include "support/support.h"

TuttiPlanRequest
request_new(const char *text, TuttiTask task)
{
    g_autofree char *path = support_scratch_file("data.csv", text);
    g_autoptr(GError) error = NULL;
    TuttiPlanRequest self = {tutti_table_read(path, NULL, NULL, &error), .n_folds = 5, .seed = 1};

    g_assert_no_error(error);
    self.target_column = (int)self.table->n_columns - 1;
    self.target = tutti_target_from_column(&self.table->columns[self.target_column], task, &error);
    g_assert_no_error(error);
    self.feature_choices = g_hash_table_new(g_str_hash, g_str_equal);
    return self;
}

void
request_clear(TuttiPlanRequest *self)
{
    tutti_table_unref(self->table);
    tutti_target_unref(self->target);
    g_hash_table_unref(self->feature_choices);
}
