engine_sources += files(
  'dataset-match.c',
  'dataset.c',
  'date-parts.c',
  'filter.c',
  'folds.c',
  'row-set.c',
  'rows.c',
  'schema-union.c',
  'schema.c',
  'target.c',
  'task.c',
)
