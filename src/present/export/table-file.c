#include "present/export/table-file.h"

#include "engine/base/file.h"
#include "engine/table/formats/codecs.h"

gboolean
tutti_path_is_workbook(const char *path)
{
    const char *suffix = strrchr(path, '.');

    return suffix != NULL && g_ascii_strcasecmp(suffix, ".xlsx") == 0;
}

gboolean
tutti_table_file_replace(const char *path, const GString *csv, const TuttiRun *run, GError **error)
{
    g_autoptr(GBytes) workbook = NULL;
    TuttiWorkbookFunc make_workbook;

    if (!tutti_path_is_workbook(path))
        return tutti_file_replace(path, csv->str, csv->len, run, error);
    make_workbook = (TuttiWorkbookFunc)tutti_codecs_find("tutti_codec_write_xlsx", error);
    workbook = make_workbook != NULL ? make_workbook(csv, run, error) : NULL;
    return workbook != NULL && tutti_file_replace(path, g_bytes_get_data(workbook, NULL),
                                                  g_bytes_get_size(workbook), run, error);
}
