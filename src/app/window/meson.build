app_sources += files(
  'apply-dialog.c',
  'loader.c',
  'welcome.c',
  'window-models.c',
  'window-open.c',
  'window-save.c',
  'window.c',
  'workspace.c',
)
ui_files += ['apply-dialog.ui', 'welcome.ui', 'window.ui', 'workspace.ui']
