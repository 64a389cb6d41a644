/* Chooses the one or two features that a picture of a model runs along. */
#pragma once

#include "app/core/session.h"
#include "engine/inspect/slice.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_FEATURE_CHOOSER (tutti_feature_chooser_get_type())
G_DECLARE_FINAL_TYPE(TuttiFeatureChooser, tutti_feature_chooser, TUTTI, FEATURE_CHOOSER, GtkBox)

/* Shows the features of the session's view, else the `natural` ones of `train`. */
void tutti_feature_chooser_show(TuttiFeatureChooser *self, TuttiSession *session,
                                const TuttiDataset *train, TuttiFeaturePair natural);
