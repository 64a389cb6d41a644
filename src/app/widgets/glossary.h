/* A pop-up list of terms, each with a short explanation. */
#pragma once

#include "engine/inference/comparison.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_GLOSSARY (tutti_glossary_get_type())
G_DECLARE_FINAL_TYPE(TuttiGlossary, tutti_glossary, TUTTI, GLOSSARY, GtkPopover)

void tutti_glossary_clear(TuttiGlossary *self);

/* Plain text. */
void tutti_glossary_add(TuttiGlossary *self, const char *term, const char *meaning);
void tutti_glossary_add_rule(TuttiGlossary *self, const TuttiCombiner *rule);

/* The baselines, the interval and the task's metrics; nothing where there is no truth. */
void tutti_glossary_add_scores(TuttiGlossary *self, const TuttiComparison *comparison);
