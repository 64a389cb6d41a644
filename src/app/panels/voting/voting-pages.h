#pragma once

#include "app/panels/pages.h"

extern const TuttiPage tutti_voting_pages[];

/* The terms that both pages use. */
void tutti_voting_explain(TuttiGlossary *glossary, const TuttiComparison *comparison);
