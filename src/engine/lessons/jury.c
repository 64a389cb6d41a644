#include "engine/lessons/jury.h"

/* A lead this small is rounding. */
#define LEAST_LEAD 1e-9

/* As in Pólya's urn: the chance that a voter sides with the `n_alike` of the `n_before` others. */
static double
chance_to_join(TuttiJury self, double alone, guint n_alike, guint n_before)
{
    double own = 1 - self.correlation;

    return n_before == 0
               ? alone
               : (own * alone + self.correlation * n_alike) / (own + self.correlation * n_before);
}

double
tutti_jury_chance(TuttiJury self, guint n_right)
{
    double chance = 1;

    /* Every order of right and wrong voters is as likely as the one with the right ones first. */
    for (guint i = 0; i < n_right; i++)
        chance *= chance_to_join(self, self.accuracy, i, i) * (self.n_voters - i) / (i + 1);
    for (guint i = n_right; i < self.n_voters; i++)
        chance *= chance_to_join(self, 1 - self.accuracy, i - n_right, i);
    return chance;
}

double
tutti_jury_accuracy(TuttiJury self)
{
    double chance = 0;

    for (guint n_right = self.n_voters / 2 + 1; n_right <= self.n_voters; n_right++)
        chance += tutti_jury_chance(self, n_right);
    /* Rounding must not make a certainty of it. */
    return self.accuracy < 1 ? MIN(chance, 1 - LEAST_LEAD) : 1;
}

guint
tutti_jury_size_to_beat(TuttiJury self, double rival)
{
    for (self.n_voters = 1; self.n_voters <= TUTTI_JURY_MOST_VOTERS; self.n_voters += 2)
        if (tutti_jury_accuracy(self) > rival + LEAST_LEAD)
            return self.n_voters;
    return 0;
}
