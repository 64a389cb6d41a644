app_sources += files(
  'param-row.c',
  'recipe-row.c',
  'train-dialog.c',
)
ui_files += [
  'train-dialog.ui',
  'train-param-row.ui',
  'train-recipe-row.ui',
]
