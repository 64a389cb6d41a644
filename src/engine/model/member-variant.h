/* Members and targets in project files. Each must outlive its record. Restoring checks everything,
 * since the file may be damaged. */
#pragma once

#include "engine/model/member.h"

GVariant *tutti_member_to_variant(const TuttiMember *self);

/* The member must suit the rows and classes of `target`. */
TuttiMember *tutti_member_from_variant(GVariant *variant, TuttiSource source,
                                       const TuttiTarget *target, GError **error);

GVariant *tutti_target_to_variant(const TuttiTarget *self);
TuttiTarget *tutti_target_from_variant(GVariant *variant, gsize n_rows, GError **error);
