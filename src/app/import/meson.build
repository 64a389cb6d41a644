app_sources += files(
  'encodings.c',
  'import-dialog.c',
  'import-preview.c',
  'preview-request.c',
)
ui_files += [
  'import-dialog.ui',
  'import-preview.ui',
]
