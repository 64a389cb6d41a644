/* Boosted models in project files. The readers take untrusted records. */
#pragma once

#include "engine/learners/trees/boosted.h"

void tutti_boosted_store(const TuttiModel *model, GVariantBuilder *record);

/* -1 unless the record has a scheme that suits `schema`. */
int tutti_boosted_read_scheme(GVariant *record, const TuttiSchema *schema);

/* Fills a new model of that scheme, which has no room for rounds. FALSE where it is damaged. */
gboolean tutti_boosted_read(TuttiBoosted *self, GVariant *record, const TuttiSchema *schema);
