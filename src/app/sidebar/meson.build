app_sources += files(
  'member-row.c',
  'setup-list.c',
  'sidebar.c',
  'validation-list.c',
)
ui_files += ['member-row.ui', 'setup-list.ui', 'sidebar.ui', 'validation-list.ui']
