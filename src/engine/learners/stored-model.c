#include "engine/learners/stored-model.h"

#include "engine/base/variant.h"
#include "engine/learners/bagging-mix.h"
#include "engine/learners/bayes-model.h"
#include "engine/learners/generated/feature-boost.h"
#include "engine/learners/linear-model.h"
#include "engine/learners/log-model.h"
#include "engine/learners/network/model.h"
#include "engine/learners/svm-model.h"
#include "engine/learners/trees/boosted.h"
#include "engine/learners/trees/forest-model.h"

static const TuttiModelClass *const model_classes[] = {
    &tutti_linear_class,        &tutti_bayes_class,
    &tutti_svm_class,           &tutti_network_class,
    &tutti_mix_class,           &tutti_forest_class,
    &tutti_boosted_class,       &tutti_log_class,
    &tutti_feature_boost_class, NULL,
};

GVariant *
tutti_model_to_variant(const TuttiModel *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "kind", self->klass->id);
    self->klass->store(self, &record);
    return g_variant_builder_end(&record);
}

TuttiModel *
tutti_model_from_variant(GVariant *record, const TuttiSchema *schema)
{
    g_autofree char *kind = NULL;

    tutti_variant_read(record, "kind", "s", &kind);
    for (const TuttiModelClass *const *klass = model_classes; *klass != NULL; klass++)
        if (g_strcmp0(kind, (*klass)->id) == 0)
            return (*klass)->restore(record, schema);
    return NULL;
}
