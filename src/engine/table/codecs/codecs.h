/* What the library of codecs offers. formats/format.c names the readers. */
#pragma once

#include "engine/table/formats/book.h"

gboolean tutti_codec_zip(TuttiBook *book, GBytes *bytes, GError **error);
gboolean tutti_codec_xlsx(TuttiBook *book, GBytes *bytes, GError **error);
gboolean tutti_codec_ods(TuttiBook *book, GBytes *bytes, GError **error);
gboolean tutti_codec_npy(TuttiBook *book, GBytes *bytes, GError **error);
gboolean tutti_codec_statistics(TuttiBook *book, GBytes *bytes, GError **error);

GBytes *tutti_codec_write_xlsx(const GString *csv, const TuttiRun *run, GError **error);
