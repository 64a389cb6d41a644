app_sources += files(
  'apply-dialog.c',
  'import/encodings.c',
  'import/import-dialog.c',
  'import/import-preview.c',
  'import/preview-request.c',
  'mapping/mapping-choices.c',
  'mapping/mapping-dialog.c',
  'mapping/mapping-row.c',
  'train/param-row.c',
  'train/recipe-row.c',
  'train/train-dialog.c',
)
ui_files += [
  'apply-dialog.ui',
  'import-dialog.ui',
  'import-preview.ui',
  'mapping-dialog.ui',
  'mapping-row.ui',
  'train-dialog.ui',
  'train-param-row.ui',
  'train-recipe-row.ui',
]
