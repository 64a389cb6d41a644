app_sources += files(
  'activity.c',
  'card-grid.c',
  'choices.c',
  'feedback.c',
  'file-dialog.c',
  'row-model.c',
  'score-text.c',
  'swatch.c',
  'table-source.c',
  'table-view-actions.c',
  'table-view-columns.c',
  'table-view.c',
  'text.c',
  'wheel.c',
)
ui_files += ['activity.ui', 'table-view.ui']
