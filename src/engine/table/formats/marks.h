/* The tests of the formats that their first bytes alone do not tell. */
#pragma once

#include <glib.h>

/* For first bytes that could also start a column's name. */
gboolean tutti_marks_binary(const char *data, gsize size);

gboolean tutti_marks_xgboost_binary(const char *data, gsize size);
gboolean tutti_marks_xgboost_json(const char *data, gsize size);
gboolean tutti_marks_xgboost_ubjson(const char *data, gsize size);
gboolean tutti_marks_lightgbm(const char *data, gsize size);
gboolean tutti_marks_old_stata(const char *data, gsize size);
gboolean tutti_marks_sas(const char *data, gsize size);
gboolean tutti_marks_spss_portable(const char *data, gsize size);
gboolean tutti_marks_encrypted_office(const char *data, gsize size);
gboolean tutti_marks_xls(const char *data, gsize size);
gboolean tutti_marks_pickle(const char *data, gsize size);
gboolean tutti_marks_r(const char *data, gsize size);
gboolean tutti_marks_json(const char *data, gsize size);
gboolean tutti_marks_markup(const char *data, gsize size);
gboolean tutti_marks_archive(const char *data, gsize size);
gboolean tutti_marks_database(const char *data, gsize size);
gboolean tutti_marks_picture(const char *data, gsize size);
