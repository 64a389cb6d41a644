engine_sources += files(
  'auc.c',
  'counts.c',
  'curves.c',
  'gram.c',
  'loss.c',
  'metric.c',
  'quantile.c',
  'scores.c',
  'sort.c',
)
