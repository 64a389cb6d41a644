app_sources += files(
  'baseline-panel.c',
  'baseline-scores.c',
  'column-list.c',
  'column-summary.c',
  'data-panel.c',
)
ui_files += ['baseline-panel.ui', 'column-list.ui', 'column-row.ui', 'data-panel.ui']
