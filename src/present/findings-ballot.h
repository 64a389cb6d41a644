/* What the rules made of one row. */
#pragma once

#include "engine/inspect/ballot.h"

/* NULL where it is not known. */
char *tutti_finding_truth(const TuttiBallot *ballot);

/* The answer of one of the ballot's rules. */
char *tutti_finding_rule(const TuttiBallot *ballot, guint index);
