engine_sources += files(
  'condition.c',
  'dataset-match.c',
  'dataset.c',
  'date-parts.c',
  'folds.c',
  'row-set.c',
  'rows.c',
  'schema.c',
  'target.c',
  'task.c',
)
