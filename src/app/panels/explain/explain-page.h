/* A page of the Explain panel. It has the choosers of the model and the class, and takes its
 * finding from its first chart: the subtitle's first line, and under it the rest. A subclass
 * declares its content as the children of its own template; a `<child type="control">` goes beside
 * the choosers. It is listed in explain-pages.c. */
#pragma once

#include "app/panels/panel.h"
#include "engine/analysis/explained.h"

#define TUTTI_TYPE_EXPLAIN_PAGE (tutti_explain_page_get_type())
G_DECLARE_DERIVABLE_TYPE(TuttiExplainPage, tutti_explain_page, TUTTI, EXPLAIN_PAGE, TuttiPanel)

struct _TuttiExplainPageClass {
    TuttiPanelClass parent_class;

    /* Optional: sets the page's own controls, whenever the analysis or the view changes. */
    void (*show)(TuttiExplainPage *self, TuttiAnalysis *analysis, const TuttiView *view,
                 const TuttiEntry *entry);

    /* Why the page has nothing for the chosen entry, or NULL. It then says so in place of its
     * content. By default that is whenever the entry has no predictor. */
    const char *(*why_not)(const TuttiAnalysis *analysis, const TuttiView *view);

    /* Optional: the page is of one trained member, and offers only those that suit it. */
    gboolean (*suits)(const TuttiTrained *trained);

    gboolean shows_all;    /* There is no model to choose. */
    gboolean may_lack_row; /* It shows no row until one is chosen. */
    gboolean has_class;    /* The class can be chosen. */
    gboolean has_row;      /* The row can be chosen. */
};
