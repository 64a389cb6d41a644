#pragma once

/* The learners with their parameters, the combiners, metrics, chart kinds and examples. */
char *tutti_help_dup_lists(void);

/* The chart kinds of one panel, or of all for NULL. */
char *tutti_help_dup_charts(const char *panel);
