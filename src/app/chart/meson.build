app_sources += files(
  'chart-area-input.c',
  'chart-area.c',
  'chart-page.c',
  'chart-request.c',
  'chart-view-export.c',
  'chart-view.c',
  'export-dialog.c',
)
ui_files += [
  'chart-export.ui',
  'chart-view.ui',
]
