#include "engine/table/formats/format.h"

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/table/formats/marks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HEAD_BYTES 8192
#define OLD_OFFICE "\320\317\021\340"

#define DOCUMENT_REFUSAL                                                                           \
    N_("“%s” is a document and not a spreadsheet. Copy its table into a spreadsheet and save " \
       "that as xlsx or CSV.")
#define NETWORK_REFUSAL                                                                                \
    N_("“%s” is a PyTorch or Keras model, which Tutti does not read. Save its predictions as CSV " \
       "and open those.")
#define PASSWORD_REFUSAL                                                                            \
    N_("“%s” is protected by a password. Open it in the program that made it, and save a copy " \
       "without the password.")
#define MODEL_REFUSAL                                                                                 \
    N_("“%s” is a trained model and not a table. Open its dataset first and then add the model; " \
       "on the command line, give it to --model-file.")
#define ARROW_REFUSAL                                                                                \
    N_("“%s” is an Arrow (Feather) file, which Tutti does not read. Save it as CSV; in pandas, " \
       "use read_feather() and then to_csv().")

const TuttiFileFormat tutti_file_formats[] = {
    {"xgboost-json", TUTTI_FILE_MODEL, "json", "", tutti_marks_xgboost_json,
     .refusal = MODEL_REFUSAL},
    {"xgboost-ubjson", TUTTI_FILE_MODEL, "ubj model", "{", tutti_marks_xgboost_ubjson,
     .refusal = MODEL_REFUSAL},
    {"lightgbm", TUTTI_FILE_MODEL, "txt", "", tutti_marks_lightgbm, .refusal = MODEL_REFUSAL},

    {"zip", TUTTI_FILE_TABLE, "zip npz", "PK\003\004", .codec = "tutti_codec_zip"},
    {"npy", TUTTI_FILE_TABLE, "npy", "\223NUMPY", .codec = "tutti_codec_npy"},
    {"spss", TUTTI_FILE_TABLE, "sav", "$FL2", tutti_marks_binary,
     .codec = "tutti_codec_statistics"},
    {"spss-zlib", TUTTI_FILE_TABLE, "zsav", "$FL3", tutti_marks_binary,
     .codec = "tutti_codec_statistics"},
    {"stata", TUTTI_FILE_TABLE, "dta", "<stata_dta>", .codec = "tutti_codec_statistics"},
    {"stata-old", TUTTI_FILE_TABLE, NULL, "", tutti_marks_old_stata,
     .codec = "tutti_codec_statistics"},
    {"sas", TUTTI_FILE_TABLE, "sas7bdat", "", tutti_marks_sas, .codec = "tutti_codec_statistics"},
    {"sas-transport", TUTTI_FILE_TABLE, "xpt", "HEADER RECORD*******LIB",
     .codec = "tutti_codec_statistics"},

    {"xlsb", TUTTI_FILE_FOREIGN, "xlsb", .member = "xl/workbook.bin",
     .refusal = N_("“%s” is a binary Excel workbook (xlsb), which Tutti does not read. Open it in "
                   "Excel or LibreOffice and save it as xlsx or CSV.")},
    {"numbers", TUTTI_FILE_FOREIGN, "numbers", .member = "*Document.iwa",
     .refusal = N_("“%s” is an Apple Numbers document, which Tutti does not read. In Numbers, "
                   "export it to Excel or CSV.")},
    {"protected-ods", TUTTI_FILE_FOREIGN, .member = "encrypted-package",
     .refusal = PASSWORD_REFUSAL},
    {"docx", TUTTI_FILE_FOREIGN, .member = "word/document.xml", .refusal = DOCUMENT_REFUSAL},
    {"pptx", TUTTI_FILE_FOREIGN, .member = "ppt/presentation.xml", .refusal = DOCUMENT_REFUSAL},
    {"hwpx", TUTTI_FILE_FOREIGN, .member = "Contents/content.hpf", .refusal = DOCUMENT_REFUSAL},
    {"pytorch", TUTTI_FILE_FOREIGN, .member = "*byteorder", .refusal = NETWORK_REFUSAL},
    {"keras", TUTTI_FILE_FOREIGN, .member = "model.weights.h5", .refusal = NETWORK_REFUSAL},
    {"xlsx", TUTTI_FILE_TABLE, "xlsx xlsm", .member = "[Content_Types].xml",
     .codec = "tutti_codec_xlsx"},
    {"xlsx-bare", TUTTI_FILE_TABLE, .member = "xl/workbook.xml", .codec = "tutti_codec_xlsx"},
    {"ods", TUTTI_FILE_TABLE, "ods", .member = "content.xml", .codec = "tutti_codec_ods"},

    {"protected", TUTTI_FILE_FOREIGN, NULL, OLD_OFFICE, tutti_marks_encrypted_office,
     .refusal = PASSWORD_REFUSAL},
    {"xls", TUTTI_FILE_FOREIGN, "xls", OLD_OFFICE, tutti_marks_xls,
     .refusal = N_("“%s” is an Excel 97–2003 workbook (xls), which Tutti does not read. Open it "
                   "in Excel or LibreOffice and save it as xlsx or CSV.")},
    {"old-office", TUTTI_FILE_FOREIGN, NULL, OLD_OFFICE, .refusal = DOCUMENT_REFUSAL},
    {"parquet", TUTTI_FILE_FOREIGN, "parquet", "PAR1\025",
     .refusal = N_("“%s” is a Parquet file, which Tutti does not read. Save it as CSV; in pandas, "
                   "use read_parquet() and then to_csv().")},
    {"arrow", TUTTI_FILE_FOREIGN, NULL, "ARROW1", .refusal = ARROW_REFUSAL},
    {"arrow-stream", TUTTI_FILE_FOREIGN, NULL, "\377\377\377\377", tutti_marks_binary,
     .refusal = ARROW_REFUSAL},
    {"feather", TUTTI_FILE_FOREIGN, NULL, "FEA1", tutti_marks_binary, .refusal = ARROW_REFUSAL},
    {"hdf5", TUTTI_FILE_FOREIGN, NULL, "\211HDF",
     .refusal = N_("“%s” is an HDF5 file, which Tutti does not read. Save its table, or its "
                   "model’s predictions, as CSV.")},
    {"matlab", TUTTI_FILE_FOREIGN, NULL, "MATLAB ", tutti_marks_binary,
     .refusal = N_("“%s” is a MATLAB file, which Tutti does not read. In MATLAB, save the table "
                   "as CSV with writetable().")},
    {"pickle", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_pickle,
     .refusal = N_("“%s” is a Python pickle or joblib file, which can run code and so is never "
                   "opened. Save a table or predictions with to_csv(), and an XGBoost or LightGBM "
                   "model with save_model().")},
    {"r", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_r,
     .refusal = N_("“%s” is an R data file (RDS or RData), which Tutti does not read. In R, save "
                   "the table with write.csv().")},
    {"spss-portable", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_spss_portable,
     .refusal = N_("“%s” is an SPSS portable file, which Tutti does not read. Open it in SPSS or "
                   "PSPP and save it as sav.")},
    {"catboost", TUTTI_FILE_FOREIGN, NULL, "CBM1", tutti_marks_binary,
     .refusal = N_("“%s” is a CatBoost model, which Tutti does not read. Save its predictions as "
                   "CSV and open those.")},
    {"xgboost-binary", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_xgboost_binary,
     .refusal = N_("“%s” is an XGBoost model in the old binary format. Load it in XGBoost and "
                   "save it with save_model() under a name that ends in .json.")},
    {"json", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_json,
     .refusal = N_("“%s” is a JSON file that Tutti does not read. Save a table as CSV, and an "
                   "XGBoost or LightGBM model with save_model().")},
    {"markup", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_markup,
     .refusal = N_("“%s” is a web page or an XML file. If a spreadsheet program opens it, save it "
                   "from there as xlsx or CSV.")},
    {"archive", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_archive,
     .refusal = N_("“%s” is an archive or a compressed file other than zip and gzip. Unpack it "
                   "and open what it holds.")},
    {"database", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_database,
     .refusal = N_("“%s” is a database. Export one of its tables as CSV.")},
    {"picture", TUTTI_FILE_FOREIGN, NULL, "", tutti_marks_picture,
     .refusal = N_("“%s” is a PDF file or a picture. Open the table that it was made from, as "
                   "xlsx or CSV.")},

    {"text", TUTTI_FILE_TEXT, "csv tsv tab txt data gz", ""},
    {NULL},
};

const TuttiFileFormat *
tutti_file_format_of_bytes(const char *data, gsize size)
{
    data = size > 0 ? data : "";
    for (const TuttiFileFormat *format = tutti_file_formats;; format++)
        if (format->magic != NULL && size >= strlen(format->magic) &&
            memcmp(data, format->magic, strlen(format->magic)) == 0 &&
            (format->test == NULL || format->test(data, size)))
            return format;
}

const TuttiFileFormat *
tutti_file_format_of_path(const char *path)
{
    /* Looking into a pipe would use up its first bytes. */
    g_autoptr(GBytes) head = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                 ? tutti_file_read(path, HEAD_BYTES, NULL, NULL)
                                 : NULL;
    gsize size = 0;
    const char *data = head != NULL ? g_bytes_get_data(head, &size) : NULL;

    return tutti_file_format_of_bytes(data, size);
}

gboolean
tutti_file_is_named_like_table(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const char *dot = strrchr(lower, '.');

    /* Excel keeps a file such as ~$book.xlsx beside an open workbook. An archive beside tables is
     * most often the one that they came from. */
    if (dot == NULL || g_str_has_prefix(name, "~$"))
        return FALSE;
    for (const TuttiFileFormat *format = tutti_file_formats; format->id != NULL; format++) {
        g_auto(GStrv) suffixes =
            g_strsplit(format->suffixes != NULL ? format->suffixes : "", " ", -1);

        if (format->kind == TUTTI_FILE_TABLE && !g_str_equal(format->id, "zip") &&
            g_strv_contains((const char *const *)suffixes, dot + 1))
            return TRUE;
    }
    return g_regex_match_simple("\\.[ct]sv(\\.gz|\\.zip)?$", lower, G_REGEX_RAW, 0);
}

gboolean
tutti_file_format_refuse(const TuttiFileFormat *self, const char *name, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      self->refusal != NULL
                          ? _(self->refusal)
                          : _("“%s” is not text. Unpack it, or open it by itself."),
                      name);
}
