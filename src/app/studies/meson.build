app_sources += files(
  'bagging-panel.c',
  'boosting-panel.c',
  'ensemble-widgets.c',
  'round-player.c',
  'row-list.c',
)
ui_files += [
  'bagging-panel.ui',
  'boosting-panel.ui',
  'round-player.ui',
  'row-list.ui',
]
