app_sources += files(
  'encodings.c',
  'import-dialog.c',
  'import-preview.c',
)
ui_files += ['import-dialog.ui']
