#include "app/dialogs/import/preview-request.h"

#include "app/core/job.h"
#include "engine/table/formats/format.h"

#define FIRST_ROWS 100

TuttiPreviewRequest *
tutti_preview_request_new(const char *path, const TuttiReadOptions *options)
{
    TuttiPreviewRequest *self = g_new0(TuttiPreviewRequest, 1);

    self->path = g_strdup(path);
    tutti_read_options_copy(options, &self->options);
    return self;
}

void
tutti_preview_request_free(gpointer request)
{
    g_autofree TuttiPreviewRequest *self = request;

    g_free(self->path);
    tutti_read_options_clear(&self->options);
}

gpointer
tutti_preview_read(gpointer request, const TuttiRun *run, GError **error)
{
    const TuttiPreviewRequest *self = request;
    TuttiReadOptions first_rows = self->options;
    TuttiTable *start;

    first_rows.max_rows = FIRST_ROWS;
    /* Only text can be read in part. */
    start = tutti_file_format_of_path(self->path)->kind == TUTTI_FILE_TEXT
                ? tutti_table_read(self->path, &first_rows, run, NULL)
                : NULL;
    if (start != NULL)
        tutti_job_post(run, start);
    return tutti_table_read(self->path, &self->options, run, error);
}
