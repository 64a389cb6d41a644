#pragma once

/* The learners with their parameters, the combiners, metrics, chart kinds and examples. */
char *tutti_help_dup_lists(void);
