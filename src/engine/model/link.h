/* The scale on which a model of numbers adds up its parts. */
#pragma once

#include <glib.h>
#include <math.h>

typedef enum {
    TUTTI_LINK_NONE,
    TUTTI_LINK_LOG,
    TUTTI_LINK_LOGIT,
} TuttiLink;

/* From such a sum to the prediction, which stays finite. */
static inline double
tutti_link_undo(TuttiLink link, double score)
{
    if (link == TUTTI_LINK_LOG)
        return exp(MIN(score, 700));
    return link == TUTTI_LINK_LOGIT ? 1 / (1 + exp(-score)) : score;
}
