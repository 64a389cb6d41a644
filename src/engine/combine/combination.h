/* A fitted combiner: a model for each fold, which has not seen that fold, and a final one for new
 * rows. Immutable, and independent of the rows that it was fitted on. */
#pragma once

#include "engine/combine/combiner.h"
#include "engine/model/member.h"

struct TuttiCombination {
    const TuttiCombiner *combiner;
    guint n_voters;
    guint n_classes;     /* 0 for numbers. */
    guint n_folds;       /* 0 unless it needs the truth: the final model then serves every row. */
    double *weights;     /* The final model's, summing to 1; NULL where it is no weighted sum. */
    gboolean weightless; /* The final fit gave no voter any weight, so all count alike. */
};

/* Incomplete once `run` is cancelled. */
TuttiCombination *tutti_combination_fit(const TuttiCombiner *combiner, const TuttiFitting *fitting,
                                        const TuttiRun *run);

/* Answers each row by its fold's model, or by the final one where `fold_of_row` is NULL. Every
 * voter must predict every row. `n_ties` may be NULL. Incomplete once `run` is cancelled. */
TuttiMember *tutti_combination_predict(const TuttiCombination *self, const TuttiVoters *voters,
                                       const gint32 *fold_of_row, gsize *n_ties,
                                       const TuttiRun *run);

/* Combines new rows by the final model. `members` holds a TuttiMember for each voter, in order. A
 * row that one of them lacks gets no prediction. */
TuttiMember *tutti_combination_apply(const TuttiCombination *self, const GPtrArray *members,
                                     const TuttiRun *run, GError **error);
/* The same by the model of `fold`, or by the final one where that is −1. */
TuttiMember *tutti_combination_apply_fold(const TuttiCombination *self, gint32 fold,
                                          const GPtrArray *members, const TuttiRun *run,
                                          GError **error);

/* Adds the models to an a{sv} record. */
void tutti_combination_store(const TuttiCombination *self, GVariantBuilder *record);

/* Fails unless the untrusted record is sound and has this shape. */
TuttiCombination *tutti_combination_restore(const TuttiCombiner *combiner, GVariant *record,
                                            guint n_voters, guint n_classes, guint n_folds,
                                            GError **error);

TuttiCombination *tutti_combination_ref(TuttiCombination *self);
void tutti_combination_unref(TuttiCombination *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiCombination, tutti_combination_unref)
