app_sources += files(
  'feedback.c',
  'file-dialog.c',
  'row-model.c',
  'table-source.c',
  'table-view-columns.c',
  'table-view.c',
)
ui_files += ['table-view.ui']
