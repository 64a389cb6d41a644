/* Notes about how a file was read. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_reading_notes[] = {
    {"thousands-mark", N_("In “%1$s”, the mark in numbers such as “%2$s” on line %3$s was read as "
                          "a thousands mark. If it is not, choose the decimal mark.")},
    {"missing-words", NN_("%1$s cell that says “%2$s” counts as missing.",
                          "%1$s cells such as “%2$s” count as missing.")},
    {"more-columns-tidied",
     NN_("%s more column was tidied in such ways.", "%s more columns were tidied in such ways.")},
    {"empty-columns", NN_("%s empty column with no name was skipped.",
                          "%s empty columns with no name were skipped.")},
    {"date-order-unclear",
     N_("“%1$s” was kept as text, because its dates, such as “%2$s” on line %3$s, do not show "
        "whether the day or the month comes first. Choose the date order to read them as dates.")},
    {"footer-skipped",
     NN_("%1$s line of totals or notes below the data was skipped: line %2$s, “%3$s”.",
         "%1$s lines of totals or notes below the data were skipped, from line %2$s, “%3$s”.")},
    {"labels-merged",
     NN_("In “%1$s”, %2$s cell was merged with a label spelled almost alike: “%3$s” with “%4$s”.",
         "In “%1$s”, %2$s cells were merged with labels spelled almost alike, such as “%3$s” with "
         "“%4$s”.")},
    {"title-skipped",
     NN_("%s line above the table was skipped.", "%s lines above the table were skipped.")},
    {"units-skipped", NN_("%s line of units or types below the column names was skipped.",
                          "%s lines of units or types below the column names were skipped.")},
    {"no-header", N_("The file has no header, so its columns are numbered.")},
    {"numbers-as-header", N_("The numbers on line %s were taken as column names.")},
    {"header-short",
     N_("The header is one name short, so the first column was taken as the names of the rows.")},
    {"names-numbered", N_("Columns that share a name were numbered, such as “%s”.")},
    {"percentages", N_("In “%s”, percentages were read as shares of 1.")},
    {"units-dropped", N_("In “%1$s”, cells such as “%2$s” were read without their unit.")},
    {"parts-joined",
     NN_("%s part file was read.", "%s part files were joined, in the order of their names.")},
    {"header-repeated", NN_("%1$s repeat of the header was skipped, on line %2$s.",
                            "%1$s repeats of the header were skipped, the first on line %2$s.")},
    {"short-rows", NN_("%1$s row has too few cells, on line %2$s. Its last cells count as missing.",
                       "%1$s rows have too few cells, the first on line %2$s. Their last cells "
                       "count as missing.")},
    {"empty-lines-missing",
     NN_("%1$s empty line counts as a missing value: line %2$s.",
         "%1$s empty lines count as missing values, the first being line %2$s.")},
    {"empty-rows", NN_("%1$s empty row was skipped, on line %2$s.",
                       "%1$s empty rows were skipped, the first on line %2$s.")},
    {"stray-in-dates",
     NN_("In “%1$s”, %2$s cell is not a date and counts as missing: “%3$s” on line %4$s.",
         "In “%1$s”, %2$s cells are not dates and count as missing, such as “%3$s” on line %4$s.")},
    {"stray-in-numbers",
     NN_("In “%1$s”, %2$s cell is not a number and counts as missing: “%3$s” on line %4$s.",
         "In “%1$s”, %2$s cells are not numbers and count as missing, such as “%3$s” on line "
         "%4$s.")},
    {NULL},
};
