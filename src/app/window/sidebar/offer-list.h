/* What this data offers beyond the usual training: the target's logarithm, and earlier targets. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_OFFER_LIST (tutti_offer_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiOfferList, tutti_offer_list, TUTTI, OFFER_LIST, AdwBin)

/* The list edits `session`, which must outlive it. */
void tutti_offer_list_show(TuttiOfferList *self, TuttiSession *session);
