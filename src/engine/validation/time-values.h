/* What the values of a column say about time, whatever its name. Texts that are no time read as
 * NaN. */
#pragma once

#include "engine/table/table.h"

#define TUTTI_FIRST_YEAR 1500
#define TUTTI_LAST_YEAR 2100

/* "2021-03", "2021 Q1", "Q1 2021", "2021-W07", "Mar-21" or "2021년 3월". */
double tutti_read_period(const char *text);

/* "18:30", "18.30.00" or "6:30 PM", in hours. */
double tutti_read_clock(const char *text);

/* "March", "03", "3월", "Q1", "Day 3" or a time of day. */
double tutti_read_time_part(const char *text);

gboolean tutti_column_reads_as(const TuttiColumn *column, double (*read)(const char *));

/* For each row. NULL where the column holds words that `read` does not know. */
double *tutti_column_dup_read(const TuttiColumn *column, double (*read)(const char *));

gboolean tutti_numbers_lie_between(const double *numbers, gsize n_rows, double least, double most);

/* As 20240131 does. Other numbers of eight digits do so once in 27 times. */
gboolean tutti_column_spells_dates(const TuttiColumn *column);

/* A calendar counts from long ago, so its numbers are large and close together, as years, serial
 * days and Unix times are. A duration or an amount starts near 0. */
gboolean tutti_column_counts_from_afar(const TuttiColumn *column, double least);

/* Some tools write the year 1970 as 1970-01-01. */
gboolean tutti_dates_are_years(const TuttiColumn *dates);
