/* The bytes of a project file: a header with the format version, then one compressed record. */
#pragma once

#include "engine/base/run.h"

GBytes *tutti_container_pack(GVariant *record, const TuttiRun *run, GError **error);

/* The error's message is a sentence about "it", to follow one that names the file. */
GVariant *tutti_container_unpack(GBytes *bytes, const TuttiRun *run, GError **error);
