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
    {"units-skipped-from",
     NN_("%1$s line of units or types below the column names was skipped: line %2$s.",
         "%1$s lines of units or types below the column names were skipped, from line %2$s.")},
    {"sheet-taken", N_("The sheet “%s” was read. The others are hidden, or hold no table.")},
    {"merged-cells", NN_("%s cell took the value of the merged cell that covers it.",
                         "%s cells took the values of the merged cells that cover them.")},
    {"declared-missing", NN_("%s cell holds a code that the file declares to be missing.",
                             "%s cells hold codes that the file declares to be missing.")},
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
    {"missing-codes", NN_("In “%1$s”, %2$s cell holds the code %3$s and counts as missing. If that "
                          "is a real value, change the column's codes in the import options.",
                          "In “%1$s”, %2$s cells hold the code %3$s and count as missing. If that "
                          "is a real value, change the column's codes in the import options.")},
    {"wild-value", N_("In “%1$s”, %2$s on line %3$s lies far from all the other values, which run "
                      "from %4$s to %5$s. Check that it is right.")},
    {"postcodes", N_("“%s” holds postcodes, so it was read as categories. If they are amounts, set "
                     "its type to number.")},
    {"serial-dates", N_("The numbers in “%s” were read as a spreadsheet's dates. If they are "
                        "amounts, set its type to number.")},
    {"codes-are-values", N_("In “%1$s” of %2$s, numbers that looked like codes count as values "
                            "after all, as in the training data.")},
    {"codes-as-in-training",
     NN_("In “%1$s” of %2$s, %3$s cell holds a code of the training data and counts as missing.",
         "In “%1$s” of %2$s, %3$s cells hold a code of the training data and count as missing.")},
    {"mark-as-in-training", N_("In “%1$s” of %2$s, the decimal mark was chosen to match the size "
                               "of the training data's numbers.")},
    {"percent-as-in-training", N_("In “%1$s” of %2$s, percentages were brought to the scale of the "
                                  "training data, where they are written differently.")},
    {"unseen-classes", NN_("%1$s test row has a class that the training data lacks, “%2$s”. No "
                           "trained model can get it right.",
                           "%1$s test rows have a class that the training data lacks, such as "
                           "“%2$s”. No trained model can get them right.")},
    {"codes-are-predictions", N_("“%1$s” of %2$s holds predictions, so the numbers that looked "
                                 "like codes were scored after all.")},
    {"target-by-place", N_("“%s” was taken as the target only because of its place in the table. "
                           "If it is not what you want to predict, choose the target.")},
    {"target-unsure", N_("“%1$s” was taken as the target because of its name, but it could also be "
                         "“%2$s”. If it is not what you want to predict, choose the target.")},
    {"task-counts", N_("The few whole numbers in “%s” thin out as counts do, so it is predicted as "
                       "a number. If they stand for classes, choose classification.")},
    {"task-few-values", N_("“%s” has only a few different whole numbers, so they are predicted as "
                           "classes. If they are amounts, choose regression.")},
    {NULL},
};
