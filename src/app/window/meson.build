app_sources += files(
  'loader.c',
  'sidebar/member-row.c',
  'sidebar/reading-list.c',
  'sidebar/setup-list.c',
  'sidebar/sidebar.c',
  'sidebar/validation-list.c',
  'welcome.c',
  'window-models.c',
  'window-open.c',
  'window-save.c',
  'window.c',
  'workspace.c',
)
ui_files += [
  'member-row.ui',
  'reading-list.ui',
  'setup-list.ui',
  'sidebar.ui',
  'validation-list.ui',
  'welcome.ui',
  'window.ui',
  'workspace.ui',
]
