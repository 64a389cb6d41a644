app_sources += files(
  'mapping-dialog.c',
  'mapping-row.c',
)
ui_files += [
  'mapping-dialog.ui',
  'mapping-row.ui',
]
