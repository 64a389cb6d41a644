/* Fitted models in project files. */
#pragma once

#include "engine/model/model.h"

/* The model must outlive its record. */
GVariant *tutti_model_to_variant(const TuttiModel *self);
/* NULL unless the untrusted record is sound and suits `schema`. */
TuttiModel *tutti_model_from_variant(GVariant *record, const TuttiSchema *schema);
