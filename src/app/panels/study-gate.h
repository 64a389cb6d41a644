/* Stands in for the body of the Boosting or Bagging panel until its study is measured. It measures
 * off the main thread, with progress and Cancel, and has the view shown again when that ends. */
#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_STUDY_GATE (tutti_study_gate_get_type())
G_DECLARE_FINAL_TYPE(TuttiStudyGate, tutti_study_gate, TUTTI, STUDY_GATE, GtkBox)

/* For a panel's show_view(): the study of `trained`, or NULL while it is not measured. Meanwhile
 * the gate hides `body` and sets the panel's finding. */
TuttiStudy *tutti_study_gate_ask(TuttiStudyGate *self, const TuttiTrained *trained,
                                 GtkWidget *body);
