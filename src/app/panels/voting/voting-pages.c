#include "app/panels/voting/voting-pages.h"

#include "app/panels/voting/ballot-page.h"
#include "app/panels/voting/verdict-page.h"

#include <glib/gi18n-lib.h>

static gboolean
has_vote(const TuttiAnalysis *analysis)
{
    return analysis->comparison->voters->len > 1;
}

const TuttiPage tutti_voting_pages[] = {
    {"verdict", N_("Does Combining Help?"), tutti_verdict_page_get_type},
    {"ballot", N_("Weights and Ballots"), tutti_ballot_page_get_type, has_vote},
    {NULL},
};

void
tutti_voting_explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    for (const TuttiCombiner *const *rule = tutti_combiners(); *rule != NULL; rule++)
        if (tutti_task_allows((*rule)->task, comparison->target->task))
            tutti_glossary_add_rule(glossary, *rule);
    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION)
        tutti_glossary_add(glossary, _("Ties"),
                           _("Rows on which two classes came out level. The one with more "
                             "probability in all then wins, or else the first."));
    tutti_glossary_add_scores(glossary, comparison);
}
