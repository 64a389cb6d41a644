engine_sources += files(
  'dataset-match.c',
  'dataset.c',
  'date-parts.c',
  'folds.c',
  'schema.c',
  'target.c',
)
