#include "engine/learners/linear-terms.h"

#include "engine/learners/lanes.h"

TUTTI_INLINE void
score_body(const TuttiEncoder *encoder, const double *terms, TuttiEncodedRows points, gsize n,
           double *scores, gsize stride)
{
    gsize n_numbers = encoder->n_numbers, n_groups = encoder->n_groups;
    const double *of_slot = terms + 1 + n_numbers;

    for (gsize i = 0; i < n; i++) {
        TuttiEncodedRows point = tutti_encoded_rows_from(&points, encoder, i);
        TuttiLanes sums = {0};
        double sum = terms[0];
        gsize j = 0;

        for (; j + TUTTI_LANES <= n_numbers; j += TUTTI_LANES)
            sums += TUTTI_LANES_AT(terms + 1 + j) * TUTTI_LANES_FROM(point.numbers + j);
        for (; j < n_numbers; j++)
            sum += terms[1 + j] * point.numbers[j];
        for (gsize g = 0; g < n_groups; g++)
            sum += point.slots[g] >= 0 ? of_slot[point.slots[g]] : 0;
        scores[i * stride] = sum + ((sums[0] + sums[1]) + (sums[2] + sums[3]));
    }
}

TUTTI_KERNEL(score,
             (const TuttiEncoder *encoder, const double *terms, TuttiEncodedRows points, gsize n,
              double *scores, gsize stride),
             (encoder, terms, points, n, scores, stride))

void
tutti_terms_score(const TuttiEncoder *encoder, const double *terms, TuttiEncodedRows points,
                  gsize n, double *scores, gsize stride)
{
    score(encoder, terms, points, n, scores, stride);
}

TUTTI_INLINE void
add_body(const TuttiEncoder *encoder, double *terms, TuttiEncodedRows points, gsize n,
         const double *slopes, gsize stride)
{
    gsize n_numbers = encoder->n_numbers, n_groups = encoder->n_groups;
    double *of_slot = terms + 1 + n_numbers;

    for (gsize i = 0; i < n; i++) {
        TuttiEncodedRows point = tutti_encoded_rows_from(&points, encoder, i);
        double slope = slopes[i * stride];
        gsize j = 0;

        terms[0] += slope;
        for (; j + TUTTI_LANES <= n_numbers; j += TUTTI_LANES)
            TUTTI_LANES_AT(terms + 1 + j) += slope * TUTTI_LANES_FROM(point.numbers + j);
        for (; j < n_numbers; j++)
            terms[1 + j] += slope * point.numbers[j];
        for (gsize g = 0; g < n_groups; g++)
            if (point.slots[g] >= 0)
                of_slot[point.slots[g]] += slope;
    }
}

TUTTI_KERNEL(add,
             (const TuttiEncoder *encoder, double *terms, TuttiEncodedRows points, gsize n,
              const double *slopes, gsize stride),
             (encoder, terms, points, n, slopes, stride))

void
tutti_terms_add(const TuttiEncoder *encoder, double *terms, TuttiEncodedRows points, gsize n,
                const double *slopes, gsize stride)
{
    add(encoder, terms, points, n, slopes, stride);
}
